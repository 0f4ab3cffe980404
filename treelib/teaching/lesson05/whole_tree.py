"""The figures of a whole regression tree: its leaves, its greed and its edges."""

from itertools import combinations

import numpy as np
import pandas as pd

from treelib import RegressionTree
from treelib.computing.messages import _
from treelib.showing.board import Board
from treelib.showing.controls import Slider
from treelib.showing.explorer import Explorer, Still
from treelib.showing.marks import boxes, dots, label, segments
from treelib.showing.partitions import draw_partition, draw_steps
from treelib.showing.style import ERROR, GRID, MODEL, styled
from treelib.showing.text import number
from treelib.showing.trees import draw_tree
from treelib.teaching.lesson05.exercises import candidate_cuts
from treelib.teaching.lesson05.flats import flat_map, rent_by_distance
from treelib.teaching.shared.words import size_and_error


@styled
def more_leaves(flats: pd.DataFrame) -> Explorer:
    """The number of leaves, with the partition beside the tree."""
    X, y = flats[["distance", "age"]], flats.rent
    board = Board()
    plane = flat_map(board, flats)
    canvas = board.canvas(_("Tree"), height=270)
    trees = {n: RegressionTree(max_leaf_nodes=n).fit(X, y) for n in range(1, 9)}
    errors = {n: ((y - tree.predict(X)) ** 2).sum() for n, tree in trees.items()}

    def draw(leaves: int) -> str:
        tree = trees[leaves]
        draw_partition(plane, tree, labels=True)
        draw_tree(canvas, tree)
        text = size_and_error(tree.n_leaves_, errors[leaves])
        if leaves == 1 or tree.n_leaves_ < leaves:
            return text
        drop = number(errors[leaves - 1] - errors[leaves])
        return text + "\n" + _("The newest cut removed {drop}.", drop=drop)

    return Explorer(
        board,
        draw,
        {"leaves": Slider(_("Leaves"), list(trees), start=2, poster=5)},
        caption=_("Each rectangle is a leaf. The stronger its shade, the higher its rent."),
        description=_(
            "Feature space is cut into rectangles, each labelled with its mean rent, beside the "
            "tree that makes them. Each added leaf splits one rectangle in two."
        ),
    )


@styled
def greedy_loses(flats: pd.DataFrame) -> Still:
    """The greedy tree of three leaves beside the best one, for a handful of flats."""
    x, y = flats.distance.to_numpy(), flats.rent

    def fitted(cuts: tuple[float, ...]) -> pd.Series:
        return y.groupby(np.searchsorted(cuts, x)).transform("mean")

    def error(cuts: tuple[float, ...]) -> float:
        return float(((y - fitted(cuts)) ** 2).sum())

    nodes = RegressionTree(max_leaf_nodes=3).fit(flats[["distance"]], y).tree_
    greedy = tuple(sorted(nodes.cut[nodes.left >= 0]))
    best = min(combinations(candidate_cuts(x), 2), key=error)
    board = Board()
    for cuts, title in (
        (greedy, _("Greedy: squared error {error}", error=number(error(greedy)))),
        (best, _("Best: squared error {error}", error=number(error(best)))),
    ):
        panel = rent_by_distance(board, flats, title, height=190)
        edges = [panel.get_xlim()[0], *cuts, panel.get_xlim()[1]]
        means = y.groupby(np.searchsorted(cuts, x)).mean()
        segments(panel, x, y, x, fitted(cuts), color=ERROR, lw=1.5)
        segments(panel, edges[:-1], means, edges[1:], means, color=MODEL, lw=2.5)
        segments(panel, cuts, panel.get_ylim()[0], cuts, panel.get_ylim()[1], ls="--", lw=1.2)
    return Still(
        board,
        caption=_("Two trees with three leaves each. Dashed lines are cuts; red lines, residuals."),
        description=_(
            "The greedy tree cuts in the middle, which leaves two unlike flats sharing a leaf. "
            "The best tree cuts off the first flat and the last, and pairs the two that are alike."
        ),
    )


@styled
def beyond_the_data(tree: RegressionTree, houses: pd.DataFrame) -> Still:
    """A tree on living area alone, drawn far past the largest house that it saw."""
    largest, dearest = houses.living_area.max(), houses.price.max()
    board = Board()
    panel = board.plot(
        xlabel=_("living area (square feet)"),
        ylabel=_("price (dollars)"),
        xlim=(0, 1.7 * largest),
        ylim=(0, 1.05 * dearest),
        height=250,
    )
    boxes(panel, [(largest, 1.7 * largest, 0, 1.05 * dearest)], GRID, 0.6)
    label(panel, 1.35 * largest, 0.85 * dearest, _("no house\nthis large"))
    dots(panel, houses.living_area, houses.price, ms=3, alpha=0.35, mew=0, label=_("house"))
    draw_steps(panel, tree, lw=2.5, label=_("the tree's prediction"))
    panel.key()
    return Still(
        board,
        caption=_("Past the last cut, the prediction is flat for ever."),
        description=_(
            "House prices rise with living area, and the tree follows them as a staircase. The "
            "top step runs on, level, through the shaded range where there are no houses."
        ),
    )
