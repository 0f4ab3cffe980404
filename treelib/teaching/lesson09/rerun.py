"""Lesson 8's four experiments again, on a full tree, a pruned tree and a forest."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from treelib import (
    ClassificationForest,
    ClassificationTree,
    RegressionForest,
    RegressionTree,
    prune_by_cv,
)
from treelib.computing.messages import _
from treelib.teaching.shared.experiment_scores import Models, mean_scores, readable


def three_models(X: pd.DataFrame, y: np.ndarray) -> Models:
    """A full tree, a pruned tree and a forest, fitted to these rows."""
    numeric = y.dtype == float
    tree: Any = RegressionTree if numeric else ClassificationTree
    forest: Any = RegressionForest if numeric else ClassificationForest
    return {
        "tree": tree().fit(X, y),
        "pruned": prune_by_cv(tree(), X, y, rule="min").tree,
        "forest": forest().fit(X, y),
    }


def four_experiments(seeds: Iterable[int]) -> pd.DataFrame:
    """Mean scores over one sample a seed: a row for each experiment, a column for each model."""
    return mean_scores(("twins", "smooth", "diagonal", "additive"), three_models, seeds)


def scoreboard(results: pd.DataFrame) -> pd.DataFrame:
    """The results of ``four_experiments`` to read."""
    return readable(results).set_axis([_("tree"), _("pruned"), _("forest")], axis=1)
