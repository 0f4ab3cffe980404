"""Grow a batch of trees one level at a time. Python loops over levels, and NumPy over rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from treelib.computing.criteria import Cost, squared_error
from treelib.computing.nodes import CODES, GAP, Nodes
from treelib.computing.search import Search
from treelib.computing.summaries import summarise_classes, summarise_numbers
from treelib.computing.training import Level, Training

BATCH = 2**23  # cells of the table, over all the trees that grow together


@dataclass
class Grower:
    """A table, a criterion and the limits on growth."""

    data: Training
    cost: Cost
    max_depth: int | None
    min_split: int
    min_leaf: int
    draw: tuple[int, np.random.Generator] | None = None  # a forest's columns a node, and its dice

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
        data, used = self.data, weights > 0
        level = Level.of(used.nonzero()[1], weights[used], used.sum(axis=1))
        search = Search(data, self.cost, self.min_leaf)
        has_categories_or_gaps = (data.is_category | data.has_gaps).any()
        splits: list[tuple[np.ndarray, ...]] = []
        summaries, seen, n_nodes = [], [], 0
        while True:
            if self.cost is squared_error:
                summary, terms = summarise_numbers(data, level)
            else:
                summary, terms = summarise_classes(data, level, self.cost)
            summaries.append(summary)
            first, n_nodes = n_nodes, n_nodes + len(level.sizes)

            # Rows are sorted by target, so a node is pure if its first and last rows agree.
            ends = level.rows[level.starts], level.rows[level.starts + level.sizes - 1]
            is_open = data.y[ends[0]] != data.y[ends[1]]
            is_open &= level.sizes >= max(self.min_split, 2 * self.min_leaf)
            parents = first + is_open.nonzero()[0]
            if not len(parents) or len(splits) == self.max_depth:
                break
            level, places = level.select(is_open)
            column, goes_right = self._choose(search, level, terms.take(places, axis=1))
            if not (found := column >= 0).all():
                if not found.any():
                    break
                level, places = level.select(found)
                parents, column, goes_right = parents[found], column[found], goes_right[places]

            # All the left children, then all the right ones. Rows keep their order in each.
            n_right = level.total(goes_right)
            order = np.concatenate([(~goes_right).nonzero()[0], goes_right.nonzero()[0]])
            x = data.values.take(level.spread(column * len(data.y)) + level.rows)[order]
            sizes = np.concatenate([level.sizes - n_right, n_right])
            level = Level.of(level.rows[order], level.weights[order], sizes)

            k, middle = len(parents), level.starts[len(parents)]
            below = np.fmax.reduceat(x[:middle], level.starts[:k])
            above = np.fmin.reduceat(x, level.starts[k:])
            left = np.arange(n_nodes, n_nodes + k)
            splits.append((parents, left, left + k, column, below, above))
            if has_categories_or_gaps:
                odd = np.isnan(x) | level.spread(np.tile(data.is_category[column], 2))
                child = level.spread(np.arange(n_nodes, n_nodes + 2 * k))[odd]
                seen.append(np.unique(child * CODES + np.fmin(x[odd], GAP).astype(np.int64)))
        return self._assemble(summaries, splits, seen, n_nodes)

    def _choose(
        self, search: Search, level: Level, terms: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Search every column, or only those that each node of a forest draws."""
        columns = np.arange(len(self.data.values))[:, None].repeat(len(level.sizes), axis=1)
        if self.draw is None:
            return search.best_splits(level, terms, columns)
        tried, random = self.draw
        columns = random.permuted(columns, axis=0)
        column, goes_right = search.best_splits(level, terms, columns[:tried])
        while tried < len(columns) and (stuck := column < 0).any():  # then draw as many again
            rest, places = level.select(stuck)
            column[stuck], goes_right[places] = search.best_splits(
                rest, terms.take(places, axis=1), columns[tried : 2 * tried, stuck]
            )
            tried *= 2
        return column, goes_right

    def _assemble(self, summaries: list, splits: list, seen: list, n_nodes: int) -> Nodes:
        """Join the levels' records into one set of arrays."""
        left, right, column = np.full((3, n_nodes), -1)
        cut = np.full(n_nodes, np.nan)
        if splits:
            at, *found, below, above = map(np.concatenate, zip(*splits, strict=True))
            left[at], right[at], column[at] = found
            cut[at] = midpoints(below, above)
        by_category = self.data.is_category[column] & (column >= 0)
        cut[by_category] = np.nan
        depth = np.arange(len(summaries)).repeat([len(summary.n_rows) for summary in summaries])
        n_rows, weight, impurity, errors, value = map(np.concatenate, zip(*summaries, strict=True))
        keys = np.concatenate([np.empty(0, dtype=np.int64), *seen])
        return Nodes(
            left,
            right,
            column,
            cut,
            by_category,
            depth,
            n_rows,
            weight,
            impurity,
            errors,
            value,
            keys,
        )


@np.errstate(all="ignore")
def midpoints(below: np.ndarray, above: np.ndarray) -> np.ndarray:
    """Halfway between neighbours, without float noise: 2.45 and not 2.4499999999999997."""
    middle = below / 2 + above / 2
    size = np.maximum(np.abs(below), np.abs(above))
    decimals = 13 - np.floor(np.log10(size))
    scale = 10.0**decimals
    tidy = np.rint(middle * scale) / scale
    for i in ((decimals < 0) | (decimals > 22)).nonzero()[0]:  # there the scale is not exact
        tidy[i] = float(f"{middle[i]:.14g}")
    is_noise = (np.abs(tidy - middle) <= 4e-16 * size) & (below < tidy) & (tidy < above)
    # Two floats can be so close that nothing lies between them.
    return np.where(is_noise, tidy, np.where(middle >= above, below, middle))
