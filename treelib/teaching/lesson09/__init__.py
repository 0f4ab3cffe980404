"""Bagging and random forests."""

from treelib.teaching.lesson09.bagging import bias_and_variance, bootstrap, pile_up
from treelib.teaching.lesson09.exercises import check
from treelib.teaching.lesson09.forests import features_per_split, more_trees, twin_forests
from treelib.teaching.lesson09.importance import importances
from treelib.teaching.lesson09.questions import quiz
from treelib.teaching.lesson09.rerun import four_experiments, scoreboard

__all__ = [
    "bias_and_variance",
    "bootstrap",
    "check",
    "features_per_split",
    "four_experiments",
    "importances",
    "more_trees",
    "pile_up",
    "quiz",
    "scoreboard",
    "twin_forests",
]
