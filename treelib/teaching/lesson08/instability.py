"""The figures of instability: nearly equal samples, and the different trees that they grow."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from treelib import ClassificationTree
from treelib.computing.messages import _
from treelib.showing.animation import Animation
from treelib.showing.board import Board, Panel
from treelib.showing.boundaries import fill_disagreement, shade
from treelib.showing.explorer import Still
from treelib.showing.marks import dots, segments
from treelib.showing.partitions import draw_partition, regions
from treelib.showing.style import ERROR, INK, MODEL, styled
from treelib.showing.trees import draw_tree
from treelib.teaching.experiment_panels import (
    class_key,
    draw_rows,
    plane_panel,
    shares_on_grid,
)
from treelib.teaching.experiments import Experiment, disagreement, twins

PAIRS = range(1, 13)
_DISAGREEMENT = to_rgba(ERROR, 0.6)
_RING: dict[str, Any] = {"marker": "o", "ms": 12, "mfc": "none", "mec": INK, "mew": 1.3}


class TwinPanels:
    """A panel for each of two twin samples, to compare the models fitted to them."""

    def __init__(self, board: Board) -> None:
        self.panels = [plane_panel(board, title, 205) for title in (_("Sample A"), _("Sample B"))]
        self.panels[0].key(
            [*class_key(), Line2D([], [], ls="none", label=_("changed row"), **_RING)]
        )
        self.panels[1].key([Patch(fc=_DISAGREEMENT, ec=INK, lw=0.5, label=_("B disagrees with A"))])

    def shares(self, models: Sequence[Any]) -> list[np.ndarray]:
        """Both models' predictions across the panels. A slow model's are worth keeping."""
        return [shares_on_grid(self.panels[0], model, 64) for model in models]

    def draw(
        self, pair: Sequence[Experiment], models: Sequence[Any], shares: Sequence[np.ndarray]
    ) -> None:
        """Each sample under its model's boundary, and where the two disagree."""
        changed = (pair[0].X != pair[1].X).any(axis=1)
        for panel, sample, model, share in zip(self.panels, pair, models, shares, strict=True):
            if isinstance(model, ClassificationTree):
                draw_partition(panel, model)
                _draw_root(panel, model)
            else:
                shade(panel, share)
            draw_rows(panel, sample, ms=5)
            dots(panel, sample.X.x1[changed], sample.X.x2[changed], clip_on=False, **_RING)
        first, second = shares
        fill_disagreement(self.panels[1], first, second, _DISAGREEMENT, ec=INK, lw=0.5, zorder=1.5)


def _draw_root(panel: Panel, tree: ClassificationTree) -> None:
    x0, x1, y0, y1 = regions(panel, tree)[int(tree.tree_.left[0])]
    ends = (x1, y0, x1, y1) if tree.tree_.column[0] == 0 else (x0, y1, x1, y1)
    segments(panel, *ends, color=MODEL, lw=4, solid_capstyle="butt")


@styled
def twin_trees(changed: int = 5) -> Animation:
    """One pair of twin samples after another, each with its two fully grown trees."""
    board = Board()
    view = TwinPanels(board)
    pairs = [twins(changed, seed=seed) for seed in PAIRS]
    trees = [[ClassificationTree().fit(each.X, each.y) for each in pair] for pair in pairs]
    shares = [view.shares(both) for both in trees]

    def draw(step: int) -> str:
        first, second = trees[step]
        view.draw(pairs[step], trees[step], shares[step])
        return _(
            "Pair {pair}: the trees disagree on {share:.0%}.\nRoots: {first} and {second}.",
            pair=PAIRS[step],
            share=disagreement(first, second, pairs[step][0].X_new),
            first=first.branches(0)[0],
            second=second.branches(0)[0],
        )

    return Animation(
        board,
        draw,
        len(PAIRS),
        interval=1800,
        poster=8,
        caption=_("The samples differ only in the ringed rows. The thick line is the root's cut."),
        description=_(
            "Twelve pairs of nearly equal samples, each under its tree's rectangles. In some "
            "pairs the trees almost match. In others, whole strips change class, far from any "
            "changed row."
        ),
    )


@styled
def new_root(first: ClassificationTree, second: ClassificationTree) -> Still:
    """The top levels of the trees grown on two twin samples."""
    board = Board()
    for title, tree in ((_("Tree A"), first), (_("Tree B"), second)):
        draw_tree(board.canvas(title, height=185), tree, lit=[0])
    return Still(
        board,
        caption=_("The top of each tree. A dashed box stands for a branch that is left out."),
        description=_(
            "Two tree diagrams with their roots highlighted. The roots ask about different "
            "features, and the questions beneath them differ too."
        ),
    )
