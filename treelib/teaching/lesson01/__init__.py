"""Classification metrics."""

from treelib.teaching.lesson01.averages import class_averages, two_means
from treelib.teaching.lesson01.cells import fractions, sorting, turned_round
from treelib.teaching.lesson01.comparisons import rare_faults, seen_and_unseen, two_groups
from treelib.teaching.lesson01.exercises import check
from treelib.teaching.lesson01.memoriser import memorise
from treelib.teaching.lesson01.questions import quiz, which_group

__all__ = [
    "check",
    "class_averages",
    "fractions",
    "memorise",
    "quiz",
    "rare_faults",
    "seen_and_unseen",
    "sorting",
    "turned_round",
    "two_groups",
    "two_means",
    "which_group",
]
