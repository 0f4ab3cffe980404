"""Strengths and weaknesses."""

from treelib.teaching.lesson08.exercises import check
from treelib.teaching.lesson08.instability import new_root, twin_trees
from treelib.teaching.lesson08.questions import quiz
from treelib.teaching.lesson08.shapes import adding_up, rotate, staircase
from treelib.teaching.lesson08.strengths import flats_with_stairs, interaction, linear_fit, rescale

__all__ = [
    "adding_up",
    "check",
    "flats_with_stairs",
    "interaction",
    "linear_fit",
    "new_root",
    "quiz",
    "rescale",
    "rotate",
    "staircase",
    "twin_trees",
]
