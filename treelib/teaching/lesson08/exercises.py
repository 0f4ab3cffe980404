"""The exercises of "Strengths and weaknesses"."""

import numpy as np

from treelib.computing.messages import _
from treelib.showing.exercise import Checker, Exercise


def cut_after_log(below: float, above: float) -> float:
    return np.exp((np.log(below) + np.log(above)) / 2)


def interacts(table: np.ndarray) -> bool:
    effects = table[:, 1:] - table[:, :-1]
    return not np.allclose(effects, effects[0])


def biggest_jump(x: np.ndarray, predicted: np.ndarray) -> float:
    in_order = predicted[np.argsort(x)]
    return np.abs(np.diff(in_order)).max()


def most_terms(n_rows: int, per_leaf: int) -> int:
    terms = 0
    while 2 ** (terms + 1) * per_leaf <= n_rows:
        terms += 1
    return terms


def _exercises() -> list[Exercise]:
    tables = (
        [[80, 90], [80, 60]],
        [[80, 90], [70, 80]],
        [[80, 90], [70, 75]],
        [[1, 2, 9], [4, 5, 12], [0, 1, 8]],
        [[1, 5, 3], [2, 2, 4]],
    )
    return [
        Exercise(
            cut_after_log,
            [(1, 100), (40, 250), (2, 3)],
            _("The tree cuts midway between the two logarithms."),
            {
                lambda below, above: (below + above) / 2: _(
                    "That is the midpoint before taking logarithms. The tree never sees it."
                ),
                lambda below, above: (np.log(below) + np.log(above)) / 2: _(
                    "That is the cut on the log scale. Turn it back into an income."
                ),
            },
        ),
        Exercise(
            interacts,
            [(np.array(table),) for table in tables],
            _("Find the steps from each column to the next. Are they the same in every row?"),
            {
                lambda table: bool((table != table[0]).any()): _(
                    "Rows may differ by a fixed amount without any interaction. Compare the "
                    "steps along each row, not the values."
                ),
                lambda table: len(set(table[:, -1] - table[:, 0])) > 1: _(
                    "The first and last columns are not enough. Check every step."
                ),
            },
        ),
        Exercise(
            biggest_jump,
            [
                (np.array([1, 2, 3, 4]), np.array([10, 10, 14, 15])),
                (np.array([1, 2, 3]), np.array([9, 2, 4])),
                (np.array([3, 1, 4, 2]), np.array([6, 0, 7, 2])),
            ],
            _("`np.argsort(x)` gives the order of the rows. `np.diff` gives the steps."),
            {
                lambda x, predicted: np.abs(np.diff(predicted)).max(): _(
                    "Put the rows in order of `x` first."
                ),
                lambda x, predicted: np.diff(predicted[np.argsort(x)]).max(): _(
                    "A step down is a jump too."
                ),
            },
        ),
        Exercise(
            most_terms,
            [(40, 10), (300, 5), (79, 10), (1_000_000, 10), (10, 10)],
            _("With d terms you need `2**d * per_leaf` rows. Raise d while the rows last."),
            {
                lambda n_rows, per_leaf: n_rows // per_leaf: _(
                    "That is the number of leaves you can fill. Each term doubles the leaves."
                ),
                lambda n_rows, per_leaf: round(np.log2(n_rows / per_leaf)): _(
                    "Round down, or some leaves will be short of rows."
                ),
            },
        ),
    ]


check = Checker(_exercises)
