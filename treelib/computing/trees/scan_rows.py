"""The plain search: sort each node's rows on each column, and try a cut after every row."""

import numpy as np

from treelib.computing.trees.criteria import BARRED, Cost, squared_error, tied_with
from treelib.computing.trees.training import Level, Training


def scan_rows(
    level: Level, terms: np.ndarray, ranks: np.ndarray, data: Training, cost: Cost, min_leaf: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each node's least cost, and its cut as (row of `ranks`, first right rank, gaps left).

    `terms` is (terms, rows), and `ranks` is (columns, rows) with no gaps.
    """
    places, keys = _sort_within_nodes(level, ranks, data.rank_bits)
    if cost is squared_error and (level.weights == 1).all():  # equal weights need no sorting
        weights = _sums_on_each_side(level, terms[:1].copy())
        targets = _sums_on_each_side(level, terms[1].take(places, mode="wrap"))
        costs, right_costs = map(cost, zip(weights, targets, strict=True))
    else:
        ordered = terms.take(places, axis=1, mode="wrap")
        costs, right_costs = map(cost, _sums_on_each_side(level, ordered))
    costs += right_costs  # NaN after a node's last row, where nothing is on the right

    if data.has_ties:
        costs.ravel()[:-1] += BARRED * (keys.ravel()[:-1] == keys.ravel()[1:])
    n_rows = len(level.rows)
    if min_leaf > 1:
        n_left = np.arange(1, n_rows + 1) - level.spread(level.starts)
        costs += BARRED * (np.minimum(n_left, level.spread(level.sizes) - n_left) < min_leaf)

    # Cells are in order of column and then of cut, so the first of a node's cheapest wins.
    best = np.fmin.reduceat(np.fmin.reduce(costs), level.starts)
    cheapest = (costs <= level.spread(tied_with(best))).ravel().nonzero()[0]
    winner = np.full(len(best), costs.size - 2)
    np.minimum.at(winner, level.node[cheapest % n_rows], cheapest)
    slot = winner // n_rows
    return best, np.array([slot, ranks[slot, places.take(winner + 1)], 0 * slot])


def _sort_within_nodes(
    level: Level, ranks: np.ndarray, rank_bits: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each column, the rows' places in order of node and rank, and keys that tie as they do.

    Sorting numbers is far faster than argsort, so (node, rank, place in the node) is packed into
    one integer. A node takes only the room that it needs, as 32 bits sort twice as fast as 64.
    """
    place_bits = np.frexp(level.sizes - 1)[1]
    room = np.int64(1) << (place_bits + max(rank_bits, place_bits.max()))
    ends = room.cumsum()
    dtype = np.uint32 if ends[-1] <= 2**32 else np.int64
    shift, start = level.spread(place_bits.astype(dtype)), level.spread(level.starts)
    keys = np.left_shift(ranks, shift, dtype=dtype, casting="unsafe")
    keys += (level.spread(ends - room - level.starts) + np.arange(len(start))).astype(dtype)
    keys.sort(axis=1)
    places = start + (keys & ((1 << shift) - 1))
    keys >>= shift
    return places, keys


def _sums_on_each_side(level: Level, ordered: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sums to the left and to the right of each cut, for terms shaped (..., columns, rows)."""
    running = ordered.cumsum(axis=-1, out=ordered)  # one sum crosses all the nodes
    at_end = running[..., :1, level.starts + level.sizes - 1]  # the same for every column
    totals = at_end.copy()
    totals[..., 1:] -= at_end[..., :-1]
    right = np.subtract(level.spread(at_end), running, out=running).astype(float)
    return level.spread(totals.astype(float)) - right, right
