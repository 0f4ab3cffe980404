"""The best split of every node in a level: which column, and which rows go right."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from treelib.computing.trees.categories import order_categories
from treelib.computing.trees.criteria import BARRED, Cost, tied_with
from treelib.computing.trees.runs import boundaries
from treelib.computing.trees.scan_rows import scan_rows
from treelib.computing.trees.scan_runs import scan_runs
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

        scan = self._scan if ranks.size <= self._block_size(terms) else self._scan_in_blocks
        cost, (slot, first_right, gaps_left) = scan(level, terms, ranks, columns)
        rank = ranks.take(level.spread(slot * n_rows) + np.arange(n_rows))
        goes_right = rank >= level.spread(first_right)
        if data.gappy_columns:
            goes_right &= (rank != data.missing_rank) | level.spread(gaps_left == 0)
        return np.where(cost < BARRED, columns[slot, np.arange(n_nodes)], -1), goes_right

    def _scan(
        self, level: Level, terms: np.ndarray, ranks: np.ndarray, columns: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each node's least cost, and its cut as (row of `ranks`, first right rank, gaps left)."""
        data = self.data
        if data.columns.levels and (mask := data.is_category[columns]).any():
            order_categories(
                level, terms, ranks, level.spread(mask), data, self.cost, self.min_leaf
            )
        # Both scans find the same cuts. Runs pay where a node has more rows than values.
        is_tied = data.is_sparse or len(level.rows) > data.n_values * len(level.sizes)
        scan = scan_runs if is_tied or data.gappy_columns else scan_rows
        return scan(level, terms, ranks, data, self.cost, self.min_leaf)

    def _scan_in_blocks(
        self, level: Level, terms: np.ndarray, ranks: np.ndarray, columns: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The same, for a level that is too large for the cache."""
        n_nodes = len(level.sizes)
        best_cost, best = np.full(n_nodes, BARRED), np.zeros((3, n_nodes), dtype=np.int64)
        for tried, nodes, places, block in _blocks(level, len(ranks), self._block_size(terms)):
            part = terms[:, places], ranks[tried, places], columns[tried, nodes]
            cost, found = self._scan(block, *part)
            found[0] += tried.start
            better = tied_with(cost) < best_cost[nodes]
            np.copyto(best_cost[nodes], cost, where=better)
            np.copyto(best[:, nodes], found, where=better)
        return best_cost, best

    def _block_size(self, terms: np.ndarray) -> int:
        return BLOCK * (2 if self.data.is_sparse else 1) // max(1, len(terms) // 2)


def _blocks(level: Level, n_columns: int, size: int) -> Iterator[tuple[slice, slice, slice, Level]]:
    """Columns, nodes and rows of about `size` cells: many small nodes, or part of a big one."""
    limit = max(1, size // n_columns)
    piece = 2 * (level.starts // limit) + (level.sizes > limit)  # a big node stands alone
    for first, end in pairwise(boundaries(piece)):
        sizes, start = level.sizes[first:end], level.starts[first]
        places = slice(start, start + sizes.sum())
        block = Level.of(level.rows[places], level.weights[places], sizes)
        step = max(1, 2 * size // len(block.rows))
        for j in range(0, n_columns, step):
            yield slice(j, j + step), slice(first, end), places, block
