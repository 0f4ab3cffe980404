"""Thresholds, ROC and PR curves."""

from treelib.teaching.lesson02.choosing import cost_of_a_miss, rare_faults
from treelib.teaching.lesson02.exercises import check
from treelib.teaching.lesson02.questions import quiz
from treelib.teaching.lesson02.ranking import both_curves, count_pairs, move_threshold, trace_roc

__all__ = [
    "both_curves",
    "check",
    "cost_of_a_miss",
    "count_pairs",
    "move_threshold",
    "quiz",
    "rare_faults",
    "trace_roc",
]
