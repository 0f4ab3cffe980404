"""Overfitting and pruning."""

from treelib.showing.cv_curve import cv_curve
from treelib.teaching.lesson07.days import simulate_days
from treelib.teaching.lesson07.exercises import check
from treelib.teaching.lesson07.folds import folds_take_turns, ways_to_validate
from treelib.teaching.lesson07.growing import deeper, hidden_gain
from treelib.teaching.lesson07.pruning import lettered_tree, price_of_a_leaf, weakest_links
from treelib.teaching.lesson07.questions import quiz

__all__ = [
    "check",
    "cv_curve",
    "deeper",
    "folds_take_turns",
    "hidden_gain",
    "lettered_tree",
    "price_of_a_leaf",
    "quiz",
    "simulate_days",
    "ways_to_validate",
    "weakest_links",
]
