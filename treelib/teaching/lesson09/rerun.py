"""Lesson 8's four experiments again, on a full tree, a pruned tree and a forest."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from treelib import (
    ClassificationForest,
    ClassificationTree,
    RegressionForest,
    RegressionTree,
    prune_by_cv,
)
from treelib.computing.messages import _
from treelib.teaching.experiments import Experiment, additive, diagonal, disagreement, smooth, twins


def _three_models(data: Experiment) -> list[Any]:
    numeric = data.y.dtype == float
    tree: Any = RegressionTree if numeric else ClassificationTree
    forest: Any = RegressionForest if numeric else ClassificationForest
    return [
        tree().fit(data.X, data.y),
        prune_by_cv(tree(), data.X, data.y, rule="min").tree,
        forest().fit(data.X, data.y),
    ]


def twins_apart(seed: int) -> list[float]:
    """How much twin full trees disagree, then twin pruned trees, then twin forests."""
    a, b = twins(seed=seed)
    pairs = zip(_three_models(a), _three_models(b), strict=True)
    return [disagreement(*pair, a.X_new) for pair in pairs]


def four_experiments(seeds: Iterable[int]) -> pd.DataFrame:
    """Mean scores over one sample a seed: a row for each experiment, a column for each model."""
    names, rows = [], []
    for seed in seeds:
        names.append("twins")
        rows.append(twins_apart(seed))
        for make in (smooth, diagonal, additive):
            data = make(seed=seed)
            names.append(make.__name__)
            rows.append([data.error(model) for model in _three_models(data)])
    scores = pd.DataFrame(rows, index=names, columns=["tree", "pruned", "forest"])
    return scores.groupby(level=0, sort=False).mean()


def scoreboard(results: pd.DataFrame) -> pd.DataFrame:
    """The results of ``four_experiments`` to read: shares in per cent, and RMSEs rounded."""
    share, rmse = "{:.1%}".format, "{:.2f}".format
    rows = {
        _("twins"): results.loc["twins"].map(share),
        _("curve"): results.loc["smooth"].map(rmse),
        _("slant"): results.loc["diagonal"].map(share),
        _("sum"): results.loc["additive"].map(rmse),
    }
    return pd.DataFrame(rows).T.set_axis([_("tree"), _("pruned"), _("forest")], axis=1)
