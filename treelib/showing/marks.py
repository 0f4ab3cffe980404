"""Small marks that many figures use: points, labels, lines and boxes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from treelib.showing.style import (
    CLASS_COLOURS,
    CLASS_MARKERS,
    FOCUS,
    INK,
    MUTED,
    PAPER,
    SMALL,
)

Box = tuple[float, float, float, float]  # x from, x to, y from, y to


def span(values: ArrayLike, margin: float = 0.05) -> tuple[float, float]:
    """Axis limits that hold the values, with a little room at each end."""
    numbers = np.asarray(values, dtype=float)
    low, high = float(np.nanmin(numbers)), float(np.nanmax(numbers))
    room = margin * (high - low) or 0.5
    return low - room, high + room


def dots(panel: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> Line2D:
    """Data points without a class. ``style`` goes to ``Axes.plot``."""
    usual: Any = {"marker": "o", "ms": 5.5, "color": MUTED, "mec": PAPER, "mew": 0.5, "zorder": 3}
    return panel.plot(np.asarray(x), np.asarray(y), ls="none", **usual | style)[0]


def class_style(index: int) -> dict[str, Any]:
    """The colour and shape of a class, by its place: negative, positive, third."""
    marker = CLASS_MARKERS[index % 3]
    return {"color": CLASS_COLOURS[index % 3], "marker": marker, "ms": 7 if marker == "^" else 6}


def class_dots(
    panel: Axes, x: ArrayLike, y: ArrayLike, labels: ArrayLike, classes: Sequence[Any], **style: Any
) -> list[Line2D]:
    """Points in the colour and shape of their class, labelled for ``Panel.key``."""
    x, y, labels = np.asarray(x), np.asarray(y), np.asarray(labels)
    return [
        dots(panel, x[labels == name], y[labels == name], label=str(name), **class_style(i) | style)
        for i, name in enumerate(classes)
    ]


def spot(panel: Axes, x: float, y: float, **style: Any) -> Line2D:
    """The point that the reader has picked."""
    usual = {"marker": "D", "ms": 9, "color": FOCUS, "mec": INK, "mew": 1.5, "zorder": 6}
    return dots(panel, [x], [y], **usual | {"clip_on": False} | style)


def capped_spot(panel: Axes, x: float, y: float, **style: Any) -> Line2D:
    """A ``spot`` that stops at the top of the panel, and there points up."""
    top = panel.get_ylim()[1]
    return spot(panel, x, min(y, top), marker="D" if y < top else "^", **style)


def trace(panel: Axes, x: ArrayLike, y: ArrayLike, at: int, **style: Any) -> None:
    """A curve as far as its point ``at``, which gets the ``spot``. The rest is left to predict."""
    across, up = np.asarray(x), np.asarray(y)
    usual: dict[str, Any] = {"marker": "o", "ms": 4}
    panel.plot(across[: at + 1], up[: at + 1], **usual | style)
    spot(panel, across[at], up[at])


def label(panel: Axes, x: float, y: float, text: str, backed: bool = False, **style: Any) -> None:
    """Small centred text; ``backed`` puts paper behind it, for use over data."""
    usual: dict[str, Any] = {"ha": "center", "va": "center", "size": SMALL, "zorder": 7}
    if backed:
        usual["bbox"] = {"boxstyle": "round,pad=0.2", "fc": to_rgba(PAPER, 0.85), "ec": "none"}
    panel.text(x, y, text, **usual | style)


def segments(
    panel: Axes, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, **style: Any
) -> Line2D:
    """Many straight lines of one style as a single artist, which draws quickly."""
    x0, y0, x1, y1, gap = np.broadcast_arrays(*map(np.atleast_1d, (x0, y0, x1, y1, np.nan)))
    return panel.plot(np.c_[x0, x1, gap].ravel(), np.c_[y0, y1, gap].ravel(), **style)[0]


def boxes(panel: Axes, corners: Sequence[Box], colour: str, alpha: float, **style: Any) -> None:
    """Rectangles, each (x from, x to, y from, y to), washed with one colour."""
    outlines = [[(a, c), (b, c), (b, d), (a, d)] for a, b, c, d in corners]
    usual: dict[str, Any] = {"facecolor": to_rgba(colour, alpha), "edgecolor": "none", "zorder": 1}
    panel.add_collection(PolyCollection(outlines, **usual | style), autolim=False)
