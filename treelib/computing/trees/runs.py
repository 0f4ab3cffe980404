"""Put the rows of many nodes in order on many columns with one sort, and add up their terms.

A *segment* is one column of one node. A *run* is the rows of a segment that share a value.
"""

from typing import NamedTuple

import numpy as np

from treelib.computing.trees.training import Level


class Runs(NamedTuple):
    """Runs in order of node, then column, then rank."""

    key: np.ndarray  # the segment (node × number of columns + column), then the rank's bits
    lengths: np.ndarray  # the number of runs in each segment that has any
    rows_before: np.ndarray  # the rows of all earlier runs; one more entry closes the last run
    sums_before: np.ndarray  # likewise for their terms: (terms, runs + 1)
    places: np.ndarray  # where the rows stand in the level, run after run


def find_runs(
    level: Level, terms: np.ndarray, ranks: np.ndarray, rank_bits: int, skip_lowest: bool
) -> Runs:
    """The runs of `ranks`, which is (columns, rows of the level).

    A column's lowest value is left of every cut, so its rows may be skipped. In a table that
    is mostly zeros, that saves most of the work.
    """
    n_columns, n_rows = ranks.shape
    place_bits = n_rows.bit_length()
    step = 1 << (rank_bits + place_bits)  # from one segment to the next
    end = len(level.sizes) * n_columns * step
    # Pack (segment, rank, place) into one integer: sorting numbers is far faster than argsort.
    dtype = np.uint32 if end < 2**32 else np.int64
    node_part = level.spread(np.arange(0, end, n_columns * step, dtype=dtype))
    keys = np.left_shift(ranks, place_bits, dtype=dtype, casting="unsafe")
    keys += node_part + np.arange(n_rows, dtype=dtype)
    keys += np.arange(0, n_columns * step, step, dtype=dtype)[:, None]
    keys = keys.compress((ranks > 0).ravel()) if skip_lowest else keys.ravel()
    keys.sort()
    places = keys & ((1 << place_bits) - 1)
    keys >>= place_bits

    sums = np.empty((len(terms), len(keys) + 1), dtype=np.int64)
    sums[:, 0] = 0
    terms.take(places, axis=1, mode="wrap").cumsum(axis=1, out=sums[:, 1:])
    bounds = boundaries(keys)
    keys, sums = keys.take(bounds[:-1]), sums.take(bounds, axis=1)
    edges = boundaries(keys >> rank_bits)
    return Runs(keys, edges[1:] - edges[:-1], bounds, sums, places)


def boundaries(labels: np.ndarray) -> np.ndarray:
    """Where each stretch of equal labels starts, and where the last one ends."""
    changes = np.empty(len(labels) + 1, dtype=bool)
    changes[0] = changes[-1] = True
    np.not_equal(labels[1:], labels[:-1], out=changes[1:-1])
    return changes.nonzero()[0]
