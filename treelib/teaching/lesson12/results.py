"""The target before any model, and the models' results on the test rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from treelib import metrics
from treelib.computing.messages import _
from treelib.showing.board import Board
from treelib.showing.controls import Choice
from treelib.showing.explorer import Explorer, Still
from treelib.showing.marks import boxes, dots, number, span
from treelib.showing.style import ERROR, INK, MODEL, MUTED, styled
from treelib.teaching.lesson12.errors import (
    BAR_STEP,
    bar,
    do_nothing,
    error,
    error_name,
    error_text,
    shortened,
)
from treelib.teaching.lesson12.notes import run_on
from treelib.teaching.lesson12.preparing import Prepared

MOST_CLASSES = 7
MOST_DOTS = 400
FEWEST_TO_JUDGE = 20


@styled
def the_target(data: Prepared, y: pd.Series) -> Still:
    """The target's classes or its histogram, with what the baseline says."""
    board, guess, title = Board(), do_nothing(data, y), _("The target in the training rows")
    if data.classify:
        counts = _largest_first(y)
        shown = list(counts.head(MOST_CLASSES).items())
        if len(rest := counts.iloc[MOST_CLASSES:]):
            shown.append((_("Other classes: {n:,}", n=len(rest)), rest.sum()))
        canvas = board.canvas(title, height=BAR_STEP * len(shown) + 8)
        for place, (name, count) in enumerate(shown):
            text = _("{n:,} ({share:.0%})", n=count, share=count / len(y))
            bar(canvas, place, name, text, count / len(y), MUTED if place else MODEL)
        caption = _("The baseline always says the largest class: {guess}.", guess=guess)
        description = _("One bar a class, largest first, with its count and share of the rows.")
    else:
        heights, edges = np.histogram(y, bins=min(30, y.nunique()))
        panel = board.plot(
            title,
            xlim=span(edges),
            ylim=(0, 1.05 * heights.max()),
            xlabel=shortened(y.name, 240),
            ylabel=_("Rows"),
            height=190,
        )
        panel.locator_params(axis="x", nbins=3)
        boxes(panel, list(zip(edges, edges[1:], 0 * heights, heights, strict=False)), MUTED, 0.6)
        panel.axvline(guess, color=MODEL, label=_("Mean"))
        panel.key()
        caption = _("The baseline always says the mean: {guess}.", guess=number(guess))
        description = _("A histogram of the target, with a line at its mean.")
    return Still(board, caption=caption, description=description)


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
    counts = _largest_first(y).head(MOST_CLASSES)
    if data.classify:
        is_whole = len(counts) == y.nunique()
        title = _("Recall of each class") if is_whole else _("Recall of the largest classes")
        panel = board.canvas(title, height=BAR_STEP * len(counts) + 8)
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
                bar(panel, place, name, text, share, MODEL)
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


def _largest_first(y: pd.Series) -> pd.Series:
    return y.value_counts().sort_index().sort_values(ascending=False, kind="stable")


def _recalls(y: pd.Series, predicted: Any) -> pd.Series:
    return (y == np.asarray(predicted)).groupby(y).mean()
