"""The best split of every node in a level: which column, and which rows go right."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from treelib.computing.trees.categories import order_categories
from treelib.computing.trees.criteria import Cost, tied_with
from treelib.computing.trees.runs import Runs, boundaries, find_runs
from treelib.computing.trees.training import BLOCK, Level, Training


@dataclass
class Search:
    """The split search on one table, with one criterion."""

    data: Training
    cost: Cost
    min_leaf: int

    def best_splits(
        self, level: Level, terms: np.ndarray, drawn: np.ndarray | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's best column (-1 if none can split it), and whether each row goes right.

        A forest gives the columns to try, as (draws, nodes). In a tie, the earlier column wins.
        """
        data, n_nodes, n_rows = self.data, len(level.sizes), len(level.rows)
        if drawn is None:
            ranks = data.ranks.take(level.rows, axis=1, mode="wrap")  # "wrap" skips a slow check
            columns = np.arange(len(ranks))[:, None].repeat(n_nodes, axis=1)
        else:
            cells = level.spread(drawn * len(data.y)) + level.rows
            ranks, columns = data.ranks.take(cells, mode="wrap"), drawn

        # Each block overwrites the cuts of `best` that it beats by more than rounding.
        best_cost, best = np.full(n_nodes, np.inf), np.zeros((3, n_nodes), dtype=np.int64)
        size = BLOCK * (2 if data.is_sparse else 1) // max(1, len(terms) // 2)
        for tried, nodes, places, block in _blocks(level, len(ranks), size):
            part = block, terms[:, places], ranks[tried, places]
            if data.columns.levels and (mask := data.is_category[columns[tried, nodes]]).any():
                order_categories(*part, block.spread(mask), data, self.cost, self.min_leaf)
            cost, found = self._best_cuts(*part)
            found[0] += tried.start
            better = tied_with(cost) < best_cost[nodes]
            np.copyto(best_cost[nodes], cost, where=better)
            np.copyto(best[:, nodes], found, where=better)

        slot, first_right, gaps_left = best
        rank = ranks.take(level.spread(slot * n_rows) + np.arange(n_rows))
        goes_right = rank >= level.spread(first_right)
        if gaps_left.any():
            goes_right &= (rank != data.missing_rank) | level.spread(gaps_left == 0)
        return np.where(best_cost < np.inf, columns[slot, np.arange(n_nodes)], -1), goes_right

    def _best_cuts(
        self, level: Level, terms: np.ndarray, ranks: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's least cost, and its cut as (row of `ranks`, first right rank, gaps left)."""
        runs = find_runs(level, terms, ranks, self.data.rank_bits, self.data.is_sparse)
        n_nodes, n_columns = len(level.sizes), len(ranks)
        best = np.full(n_nodes, np.inf)
        if not len(runs.key):
            return best, np.zeros((3, n_nodes), dtype=np.int64)
        step = n_columns << self.data.rank_bits  # from one node's keys to the next's
        bounds = runs.key.searchsorted(np.arange(0, n_nodes * step + 1, step, dtype=runs.key.dtype))
        starts, n_runs = bounds[:-1], bounds[1:] - bounds[:-1]
        costs, gaps_left = self._cut_costs(runs, level, terms, n_runs)

        # Runs are in order of column and then of cut, so the first of a node's cheapest wins.
        searched = n_runs.nonzero()[0]
        best[searched] = np.minimum.reduceat(costs, starts[searched])
        cheapest = (costs <= tied_with(best).repeat(n_runs)).nonzero()[0]
        winner = cheapest.take(cheapest.searchsorted(starts), mode="clip")
        slot, rank = np.divmod(runs.key[winner] % step, 1 << self.data.rank_bits)
        return best, np.array([slot, rank, gaps_left[winner]])

    def _cut_costs(
        self, runs: Runs, level: Level, terms: np.ndarray, n_runs: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The cost of cutting just below each run, and whether gaps then do better on the left."""
        before, totals = runs.sums_before, level.total(terms)
        if self.min_leaf > 1:  # carry the number of rows along as one more term
            before, totals = np.vstack([before, runs.rows_before]), np.vstack([totals, level.sizes])
        ends, lengths = runs.lengths.cumsum(), runs.lengths
        right = before.take(ends, axis=1).repeat(lengths, axis=1)
        right -= before[:, :-1]
        right, left = right.astype(float), totals.astype(float).repeat(n_runs, axis=1)
        left -= right
        costs, gaps_left = self._children_cost(left, right), np.zeros(len(runs.key), dtype=bool)

        # Gaps rank last, so they went right. Where a segment has some, try them on the left too.
        if self.data.gappy_columns:
            has_gaps = runs.key[ends - 1] & self.data.missing_rank == self.data.missing_rank
            cuts = (has_gaps.repeat(lengths) & left.any(axis=0)).nonzero()[0]
            gaps = right.take((ends - 1).repeat(lengths)[cuts], axis=1)
            moved = self._children_cost(
                left.take(cuts, axis=1) + gaps, right.take(cuts, axis=1) - gaps
            )
            gaps_left[cuts] = tied_with(moved) < costs[cuts]
            costs[cuts] = np.minimum(costs[cuts], moved)
        return costs, gaps_left

    def _children_cost(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The cost of both children, or infinity if one is empty or too small."""
        terms = slice(-1 if self.min_leaf > 1 else None)
        costs = self.cost(left[terms])
        costs += self.cost(right[terms])
        if self.min_leaf > 1:
            costs[np.minimum(left[-1], right[-1]) < self.min_leaf] = np.inf
        costs[np.isnan(costs)] = np.inf
        return costs


def _blocks(level: Level, n_columns: int, size: int) -> Iterator[tuple[slice, slice, slice, Level]]:
    """Columns, nodes and rows of about `size` cells: many small nodes, or part of a big one."""
    limit = max(1, size // n_columns)
    if len(level.rows) <= limit:
        yield slice(0, None), slice(None), slice(None), level
        return
    piece = 2 * (level.starts // limit) + (level.sizes > limit)  # a big node stands alone
    for first, end in pairwise(boundaries(piece)):
        sizes, start = level.sizes[first:end], level.starts[first]
        places = slice(start, start + sizes.sum())
        block = Level.of(level.rows[places], level.weights[places], sizes)
        step = max(1, 2 * size // len(block.rows))
        for j in range(0, n_columns, step):
            yield slice(j, j + step), slice(first, end), places, block
