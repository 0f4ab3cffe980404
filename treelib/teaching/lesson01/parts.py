"""The factory's parts, drawn on a canvas."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from treelib.computing.messages import _
from treelib.showing.board import Panel
from treelib.showing.marks import Box, class_style, dots
from treelib.showing.style import MODEL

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
