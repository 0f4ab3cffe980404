"""Put the rows of many nodes in order on many columns with one sort, and add up their terms.

A *segment* is one column of one node. A *run* is the rows of a segment that share a value.
"""

from typing import NamedTuple

import numpy as np

from treelib.computing.training import Level


class Runs(NamedTuple):
    """Runs in order of node, then column, then rank."""

    segment: np.ndarray  # node × number of columns + column
    rank: np.ndarray
    rows_before: np.ndarray  # the rows of all earlier runs; one more entry closes the last run
    sums_before: np.ndarray  # likewise for their terms: (terms, runs + 1)
    places: np.ndarray  # where the rows stand in the level, run after run


def find_runs(
    ranks: np.ndarray, level: Level, terms: np.ndarray, rank_bits: int, skip_lowest: bool
) -> Runs:
    """The runs of `ranks`, which is (columns, rows of the level).

    A column's lowest value is left of every cut, so its rows may be skipped. In a table that
    is mostly zeros, that saves most of the work.
    """
    n_columns, n_rows = ranks.shape
    place_bits = n_rows.bit_length()
    segment_step = 1 << (rank_bits + place_bits)
    # Pack (segment, rank, place) into one integer: sorting numbers is far faster than argsort.
    keys = ranks << place_bits
    keys += level.spread(np.arange(len(level.sizes)) * (n_columns * segment_step)) + np.arange(
        n_rows
    )
    keys += np.arange(0, n_columns * segment_step, segment_step)[:, None]
    keys = keys.compress(ranks.ravel() > 0) if skip_lowest else keys.ravel()
    keys.sort()
    places = keys & ((1 << place_bits) - 1)
    keys >>= place_bits

    sums = np.zeros((len(terms), len(keys) + 1), dtype=np.int64)
    terms.take(places, axis=1).cumsum(axis=1, out=sums[:, 1:])
    bounds = boundaries(keys)
    if len(bounds) <= len(keys):  # some values are tied
        keys, sums = keys[bounds[:-1]], sums.take(bounds, axis=1)
    return Runs(keys >> rank_bits, keys & ((1 << rank_bits) - 1), bounds, sums, places)


def boundaries(labels: np.ndarray) -> np.ndarray:
    """Where each stretch of equal labels starts, and where the last one ends."""
    changes = np.empty(len(labels) + 1, dtype=bool)
    changes[0] = changes[-1] = True
    np.not_equal(labels[1:], labels[:-1], out=changes[1:-1])
    return changes.nonzero()[0]
