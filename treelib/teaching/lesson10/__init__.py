"""MARS."""

from treelib.teaching.lesson10.contest import (
    adding_up,
    boundaries,
    four_experiments,
    scoreboard,
    smooth_curve,
)
from treelib.teaching.lesson10.electricity import many_homes, one_home
from treelib.teaching.lesson10.exercises import check
from treelib.teaching.lesson10.hinges import move_a_knot, products, steps_and_hinges
from treelib.teaching.lesson10.houses import held_out_guesses, one_feature, rmse_by_fold
from treelib.teaching.lesson10.passes import how_many_terms, two_passes
from treelib.teaching.lesson10.questions import quiz

__all__ = [
    "adding_up",
    "boundaries",
    "check",
    "four_experiments",
    "held_out_guesses",
    "how_many_terms",
    "many_homes",
    "move_a_knot",
    "one_feature",
    "one_home",
    "products",
    "quiz",
    "rmse_by_fold",
    "scoreboard",
    "smooth_curve",
    "steps_and_hinges",
    "two_passes",
]
