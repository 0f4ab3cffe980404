"""Grow a batch of trees one level at a time. Python loops over levels, and NumPy over rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from treelib.computing.trees.criteria import Cost
from treelib.computing.trees.nodes import Nodes
from treelib.computing.trees.record import Record
from treelib.computing.trees.search import Search
from treelib.computing.trees.summaries import summarise
from treelib.computing.trees.training import Level, Training

BATCH = 2**23  # cells of the table, over all the trees that grow together


@dataclass
class Grower:
    """A table, a criterion and the limits on growth."""

    data: Training
    cost: Cost
    max_depth: int | None
    min_split: int
    min_leaf: int
    draw: tuple[int, np.random.Generator] | None = None  # how many columns to draw, and the dice

    def batches(self, samples: Iterable[np.ndarray]) -> Iterator[tuple[Nodes, np.ndarray]]:
        """A tree for each sample of weights, a few at a time so that memory stays bounded."""
        n_columns, n_rows = self.data.values.shape
        size = BATCH // (n_rows * max(32, n_columns, len(self.data.classes)))
        samples = iter(samples)
        while batch := list(islice(samples, max(1, size))):
            weights = np.array(batch)
            yield self.grow(weights), weights

    @np.errstate(divide="ignore", invalid="ignore")  # empty children are scored, then ruled out
    def grow(self, weights: np.ndarray) -> Nodes:
        """One tree for each row of `weights`, which is (trees, rows). Weight 0 leaves a row out."""
        # Freeing one large array makes glibc keep freed memory, instead of asking for it anew
        # at every level. That can halve the time of a program's first fits.
        np.empty(4_000_000)
        used = weights > 0
        level = Level.of(used.nonzero()[1], weights[used], used.sum(axis=1))
        record = Record(self.data)
        for depth in count():
            summary, terms = summarise(self.data, level, self.cost)
            parents = record.add_nodes(summary)
            is_open = self._may_split(level)
            if depth == self.max_depth or not is_open.any():
                break
            level, places = level.select(is_open)
            parents = parents[is_open]
            column, goes_right = self._choose(level, terms.take(places, axis=1))
            if not (found := column >= 0).all():
                if not found.any():
                    break
                level, places = level.select(found)
                parents, column, goes_right = parents[found], column[found], goes_right[places]
            level = level.partition(goes_right)
            record.add_splits(parents, column, level)
        return record.finish()

    def _may_split(self, level: Level) -> np.ndarray:
        """Which nodes are large enough and impure. Their rows are sorted, so compare the ends."""
        first, last = level.rows[level.starts], level.rows[level.starts + level.sizes - 1]
        is_large = level.sizes >= max(self.min_split, 2 * self.min_leaf)
        return is_large & (self.data.y[first] != self.data.y[last])

    def _choose(self, level: Level, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Search every column, or only those that each node of a forest draws."""
        search = Search(self.data, self.cost, self.min_leaf)
        if self.draw is None:
            return search.best_splits(level, terms)
        tried, random = self.draw
        columns = random.random((len(level.sizes), len(self.data.values))).argsort(axis=1).T
        column, goes_right = search.best_splits(level, terms, columns[:tried])
        while tried < len(columns) and (stuck := column < 0).any():  # then draw as many again
            rest, places = level.select(stuck)
            column[stuck], goes_right[places] = search.best_splits(
                rest, terms.take(places, axis=1), columns[tried : 2 * tried, stuck]
            )
            tried *= 2
        return column, goes_right
