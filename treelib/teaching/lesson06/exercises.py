"""The exercises of "Classification trees and impurity"."""

import numpy as np

from treelib import impurity
from treelib.computing.messages import _
from treelib.showing.exercise import Checker, Exercise


def leaf_shares(labels: np.ndarray, classes: list[str]) -> list[float]:
    return [np.mean(labels == name) for name in classes]


def tree_gini(leaves: np.ndarray) -> float:
    sizes = leaves.sum(axis=1)
    return np.average([impurity(leaf) for leaf in leaves], weights=sizes)


def gini_cut(x: np.ndarray, y: np.ndarray) -> float:
    values = np.unique(x)
    tried = []
    for s in (values[:-1] + values[1:]) / 2:
        sides = y[x <= s], y[x > s]
        counts = [np.unique(side, return_counts=True)[1] for side in sides]
        tried.append((sum(c.sum() * impurity(c) for c in counts), s))
    return min(tried)[1]


def pair_gini(counts: np.ndarray) -> float:
    n = counts.sum()
    return (counts * (n - counts)).sum() / (n * (n - 1))


def _cut_by(x: np.ndarray, y: np.ndarray, criterion: str, weighted: bool) -> float:
    def left_over(side: np.ndarray) -> float:
        counts = np.unique(side, return_counts=True)[1]
        return round(impurity(counts, criterion) * (len(side) if weighted else 1), 9)

    values = np.unique(x)
    cuts = (values[:-1] + values[1:]) / 2
    return min(cuts, key=lambda s: left_over(y[x <= s]) + left_over(y[x > s]))


def _exercises() -> list[Exercise]:
    def letters(text: str) -> np.ndarray:
        return np.array(list(text))

    return [
        Exercise(
            leaf_shares,
            [
                (letters("aaab"), ["a", "b"]),
                (letters("cacca"), ["a", "b", "c"]),
                (letters("abbb"), ["b", "a"]),
            ],
            _("`labels == name` is true for one class. Its mean is that class's share."),
            {
                lambda labels, classes: np.unique(labels, return_counts=True)[1] / len(labels): _(
                    "Go through `classes` in order. A class with no rows needs a share too: 0."
                ),
                lambda labels, classes: [np.sum(labels == name) for name in classes]: _(
                    "Those are counts. Divide by the number of rows."
                ),
            },
        ),
        Exercise(
            tree_gini,
            [
                (np.array([[3, 1], [1, 3]]),),
                (np.array([[2, 4], [2, 0]]),),
                (np.array([[8, 0, 0], [1, 1, 0], [0, 2, 8]]),),
                (np.array([[5, 5]]),),
            ],
            _("Multiply each leaf's Gini index by its share of all the rows, and add."),
            {
                lambda leaves: impurity(leaves).mean(): _(
                    "You gave each leaf the same weight. A bigger leaf must count for more."
                ),
                lambda leaves: impurity(leaves.sum(axis=0)): _(
                    "You pooled the leaves, which gives the root's impurity. Measure each leaf."
                ),
            },
        ),
        Exercise(
            gini_cut,
            [
                (np.arange(1, 5), letters("aabb")),
                (np.arange(1, 9), letters("baabaaaa")),
                (np.arange(1, 10), letters("aaaababaa")),
                (np.arange(1, 11), letters("aaaabaabba")),
                (np.array([9, 2, 6, 2, 4, 8, 8, 9]), letters("cabaaccc")),
            ],
            _(
                "Try a cut in each gap. `np.unique(side, return_counts=True)[1]` counts the "
                "classes on one side."
            ),
            {
                lambda x, y: _cut_by(x, y, "gini", weighted=False): _(
                    "Weight each side's Gini index by its number of rows."
                ),
                lambda x, y: _cut_by(x, y, "misclassification", weighted=True): _(
                    "You counted mistakes. Use the Gini index."
                ),
            },
        ),
        Exercise(
            pair_gini,
            [(np.array(counts),) for counts in ([1, 1], [4, 2, 2], [5, 0], [400, 400])],
            _("Count the crosses in the grid of pairs. Which cells can no longer happen?"),
            {
                lambda counts: impurity(counts): _(
                    "That is the usual Gini index. Here the second pick has one row fewer to "
                    "choose from."
                )
            },
        ),
    ]


check = Checker(_exercises)
