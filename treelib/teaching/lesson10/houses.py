"""A tree, a forest and MARS side by side on house prices."""

import numpy as np
import pandas as pd

from treelib.computing.messages import _
from treelib.showing.board import Board
from treelib.showing.controls import Choice
from treelib.showing.explorer import Explorer
from treelib.showing.marks import boxes, dots, label
from treelib.showing.style import GRID, INK, MODEL, MUTED, styled
from treelib.showing.text import number
from treelib.teaching.shared.experiment_scores import FitAll, Models
from treelib.teaching.shared.words import model_name


@styled
def one_feature(models: Models, X: pd.DataFrame, price: pd.Series) -> Explorer:
    """The price of a typical house as one feature changes, a little way past the data."""
    typical, top = X.median().to_dict(), price.max()
    huge = X.living_area.nlargest(3).index
    titles = {"year_built": _("Year built"), "living_area": _("Living area (square feet)")}
    board = Board()
    lines = {}
    for feature, title in titles.items():
        low, high = X[feature].min(), X[feature].max()
        end = high + 0.2 * (high - low)
        panel = board.plot(
            title,
            ylabel=_("price (thousand dollars)"),
            xlim=(low, end),
            ylim=(-0.3 * top / 1000, 1.05 * top / 1000),
            height=220,
            yticks=np.arange(-200, top / 1000, 200),
        )
        if feature == "year_built":
            panel.xaxis.set_major_formatter("{x:.0f}")
        boxes(panel, [(high, end, *panel.get_ylim())], GRID, 0.6)
        label(panel, (high + end) / 2, 0.88 * top / 1000, _("no\ndata"), color=MUTED)
        panel.axhline(0, color=INK, lw=0.8)
        dots(panel, X[feature], price / 1000, ms=2.5, alpha=0.3, mew=0)
        dots(panel, X[feature][huge], price[huge] / 1000, ms=7, mfc="none", mec=INK, mew=1.2)
        sweep = np.linspace(low, end, 200)
        lines[panel] = sweep, pd.DataFrame(typical | {feature: sweep})
    largest = pd.DataFrame([typical | {"living_area": X.living_area.max()}])

    def draw(model: str) -> str:
        for panel, (sweep, houses) in lines.items():
            panel.plot(sweep, models[model].predict(houses) / 1000, color=MODEL, lw=2.5, zorder=4)
        return _(
            "At {area:,} square feet it predicts {price} thousand dollars.",
            area=X.living_area.max(),
            price=number(models[model].predict(largest)[0] / 1000),
        )

    shown = ("tree", "forest", "MARS")
    return Explorer(
        board,
        draw,
        {"model": Choice(_("Model"), {model_name(model): model for model in shown})},
        caption=_(
            "Dots are the training houses, and rings the three largest. The line is the "
            "prediction for a house whose other features are at their medians."
        ),
        description=_(
            "The tree and the forest rise in steps and are level beyond the data. MARS rises in "
            "straight lines. For the newest houses it climbs steeply and keeps climbing. For the "
            "largest it turns down towards three cheap, huge houses, and plunges below zero."
        ),
    )


def held_out_guesses(
    fit_all: FitAll, X: pd.DataFrame, y: pd.Series, fold: np.ndarray
) -> pd.DataFrame:
    """Each model's prediction for each row, when it is fitted on the other folds."""
    parts = []
    for k in np.unique(fold):
        out = fold == k
        models = fit_all(X[~out], y[~out].to_numpy())
        guesses = {name: model.predict(X[out]) for name, model in models.items()}
        parts.append(pd.DataFrame(guesses, index=X.index[out]))
    return pd.concat(parts).loc[X.index]


def rmse_by_fold(guesses: pd.DataFrame, y: pd.Series, fold: np.ndarray) -> pd.DataFrame:
    """Each model's RMSE in thousands, on each fold and then on all the rows."""
    squares = guesses.sub(y, axis=0) ** 2
    table = squares.groupby(fold).mean()
    table.loc[_("All folds")] = squares.mean()
    return (table**0.5 / 1000).round().astype(int).rename(columns=model_name)
