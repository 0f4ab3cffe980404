"""Case study: spam."""

from treelib.teaching.lesson11.exercises import check
from treelib.teaching.lesson11.judging import beside_the_textbook, cost_of_lost_mail, roc_corner
from treelib.teaching.lesson11.one_tree import telltale_words, tree_size
from treelib.teaching.lesson11.questions import quiz
from treelib.teaching.lesson11.tables import compare, final_table, measure

__all__ = [
    "beside_the_textbook",
    "check",
    "compare",
    "cost_of_lost_mail",
    "final_table",
    "measure",
    "quiz",
    "roc_corner",
    "telltale_words",
    "tree_size",
]
