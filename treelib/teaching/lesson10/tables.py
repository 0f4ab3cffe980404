"""The tables of the contest: the four experiments on many samples, and the houses by fold."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from treelib.computing.messages import _
from treelib.teaching import experiments
from treelib.teaching.lesson10.contest import FitAll, model_name


def four_experiments(fit_all: FitAll, seeds: Iterable[int]) -> pd.DataFrame:
    """Mean scores over one sample a seed: a row for each experiment, a column for each model."""
    names, rows = [], []
    for seed in seeds:
        for make in (experiments.smooth, experiments.additive, experiments.diagonal):
            data = make(seed=seed)
            models = fit_all(data.X, data.y)
            names.append(make.__name__)
            rows.append({name: data.error(model) for name, model in models.items()})
        a, b = experiments.twins(seed=seed)
        one, other = fit_all(a.X, a.y), fit_all(b.X, b.y)
        names.append("twins")
        rows.append({k: experiments.disagreement(one[k], other[k], a.X_new) for k in one})
    return pd.DataFrame(rows, index=names).groupby(level=0, sort=False).mean()


def scoreboard(results: pd.DataFrame) -> pd.DataFrame:
    """The results of ``four_experiments`` to read: shares in per cent, and RMSEs rounded."""
    share, rmse = "{:.1%}".format, "{:.2f}".format
    rows = {
        _("curve"): results.loc["smooth"].map(rmse),
        _("sum"): results.loc["additive"].map(rmse),
        _("slant"): results.loc["diagonal"].map(share),
        _("twins"): results.loc["twins"].map(share),
    }
    return pd.DataFrame(rows).T.rename(columns=model_name)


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
