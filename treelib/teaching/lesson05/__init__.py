"""Regression trees."""

from treelib.teaching.lesson05.exercises import check
from treelib.teaching.lesson05.one_cut import best_constant, choose_a_cut, sweep
from treelib.teaching.lesson05.questions import quiz
from treelib.teaching.lesson05.whole_tree import beyond_the_data, greedy_loses, more_leaves

__all__ = [
    "best_constant",
    "beyond_the_data",
    "check",
    "choose_a_cut",
    "greedy_loses",
    "more_leaves",
    "quiz",
    "sweep",
]
