"""Classification trees and impurity."""

from treelib.teaching.lesson06.exercises import check
from treelib.teaching.lesson06.one_node import mix_a_node, pairs, questions_to_ask, three_curves
from treelib.teaching.lesson06.one_split import blind_spot, chord, two_shapes, two_splits
from treelib.teaching.lesson06.penguins import criterion_and_depth
from treelib.teaching.lesson06.questions import quiz

__all__ = [
    "blind_spot",
    "check",
    "chord",
    "criterion_and_depth",
    "mix_a_node",
    "pairs",
    "questions_to_ask",
    "quiz",
    "three_curves",
    "two_shapes",
    "two_splits",
]
