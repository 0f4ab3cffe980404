"""Two nearly equal samples side by side, each under the model fitted to it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from treelib import ClassificationTree
from treelib.computing.messages import _
from treelib.showing.board import Board, Panel
from treelib.showing.boundaries import fill_disagreement, shade
from treelib.showing.marks import dots, segments
from treelib.showing.partitions import draw_partition, regions
from treelib.showing.style import ERROR, INK, MODEL
from treelib.teaching.experiments import Experiment
from treelib.teaching.shared.experiment_panels import (
    class_key,
    draw_rows,
    plane_panel,
    shares_on_grid,
)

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
