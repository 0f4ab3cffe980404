"""ROC and PR curves on a board: the two panels, their curves and the point of one threshold."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from treelib.computing.messages import _
from treelib.showing.board import Board, Panel
from treelib.showing.marks import spot
from treelib.showing.style import MODEL, MUTED

_RATES: dict[str, Any] = {
    "xlim": (-0.03, 1.03),
    "ylim": (-0.04, 1.06),
    "xticks": (0, 0.5, 1),
    "yticks": (0, 0.5, 1),
}


def roc_panel(board: Board, title: str | None = None, **settings: Any) -> Panel:
    """A panel for ROC curves, with the diagonal of guessing. ``settings`` go to ``Board.plot``."""
    names: dict[str, Any] = {"xlabel": _("False positive rate"), "ylabel": _("Recall")}
    panel = board.plot(_("ROC curve") if title is None else title, **_RATES | names | settings)
    _guessing(panel, 0, 1)
    return panel


def pr_panel(board: Board, **settings: Any) -> Panel:
    """A panel for PR curves. ``settings`` go to ``Board.plot``."""
    names: dict[str, Any] = {"xlabel": _("Recall"), "ylabel": _("Precision")}
    return board.plot(_("PR curve"), **_RATES | names | settings)


def pr_baseline(panel: Axes, prevalence: float) -> Line2D:
    """The precision of guessing, which is the share of cases that are positive."""
    return _guessing(panel, prevalence, prevalence)


def draw_roc(panel: Axes, curve: pd.DataFrame, fill: bool = False, **style: Any) -> Line2D:
    """Draw a table from ``metrics.roc_curve``. ``fill`` shades the area, which is the AUC."""
    return _line(panel, *_coordinates(curve), fill, style)


def draw_pr(panel: Axes, curve: pd.DataFrame, fill: bool = False, **style: Any) -> Line2D:
    """Draw a table from ``metrics.pr_curve`` as steps, whose area is the average precision."""
    recall, precision = _coordinates(curve)
    edges = np.repeat(np.r_[0, recall], 2)[1:-1]
    return _line(panel, edges, np.repeat(precision, 2), fill, style)


def mark_threshold(panel: Axes, curve: pd.DataFrame, threshold: float) -> None:
    """Mark the point that a threshold gives on either curve. Undefined precision has no point."""
    reached = int((curve["threshold"].to_numpy() >= threshold).sum())
    if reached:
        x, y = _coordinates(curve)
        spot(panel, x[reached - 1], y[reached - 1])


def _coordinates(curve: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    _thresholds, x, y = curve.to_numpy().T
    return x, y


def _guessing(panel: Axes, start: float, end: float) -> Line2D:
    return panel.plot([0, 1], [start, end], color=MUTED, lw=1.2, ls=":", label=_("Guessing"))[0]


def _line(panel: Axes, x: np.ndarray, y: np.ndarray, fill: bool, style: dict[str, Any]) -> Line2D:
    usual: dict[str, Any] = {"color": MODEL, "zorder": 4}
    line = panel.plot(x, y, **usual | style)[0]
    if fill:
        panel.fill(np.r_[x, x[-1], 0], np.r_[y, 0, 0], color=line.get_color(), alpha=0.13, lw=0)
    return line
