"""The four basic metrics as shares: which cells go above the line, and which below it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from treelib import metrics
from treelib.computing.messages import _
from treelib.showing.matrix import CELLS


@dataclass(frozen=True)
class Share:
    """A metric's name, its function, and the cells of its numerator and its denominator."""

    name: str
    metric: Callable[[np.ndarray, np.ndarray], float]
    above: tuple[str, ...]
    below: tuple[str, ...]

    def value(self, counts: Mapping[str, int]) -> float:
        """The metric for cases with these counts, or NaN if its denominator holds none."""
        if not any(counts[cell] for cell in self.below):
            return np.nan
        sizes = [counts[cell] for cell in CELLS]
        return self.metric(np.repeat([1, 1, 0, 0], sizes), np.repeat([1, 0, 1, 0], sizes))

    def working(self, counts: Mapping[str, int]) -> str:
        """The formula, then its numbers, then its value."""
        above, below = (sum(counts[cell] for cell in side) for side in (self.above, self.below))
        formula = f"{_bracketed(self.above)} / {_bracketed(self.below)}"
        return f"{formula} = {above:,} / {below:,} = {percent(self.value(counts))}"


def _bracketed(cells: tuple[str, ...]) -> str:
    return cells[0] if len(cells) == 1 else f"({' + '.join(cells)})"


def percent(value: float) -> str:
    """A share as a whole percentage, with halves rounded up as at school."""
    return _("undefined") if np.isnan(value) else f"{int(round(100 * value, 9) + 0.5)}%"


def shares() -> dict[str, Share]:
    """Accuracy, precision, recall and specificity, by their English names."""
    return {
        "accuracy": Share(_("accuracy"), metrics.accuracy, ("TP", "TN"), CELLS),
        "precision": Share(_("precision"), metrics.precision, ("TP",), ("TP", "FP")),
        "recall": Share(_("recall"), metrics.recall, ("TP",), ("TP", "FN")),
        "specificity": Share(_("specificity"), metrics.specificity, ("TN",), ("TN", "FP")),
    }
