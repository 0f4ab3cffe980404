"""Level bars: on an axis with a row for each name, or across a canvas when names are long."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from treelib.showing.board import WIDTH, Board, Panel
from treelib.showing.marks import boxes, label
from treelib.showing.style import GRID, SMALL
from treelib.showing.svg import text_size
from treelib.showing.text import shortened

_STEP = 33  # points from one named bar to the next


def rows_panel(board: Board, title: str, names: Sequence[str], **settings: Any) -> Panel:
    """A panel with a row for each name, row 0 on top. ``settings`` go to ``Board.plot``."""
    usual: dict[str, Any] = {"ylim": (len(names) - 0.4, -0.6)}
    return board.plot(title, yticks=range(len(names)), yticklabels=names, **usual | settings)


def bar(
    panel: Axes,
    row: float,
    length: float,
    text: str,
    colour: str,
    *,
    gap: float,
    alpha: float = 0.8,
    thickness: float = 0.6,
) -> None:
    """A bar on a ``rows_panel``, with its text ``gap`` past its end."""
    boxes(panel, [(0, length, row - thickness / 2, row + thickness / 2)], colour, alpha)
    label(panel, length + gap, row, text, ha="left")


def bar_canvas(board: Board, title: str, count: int) -> Panel:
    """A canvas with room for ``count`` named bars."""
    return board.canvas(title, height=_STEP * count + 8)


def named_bar(canvas: Axes, place: int, name: object, text: str, share: float, colour: str) -> None:
    """A bar across a ``bar_canvas``, under its name and its value, so long names have room."""
    top, room = place * _STEP + 20, WIDTH - 16
    label(canvas, 8, top - 9, shortened(name, room - text_size(text, SMALL)[0] - 24), ha="left")
    label(canvas, 8 + room, top - 9, text, ha="right")
    boxes(canvas, [(8, 8 + room, top, top + 10)], GRID, 0.5)
    if share > 0:
        boxes(canvas, [(8, 8 + room * share, top, top + 10)], colour, 0.9, zorder=2)
