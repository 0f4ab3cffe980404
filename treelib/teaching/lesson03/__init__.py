"""Regression metrics."""

from treelib.teaching.lesson03.averaging import four_errors
from treelib.teaching.lesson03.baselines import tilt_a_line, worst_houses
from treelib.teaching.lesson03.exercises import check
from treelib.teaching.lesson03.outliers import one_outlier, one_promise
from treelib.teaching.lesson03.questions import quiz

__all__ = [
    "check",
    "four_errors",
    "one_outlier",
    "one_promise",
    "quiz",
    "tilt_a_line",
    "worst_houses",
]
