"""What any two-class model does to a plane, drawn from its predictions on a grid."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from treelib.showing.style import MODEL, NEGATIVE, POSITIVE


def grid(panel: Axes, steps: int) -> np.ndarray:
    """Points that cover a panel, as ``steps * steps`` rows of (x, y)."""
    x, y = np.meshgrid(np.linspace(*panel.get_xlim(), steps), np.linspace(*panel.get_ylim(), steps))
    return np.c_[x.ravel(), y.ravel()]


def shade(panel: Axes, shares: np.ndarray) -> None:
    """Shade a panel by the share for the positive class at each ``grid`` point."""
    washes = [to_rgba(NEGATIVE, 0.26), to_rgba(NEGATIVE, 0.1)]
    washes += [to_rgba(POSITIVE, 0.12), to_rgba(POSITIVE, 0.3)]
    panel.contourf(*_mesh(panel, shares), levels=[-1, 0.25, 0.5, 0.75, 2], colors=washes, zorder=1)


def draw_boundary(panel: Axes, shares: np.ndarray, colour: str = MODEL, **style: Any) -> None:
    """The line along which the share is one half. ``style`` goes to ``Axes.contour``."""
    panel.contour(*_mesh(panel, shares), levels=[0.5], colors=[colour], **style)


def fill_disagreement(
    panel: Axes, first: np.ndarray, second: np.ndarray, colour: Any, **style: Any
) -> None:
    """Fill where two models' shares favour different classes. ``style`` goes to the patch."""
    differ = (first > 0.5) != (second > 0.5)
    if differ.any():
        panel.contourf(*_mesh(panel, differ), levels=[0.5, 2], colors=[colour]).set(**style)


def _mesh(panel: Axes, values: np.ndarray) -> list[np.ndarray]:
    steps = round(len(values) ** 0.5)
    return [each.reshape(steps, steps) for each in (*grid(panel, steps).T, values * 1.0)]
