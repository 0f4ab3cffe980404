"""Give each node's categories an order, so that they can be cut like numbers."""

import numpy as np

from treelib.computing.trees.criteria import (
    ROUNDING,
    WHOLE,
    Cost,
    majority,
    squared_error,
    tied_with,
)
from treelib.computing.trees.runs import find_runs
from treelib.computing.trees.training import BLOCK, Level, Training

MOST_LEVELS = 10  # with three classes or more, try every subset of up to this many categories


def order_categories(
    level: Level,
    terms: np.ndarray,
    ranks: np.ndarray,
    mask: np.ndarray,
    data: Training,
    cost: Cost,
    min_leaf: int,
) -> None:
    """Overwrite the masked cells of `ranks` with that order. A gap counts as one more category."""
    runs = find_runs(level, terms, ranks * mask, data.rank_bits, skip_lowest=True)
    counts, sums = np.diff(runs.rows_before), np.diff(runs.sums_before)
    segment, lengths = runs.key >> data.rank_bits, runs.lengths
    starts = lengths.cumsum() - lengths

    # For numbers or two classes, the best subset is a prefix in order of the mean (Breiman, 1984).
    if cost is squared_error:
        score = sums[1] / sums[0]
    elif len(sums) == 2:
        score = sums[1] / sums.sum(axis=0)
    else:
        largest = majority(np.add.reduceat(sums, starts, axis=1).T / WHOLE).repeat(lengths)
        score = sums[largest, np.arange(len(counts))] / sums.sum(axis=0)
        has_gaps = runs.key[starts + lengths - 1] & data.missing_rank == data.missing_rank
        few = lengths - has_gaps <= MOST_LEVELS
        for length in np.unique(lengths[few & (lengths > 2)]):
            groups = starts[few & (lengths == length), None] + np.arange(length)
            step = max(1, BLOCK >> length)
            for i in range(0, len(groups), step):
                group = groups[i : i + step]
                score[group] = _best_subsets(sums[:, group], counts[group], cost, min_leaf)

    order = np.lexsort((np.rint(score / ROUNDING), segment))
    new_rank = np.empty_like(order)
    new_rank[order] = np.arange(1, len(order) + 1) - starts.repeat(lengths)
    ranks[(segment % len(ranks)).repeat(counts), runs.places] = new_rank.repeat(counts)


def _best_subsets(sums: np.ndarray, counts: np.ndarray, cost: Cost, min_leaf: int) -> np.ndarray:
    """1 for the categories that best go right. `sums` is (classes, segments, categories)."""
    n = counts.shape[1]
    # The bits of 2, 4, 6, ... list every subset that leaves the first category on the left.
    right = (np.arange(2, 2**n, 2) >> np.arange(n)[:, None] & 1).astype(float)
    costs = cost(sums @ right) + cost(sums @ (1 - right))
    costs[np.minimum(counts @ right, counts @ (1 - right)) < min_leaf] = np.inf
    return right.T[(costs <= tied_with(costs.min(axis=1, keepdims=True))).argmax(axis=1)]
