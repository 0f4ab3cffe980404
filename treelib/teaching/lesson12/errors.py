"""One measure of error for either task, and bars to show it."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from treelib import metrics
from treelib.computing.messages import _
from treelib.showing.board import WIDTH
from treelib.showing.marks import boxes, label, number
from treelib.showing.style import GRID, SMALL
from treelib.showing.svg import text_size
from treelib.teaching.lesson12.preparing import Prepared

BAR_STEP = 33  # points from one bar to the next


def do_nothing(data: Prepared, y: pd.Series) -> Any:
    """What the baseline predicts for every row."""
    return y.mode()[0] if data.classify else y.mean()


def error(data: Prepared, y: pd.Series, predicted: Any) -> float:
    """The error rate or the RMSE. One prediction stands for every row."""
    predicted = np.broadcast_to(predicted, len(y))
    return 1 - metrics.accuracy(y, predicted) if data.classify else metrics.rmse(y, predicted)


def error_name(data: Prepared) -> str:
    """What `error` measures."""
    return _("Error rate") if data.classify else "RMSE"


def error_text(data: Prepared, value: float) -> str:
    """An error as a reader sees it."""
    return f"{value:.1%}" if data.classify else number(value)


def shortened(text: object, width: float) -> str:
    """Text on one line, cut to fit a width in points."""
    whole = " ".join(str(text).split())
    kept = whole[:100]
    while text_size(kept, SMALL)[0] > width:
        kept = kept[: len(kept) * 9 // 10]
    return whole if kept == whole else kept[:-1] + "…"


def bar(canvas: Axes, place: int, name: object, text: str, share: float, colour: str) -> None:
    """A bar across a canvas, under its name and its value, so that long names have room."""
    top, room = place * BAR_STEP + 20, WIDTH - 16
    label(canvas, 8, top - 9, shortened(name, room - text_size(text, SMALL)[0] - 24), ha="left")
    label(canvas, 8 + room, top - 9, text, ha="right")
    boxes(canvas, [(8, 8 + room, top, top + 10)], GRID, 0.5)
    if share > 0:
        boxes(canvas, [(8, 8 + room * share, top, top + 10)], colour, 0.9, zorder=2)
