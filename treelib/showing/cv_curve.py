"""Cross-validated error against the number of leaves, from the table of ``prune_by_cv``."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from treelib.computing.messages import _
from treelib.computing.trees.cross_validation import choices
from treelib.showing.board import Board, Limits, Panel
from treelib.showing.explorer import Still
from treelib.showing.marks import dots, segments, span
from treelib.showing.style import ERROR, INK, MODEL, MUTED, styled


def leaves_panel(
    board: Board, most: int, title: str, *, ylabel: str, ylim: Limits, height: float = 240
) -> Panel:
    """An empty panel whose x axis runs from 1 to ``most`` leaves, on a logarithmic scale."""
    multiples = (1, 2, 5) if most < 200 else (1, 3) if most < 2000 else (1,)
    ticks = [m * 10**power for power in range(len(str(most))) for m in multiples]
    return board.plot(
        title,
        xlim=np.exp(span(np.log([1, max(most, 2)]))).tolist(),
        ylim=ylim,
        xlabel=_("Leaves"),
        ylabel=ylabel,
        height=height,
        xscale="log",
        xticks=ticks,
    )


def draw_cv_curve(panel: Axes, table: pd.DataFrame) -> list[Line2D]:
    """Draw the curve, its error bars and both choices. Gives the handles for ``Panel.key``."""
    leaves, error, bar = table["n_leaves"], table["cv_error"], table["standard_error"]
    lowest, simplest = choices(table)
    segments(panel, leaves, error - bar, leaves, error + bar, color=ERROR, lw=1, alpha=0.4)
    panel.plot(leaves, error, color=ERROR, lw=1.5, marker="o", ms=2.5)
    limit = lowest["cv_error"] + lowest["standard_error"]
    ring = {"ms": 11, "mfc": "none", "mec": INK, "mew": 1.5, "zorder": 6}
    square = {"ms": 8, "marker": "s", "color": MODEL, "zorder": 5}
    return [
        dots(panel, [lowest["n_leaves"]], [lowest["cv_error"]], label=_("Minimum"), **ring),
        panel.axhline(limit, color=MUTED, lw=1.2, ls="--", label=_("Minimum + 1 SE")),
        dots(
            panel, [simplest["n_leaves"]], [simplest["cv_error"]], label=_("1-SE choice"), **square
        ),
    ]


def cv_panel(
    board: Board, table: pd.DataFrame, title: str, *, ylabel: str, height: float = 240
) -> Panel:
    """Add a panel with the whole curve and its key. Draw on it to mark a tree of your own."""
    error, bar = table["cv_error"], table["standard_error"]
    panel = leaves_panel(
        board,
        int(table["n_leaves"].max()),
        title,
        ylabel=ylabel,
        ylim=span([error - bar, error + bar]),
        height=height,
    )
    panel.key(draw_cv_curve(panel, table))
    return panel


@styled
def cv_curve(table: pd.DataFrame) -> Still:
    """The curve as a figure of its own."""
    board = Board()
    cv_panel(board, table, _("Error against tree size"), ylabel=_("Cross-validated error"))
    lowest, simplest = (int(row["n_leaves"]) for row in choices(table))
    return Still(
        board,
        caption=_(
            "Each bar reaches one standard error (SE) either way. Leaves at the minimum: "
            "{lowest}. Leaves by the one-standard-error rule: {simplest}.",
            lowest=lowest,
            simplest=simplest,
        ),
        description=_(
            "Cross-validated error against the number of leaves, with error bars. A ring marks "
            "the lowest error, and a dashed line lies one standard error above it. A square "
            "marks the smallest tree that is not above the line."
        ),
    )
