"""The best split of every node in a level: which column, and which rows go right."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from treelib.computing.categories import order_categories
from treelib.computing.criteria import Cost, tied_with
from treelib.computing.runs import Runs, boundaries, find_runs
from treelib.computing.training import BLOCK, Level, Training


@dataclass
class Search:
    """The split search on one table, with one criterion."""

    data: Training
    cost: Cost
    min_leaf: int

    def best_splits(
        self, level: Level, terms: np.ndarray, columns: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's best column (-1 if none can split it), and whether each row goes right.

        `columns` is (columns to try, nodes). In a tie, the one listed first wins.
        """
        best_cost = np.full(len(level.sizes), np.inf)
        best_column = np.full(len(level.sizes), -1)
        goes_right = np.zeros(len(level.rows), dtype=bool)
        for nodes, places, block in _blocks(level, len(columns)):
            step = max(1, 2 * BLOCK // len(block.rows))
            for j in range(0, len(columns), step):
                tried = columns[j : j + step, nodes]
                cost, column, right = self._search_block(block, terms[:, places], tried)
                better = tied_with(cost) < best_cost[nodes]
                np.copyto(best_cost[nodes], cost, where=better)
                np.copyto(best_column[nodes], column, where=better)
                np.copyto(goes_right[places], right, where=block.spread(better))
        return best_column, goes_right

    def _search_block(
        self, level: Level, terms: np.ndarray, columns: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        data, n_nodes, n_rows = self.data, len(level.sizes), len(level.rows)
        ranks = data.ranks.take(level.spread(columns * len(data.y)) + level.rows)
        if data.columns.levels and data.is_category[columns].any():
            mask = level.spread(data.is_category[columns])
            ordered = order_categories(data, level, terms, ranks * mask, self.cost, self.min_leaf)
            np.copyto(ranks, ordered, where=mask)
        runs = find_runs(ranks, level, terms, data.rank_bits, data.is_sparse)
        node_bounds = runs.segment.searchsorted(np.arange(n_nodes + 1) * len(columns))
        n_runs = node_bounds[1:] - node_bounds[:-1]
        costs, gaps_left = self._cut_costs(runs, level, terms, n_runs)

        # Runs are in order of column and then of cut, so the first of a node's cheapest wins.
        best = np.full(n_nodes, np.inf)
        if not len(costs):
            return best, columns[0], np.zeros(n_rows, dtype=bool)
        best[n_runs > 0] = np.minimum.reduceat(costs, node_bounds[:-1][n_runs > 0])
        cheapest = (costs <= tied_with(best).repeat(n_runs)).nonzero()[0]
        winner = cheapest.take(cheapest.searchsorted(node_bounds[:-1]), mode="clip")
        slot = runs.segment[winner] % len(columns)
        rank = ranks.take(level.spread(slot * n_rows) + np.arange(n_rows))
        goes_right = rank >= level.spread(runs.rank[winner])
        if gaps_left is not None:
            goes_right &= ~(level.spread(gaps_left[winner]) & (rank == data.missing_rank))
        return best, columns[slot, np.arange(n_nodes)], goes_right

    def _cut_costs(
        self, runs: Runs, level: Level, terms: np.ndarray, n_runs: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray | None]:
        """The cost of cutting just below each run, and whether gaps then do better on the left."""
        bounds = boundaries(runs.segment)
        ends, lengths = bounds[1:], bounds[1:] - bounds[:-1]
        right = runs.sums_before.take(ends, axis=1).repeat(lengths, axis=1)
        right -= runs.sums_before[:, :-1]
        n_right = runs.rows_before[ends].repeat(lengths) - runs.rows_before[:-1]
        left = level.total(terms).repeat(n_runs, axis=1) - right
        n_left = level.sizes.repeat(n_runs) - n_right
        costs = self._children_cost(left, right, n_left, n_right)

        # Gaps rank last, so they went right. Where a segment has some, try them on the left too.
        has_gaps = runs.rank[ends - 1] == self.data.missing_rank
        if not has_gaps.any():
            return costs, None
        cuts = (has_gaps.repeat(lengths) & (n_left > 0)).nonzero()[0]
        gap_run = (ends - 1).repeat(lengths)[cuts]
        gaps, n_gaps = right.take(gap_run, axis=1), n_right[gap_run]
        moved = self._children_cost(
            left.take(cuts, axis=1) + gaps,
            right.take(cuts, axis=1) - gaps,
            n_left[cuts] + n_gaps,
            n_right[cuts] - n_gaps,
        )
        gaps_left = np.zeros(len(costs), dtype=bool)
        gaps_left[cuts] = tied_with(moved) < costs[cuts]
        costs[cuts] = np.minimum(costs[cuts], moved)
        return costs, gaps_left

    def _children_cost(
        self, left: np.ndarray, right: np.ndarray, n_left: np.ndarray, n_right: np.ndarray
    ) -> np.ndarray:
        costs = self.cost(left.astype(float)) + self.cost(right.astype(float))
        costs[np.minimum(n_left, n_right) < self.min_leaf] = np.inf
        return costs


def _blocks(level: Level, n_columns: int) -> Iterator[tuple[slice, slice, Level]]:
    """The level in pieces of about BLOCK cells. A larger node is a piece by itself."""
    limit = max(1, BLOCK // n_columns)
    if len(level.rows) <= limit:
        yield slice(None), slice(None), level
        return
    for first, end in pairwise(boundaries(level.starts // limit * 2 + (level.sizes > limit))):
        sizes, start = level.sizes[first:end], level.starts[first]
        places = slice(start, start + sizes.sum())
        yield slice(first, end), places, Level.of(level.rows[places], level.weights[places], sizes)
