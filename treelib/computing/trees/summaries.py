"""What each node of a level holds, and the terms that the split search adds up."""

from typing import NamedTuple

import numpy as np

from treelib.computing.trees.criteria import WHOLE, Cost
from treelib.computing.trees.training import Level, Training


class Summary(NamedTuple):
    """One entry a node."""

    n_rows: np.ndarray
    weight: np.ndarray
    impurity: np.ndarray
    errors: np.ndarray  # the sum of squares, or the weight of the misclassified rows
    value: np.ndarray


def summarise(data: Training, level: Level, cost: Cost) -> tuple[Summary, np.ndarray]:
    """The summary of each node, and the terms of each row as (terms, rows)."""
    return _of_classes(data, level, cost) if len(data.classes) else _of_numbers(data, level)


def _of_numbers(data: Training, level: Level) -> tuple[Summary, np.ndarray]:
    """Each node's mean and variance. A row's terms are its weight and its weighted residual."""
    y = data.y[level.rows]
    lowest = y[level.starts]
    y -= level.spread(lowest)  # so that 100,000,001 and 100,000,002 are as easy as 1 and 2
    weight = level.total(level.weights)
    mean = level.total(level.weights * y) / weight
    y -= level.spread(mean)
    terms = np.array([level.weights, level.weights * y])
    squares = level.total(terms[1] * y)
    summary = Summary(level.sizes, weight, squares / weight, squares, lowest + mean)
    terms /= level.spread(np.array([weight, level.total(np.abs(terms[1]))]))
    terms[0] += 1e-300  # a weight that underflowed to 0 would make its cut's cost infinite
    return summary, _whole_numbers(terms)


def _of_classes(data: Training, level: Level, cost: Cost) -> tuple[Summary, np.ndarray]:
    """Each node's class shares and impurity. A row has its weight in the term of its class."""
    is_class = data.y[level.rows] == np.arange(len(data.classes))[:, None]
    counts = level.total(is_class * level.weights)
    weight = counts.sum(axis=0)
    shares = counts / weight
    summary = Summary(level.sizes, weight, cost(shares), weight - counts.max(axis=0), shares.T)
    return summary, is_class * _whole_numbers(level.weights / level.spread(weight))


def _whole_numbers(shares: np.ndarray) -> np.ndarray:
    """Shares of a node's total as integers, as fine as float64 can tell apart in that total.

    Integers add exactly, so one running sum can cross many nodes without carrying a large
    node's rounding into a tiny one. It may overflow, but differences of it are still right.
    """
    return np.ceil(shares * WHOLE).astype(np.int64)
