"""Bars of percentages, singly and in pairs."""

from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from treelib.showing.bars import bar, rows_panel
from treelib.showing.board import Board, Panel
from treelib.showing.style import MODEL, MUTED
from treelib.teaching.shared.shares import percent

_ALPHA = 0.85


def bar_panel(board: Board, title: str, names: Sequence[str], height: float) -> Panel:
    """A panel for bars from 0 to 100%, with a row for each name."""
    ylim = len(names) - 0.45, -0.55
    panel = rows_panel(
        board, title, names, xlim=(0, 1.18), ylim=ylim, height=height, xticks=[0, 0.5, 1]
    )
    panel.xaxis.set_major_formatter(PercentFormatter(1))
    return panel


def bars(
    panel: Panel, rows: ArrayLike, values: Sequence[float], colour: str, thickness: float = 0.6
) -> None:
    """Bars with their percentages at the end. An undefined value gets a word and no bar."""
    for row, length, value in zip(np.asarray(rows), np.nan_to_num(values), values, strict=True):
        bar(panel, row, length, percent(value), colour, gap=0.02, alpha=_ALPHA, thickness=thickness)


def paired_bars(panel: Panel, upper: Sequence[float], lower: Sequence[float]) -> None:
    """Two bars a row: a grey one, and beneath it the one that matters."""
    rows = np.arange(len(upper))
    bars(panel, rows - 0.2, upper, MUTED, 0.36)
    bars(panel, rows + 0.2, lower, MODEL, 0.36)


def paired_key(panel: Panel, upper: str, lower: str) -> None:
    """Name the two bars of ``paired_bars``."""
    pairs = [(upper, MUTED), (lower, MODEL)]
    panel.key([Patch(fc=to_rgba(colour, _ALPHA), ec="none", label=name) for name, colour in pairs])
