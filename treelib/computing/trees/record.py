"""Note down each level as it is grown, then join the notes into one set of arrays."""

import numpy as np

from treelib.computing.trees.nodes import Nodes, pack
from treelib.computing.trees.summaries import Summary
from treelib.computing.trees.training import Level, Training


class Record:
    """The nodes and splits so far. Nodes are numbered in the order in which they are added."""

    def __init__(self, data: Training) -> None:
        self.data = data
        self.n_nodes = 0
        self.summaries: list[Summary] = []
        self.splits: list[tuple[np.ndarray, ...]] = []
        self.seen = [np.empty(0, dtype=np.int64)]

    def add_nodes(self, summary: Summary) -> np.ndarray:
        """Add a level of nodes, and give their numbers."""
        first, self.n_nodes = self.n_nodes, self.n_nodes + len(summary.n_rows)
        self.summaries.append(summary)
        return np.arange(first, self.n_nodes)

    def add_splits(self, parents: np.ndarray, column: np.ndarray, children: Level) -> None:
        """Read the splits off the children they made: all the left ones, then the right ones."""
        data, k = self.data, len(parents)
        child = np.arange(self.n_nodes, self.n_nodes + 2 * k)
        split_on = np.concatenate([column, column])
        x = data.values.take(children.spread(split_on * len(data.y)) + children.rows)
        below = np.fmax.reduceat(x[: children.starts[k]], children.starts[:k])
        above = np.fmin.reduceat(x, children.starts[k:])  # NaN if only gaps went right
        self.splits.append((parents, child[:k], child[k:], column, below, above))
        if data.columns.levels or data.gappy_columns:
            odd = np.isnan(x) | children.spread(data.is_category[split_on])
            self.seen.append(np.unique(pack(children.spread(child)[odd], x[odd])))

    def finish(self) -> Nodes:
        """The finished trees."""
        depth = np.arange(len(self.summaries)).repeat([len(s.n_rows) for s in self.summaries])
        summary = Summary(*_join(self.summaries))
        left, right, column = np.full((3, self.n_nodes), -1)
        cut = np.full(self.n_nodes, np.nan)
        if self.splits:
            at, *found, below, above = _join(self.splits)
            left[at], right[at], column[at] = found
            cut[at] = midpoints(below, above)
        by_category = self.data.is_category[column] & (column >= 0)
        cut[by_category] = np.nan
        seen = np.concatenate(self.seen)
        return Nodes(left, right, column, cut, by_category, depth, **summary._asdict(), seen=seen)


def _join(records: list) -> list[np.ndarray]:
    """Each field of the records as one array. The list is emptied, to free its memory."""
    fields = [np.concatenate(field) for field in zip(*records, strict=True)]
    records.clear()
    return fields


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
