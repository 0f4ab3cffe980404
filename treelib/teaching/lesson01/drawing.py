"""What the figures of this lesson share: parts on a canvas, and bars of percentages."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from treelib.computing.messages import _
from treelib.showing.board import Board, Panel
from treelib.showing.marks import Box, boxes, class_style, dots, label
from treelib.showing.style import MODEL, MUTED
from treelib.teaching.lesson01.shares import percent

_RING: dict[str, Any] = {"ms": 21, "mfc": "none", "mec": MODEL, "mew": 1.6}
_PITCH = 26  # points from one part to the next


def places(count: int, box: Box) -> np.ndarray:
    """Centres for ``count`` parts, in rows in the middle of a box."""
    left, right, top, bottom = box
    across = max(1, min(count, int((right - left) // _PITCH)))
    down = max(1, math.ceil(count / across))
    row, column = np.divmod(np.arange(count), across)
    x = (left + right) / 2 + (column - (across - 1) / 2) * _PITCH
    y = (top + bottom) / 2 + (row - (down - 1) / 2) * min(_PITCH, (bottom - top) / down)
    return np.c_[x, y]


def parts(panel: Panel, at: np.ndarray, cells: ArrayLike) -> None:
    """Draw parts from their cells: the shape is the truth, and a ring means rejected."""
    faulty, rejected = np.isin(cells, ["TP", "FN"]), np.isin(cells, ["TP", "FP"])
    dots(panel, *at[~faulty].T, **class_style(0) | {"ms": 11})
    dots(panel, *(at[faulty] - (0, 1.5)).T, **class_style(1) | {"ms": 12})
    dots(panel, *at[rejected].T, **_RING)


def parts_key(panel: Panel) -> None:
    """Say what the shapes and the ring mean."""
    panel.key(
        [
            dots(panel, [], [], label=_("faulty"), **class_style(1) | {"ms": 10}),
            dots(panel, [], [], label=_("good"), **class_style(0) | {"ms": 9}),
            dots(panel, [], [], label=_("rejected by the camera"), **_RING | {"ms": 12}),
        ]
    )


def bar_panel(board: Board, title: str, names: Sequence[str], height: float) -> Panel:
    """A panel for bars from 0 to 100%, with a row for each name."""
    panel = board.plot(
        title,
        xlim=(0, 1.18),
        ylim=(len(names) - 0.45, -0.55),
        height=height,
        xticks=[0, 0.5, 1],
        yticks=range(len(names)),
        yticklabels=names,
    )
    panel.xaxis.set_major_formatter(PercentFormatter(1))
    return panel


def bars(
    panel: Panel, rows: ArrayLike, values: Sequence[float], colour: str, thickness: float = 0.6
) -> None:
    """Bars with their percentages at the end. An undefined value gets a word and no bar."""
    lengths, half = np.nan_to_num(values), thickness / 2
    drawn = list(zip(np.asarray(rows), lengths, values, strict=True))
    boxes(panel, [(0, end, row - half, row + half) for row, end, value in drawn], colour, 0.85)
    for row, end, value in drawn:
        label(panel, end + 0.02, row, percent(value), ha="left")


def paired_bars(panel: Panel, upper: Sequence[float], lower: Sequence[float]) -> None:
    """Two bars a row: a grey one, and beneath it the one that matters."""
    rows = np.arange(len(upper))
    bars(panel, rows - 0.2, upper, MUTED, 0.36)
    bars(panel, rows + 0.2, lower, MODEL, 0.36)


def paired_key(panel: Panel, upper: str, lower: str) -> None:
    """Name the two bars of ``paired_bars``."""
    pairs = [(upper, MUTED), (lower, MODEL)]
    panel.key([Patch(fc=to_rgba(colour, 0.85), ec="none", label=name) for name, colour in pairs])
