"""Your own data."""

from treelib.teaching.lesson12.exercises import check
from treelib.teaching.lesson12.explaining import follow_a_row, main_rules
from treelib.teaching.lesson12.preparing import prepare
from treelib.teaching.lesson12.questions import quiz
from treelib.teaching.lesson12.results import mistakes, scores
from treelib.teaching.lesson12.sizes import tree_sizes
from treelib.teaching.lesson12.target import the_target
from treelib.teaching.lesson12.traps import each_alone, plant

__all__ = [
    "check",
    "each_alone",
    "follow_a_row",
    "main_rules",
    "mistakes",
    "plant",
    "prepare",
    "quiz",
    "scores",
    "the_target",
    "tree_sizes",
]
