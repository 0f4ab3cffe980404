"""The models' results on the test rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from treelib import metrics
from treelib.computing.messages import _
from treelib.showing.bars import bar_canvas, named_bar
from treelib.showing.board import Board
from treelib.showing.controls import Choice
from treelib.showing.explorer import Explorer
from treelib.showing.marks import dots, span
from treelib.showing.style import ERROR, INK, MODEL, styled
from treelib.showing.text import number, run_on
from treelib.teaching.lesson12.errors import (
    error,
    error_name,
    error_text,
)
from treelib.teaching.lesson12.preparing import Prepared
from treelib.teaching.lesson12.target import MOST_CLASSES, largest_first

MOST_DOTS = 400
FEWEST_TO_JUDGE = 20


def scores(data: Prepared, y: pd.Series, predictions: Mapping[str, Any]) -> pd.DataFrame:
    """Each model's scores, a row a model. Recall is averaged over the classes in `y`."""

    def row(predicted: Any) -> dict[str, str]:
        if data.classify:
            return {
                _("Accuracy"): f"{metrics.accuracy(y, predicted):.1%}",
                _("Macro recall"): f"{_recalls(y, predicted).mean():.1%}",
            }
        r2 = round(metrics.r2(y, predicted), 2) + 0 if y.nunique() > 1 else None
        return {
            "RMSE": number(metrics.rmse(y, predicted)),
            "MAE": number(metrics.mae(y, predicted)),
            "R²": _("undefined") if r2 is None else f"{r2:.2f}".replace("-", "−"),
        }

    return pd.DataFrame(list(map(row, predictions.values())), index=list(predictions))


def compare(data: Prepared, y: pd.Series, predictions: Mapping[str, Any], a: str, b: str) -> str:
    """Whether model `a` differs from model `b` by over two standard errors, row for row."""
    if len(y) < FEWEST_TO_JUDGE:
        return _("The test rows are too few to compare {a} with {b}.", a=a, b=b)
    truth = y.to_numpy()
    mine, theirs = (
        (truth != predictions[name]) * 1.0 if data.classify else (truth - predictions[name]) ** 2
        for name in (a, b)
    )
    gain = pd.Series(theirs - mine)
    if abs(gain.mean()) <= 2 * gain.std() / np.sqrt(len(gain)):
        return _("The difference between {a} and {b} could be luck.", a=a, b=b)
    winner, loser = (a, b) if gain.mean() > 0 else (b, a)
    return _(
        "The lead of {winner} over {loser} is unlikely to be luck.", winner=winner, loser=loser
    )


@styled
def mistakes(data: Prepared, y: pd.Series, predictions: Mapping[str, Any]) -> Explorer:
    """Where each model goes wrong: its recall by class, or its predictions against the truth."""
    board, names = Board(), list(predictions)
    counts = largest_first(y).head(MOST_CLASSES)
    if data.classify:
        is_whole = len(counts) == y.nunique()
        title = _("Recall of each class") if is_whole else _("Recall of the largest classes")
        panel = bar_canvas(board, title, len(counts))
        caption = _("Of each class's test rows, the share that the model finds.")
        description = _("A bar of recall for each class. The baseline finds only one class.")
    else:
        limits = span([each[:MOST_DOTS] for each in map(np.asarray, [y, *predictions.values()])])
        panel = board.plot(
            _("Predicted against actual"),
            xlim=limits,
            ylim=limits,
            xlabel=_("Actual"),
            ylabel=_("Predicted"),
            height=270,
        )
        panel.locator_params(nbins=3)
        panel.plot(limits, limits, color=INK, ls="--", lw=1.2)
        caption = _("Up to {n} test rows. A perfect prediction lies on the dashes.", n=MOST_DOTS)
        description = _(
            "Predictions against the truth. The baseline makes one level line of dots, a tree "
            "makes one for each leaf, and a forest makes a cloud."
        )

    def draw(model: str) -> str:
        predicted = np.asarray(predictions[model])
        if data.classify:
            recalls = _recalls(y, predicted).to_dict()
            for place, (name, count) in enumerate(counts.items()):
                share = recalls[name]
                text = _("{share:.0%} of {n:,}", share=share, n=count)
                named_bar(panel, place, name, text, share, MODEL)
        else:
            dots(panel, y.iloc[:MOST_DOTS], predicted[:MOST_DOTS], color=ERROR, ms=4, alpha=0.6)
        value = error_text(data, error(data, y, predicted))
        earlier = names[: names.index(model)]
        return run_on(
            _("{error}: {value}.", error=error_name(data), value=value),
            *(compare(data, y, predictions, model, other) for other in earlier),
        )

    choice = Choice(_("Model"), {name: name for name in names})
    return Explorer(board, draw, {"model": choice}, caption=caption, description=description)


def _recalls(y: pd.Series, predicted: Any) -> pd.Series:
    return (y == np.asarray(predicted)).groupby(y).mean()
