"""The search for ties and gaps: try a cut only where the value changes, with gaps on each side."""

import numpy as np

from treelib.computing.trees.criteria import BARRED, Cost, tied_with
from treelib.computing.trees.runs import Runs, find_runs
from treelib.computing.trees.training import Level, Training


def scan_runs(
    level: Level, terms: np.ndarray, ranks: np.ndarray, data: Training, cost: Cost, min_leaf: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's least cost, and its cut as (row of `ranks`, first right rank, gaps left)."""
    runs = find_runs(level, terms, ranks, data.rank_bits, data.is_sparse)
    n_nodes = len(level.sizes)
    best = np.full(n_nodes, BARRED)
    if not len(runs.key):
        return best, np.zeros((3, n_nodes), dtype=np.int64)
    step = len(ranks) << data.rank_bits  # from one node's keys to the next's
    bounds = runs.key.searchsorted(np.arange(0, n_nodes * step + 1, step, dtype=runs.key.dtype))
    starts, n_runs = bounds[:-1], bounds[1:] - bounds[:-1]

    before, totals = runs.sums_before, level.total(terms)
    if min_leaf > 1:  # carry the number of rows along as one more term
        before, totals = np.vstack([before, runs.rows_before]), np.vstack([totals, level.sizes])
    right = before.take(runs.lengths.cumsum(), axis=1).repeat(runs.lengths, axis=1)
    right -= before[:, :-1]
    right, left = right.astype(float), totals.astype(float).repeat(n_runs, axis=1)
    left -= right
    costs, gaps_left = _children_cost(left, right, cost, min_leaf), np.zeros(len(runs.key), bool)

    if data.gappy_columns:  # gaps rank last, so they went right; try them on the left too
        cuts, gaps = _cuts_with_gaps(runs, left, right, data.missing_rank)
        left, right = left.take(cuts, axis=1) + gaps, right.take(cuts, axis=1) - gaps
        moved = _children_cost(left, right, cost, min_leaf)
        gaps_left[cuts] = tied_with(moved) < costs[cuts]
        costs[cuts] = np.minimum(costs[cuts], moved)

    # Runs are in order of column and then of cut, so the first of a node's cheapest wins.
    searched = n_runs.nonzero()[0]
    best[searched] = np.minimum.reduceat(costs, starts[searched])
    cheapest = (costs <= tied_with(best).repeat(n_runs)).nonzero()[0]
    winner = cheapest.take(cheapest.searchsorted(starts), mode="clip")
    slot, rank = np.divmod(runs.key[winner] % step, 1 << data.rank_bits)
    return best, np.array([slot, rank, gaps_left[winner]])


def _cuts_with_gaps(
    runs: Runs, left: np.ndarray, right: np.ndarray, missing_rank: int
) -> tuple[np.ndarray, np.ndarray]:
    """The cuts whose segment ends in a run of gaps, and the sums of that run."""
    last = runs.lengths.cumsum() - 1
    has_gaps = runs.key[last] & missing_rank == missing_rank
    cuts = (has_gaps.repeat(runs.lengths) & left.any(axis=0)).nonzero()[0]
    return cuts, right.take(last.repeat(runs.lengths)[cuts], axis=1)


def _children_cost(left: np.ndarray, right: np.ndarray, cost: Cost, min_leaf: int) -> np.ndarray:
    """The cost of both children, unless one is empty or too small."""
    terms = slice(-1 if min_leaf > 1 else None)
    costs = cost(left[terms])
    costs += cost(right[terms])
    if min_leaf > 1:
        costs += BARRED * (np.minimum(left[-1], right[-1]) < min_leaf)
    return np.fmin(costs, BARRED, out=costs)
