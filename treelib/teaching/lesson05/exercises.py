"""The exercises of "Regression trees"."""

import numpy as np

from treelib.computing.messages import _
from treelib.showing.exercise import Checker, Exercise


def candidate_cuts(x: np.ndarray, min_rows: int = 1) -> np.ndarray:
    values = np.unique(x)
    cuts = (values[:-1] + values[1:]) / 2
    left = np.array([(x <= s).sum() for s in cuts])
    return cuts[(left >= min_rows) & (len(x) - left >= min_rows)]


def cut_error(x: np.ndarray, y: np.ndarray, s: float) -> float:
    left, right = y[x <= s], y[x > s]
    return ((left - left.mean()) ** 2).sum() + ((right - right.mean()) ** 2).sum()


def stump_predict(x: np.ndarray, y: np.ndarray, s: float, x_new: np.ndarray) -> np.ndarray:
    return np.where(x_new <= s, y[x <= s].mean(), y[x > s].mean())


def fast_error(n: int, total: float, total_of_squares: float) -> float:
    return total_of_squares - total**2 / n


def _exercises() -> list[Exercise]:
    x, y = np.array([1, 2, 3, 4]), np.array([10, 20, 60, 70])
    shuffled = np.array([8, 2, 5, 2, 9]), np.array([3, 9, 1, 7, 11])
    return [
        Exercise(
            stump_predict,
            [
                (x, y, 2.5, np.array([1, 4])),
                (x, y, 2.5, np.array([-50, 100])),
                (*shuffled, 6.5, np.array([3, 7, 6.5])),
            ],
            _("Take the mean of `y` on each side of `s`. Then `np.where` picks one for each row."),
            {
                lambda x, y, s, new: np.where(new < s, y[x < s].mean(), y[x >= s].mean()): _(
                    "A value exactly on the cut answers yes: use `<=`."
                )
            },
        ),
        Exercise(
            candidate_cuts,
            [(x, 1), (shuffled[0], 1), (x, 2), (shuffled[0], 2), (np.array([7, 7]), 1)],
            _("List the midway cuts as `best_cut` does. `(x <= s).sum()` counts the left rows."),
            {
                lambda x, min_rows: (np.sort(x)[:-1] + np.sort(x)[1:]) / 2: _(
                    "No cut can part two equal values. Drop the repeats first."
                ),
                lambda x, min_rows: (x[:-1] + x[1:]) / 2: _(
                    "The values may come in any order. Sort them."
                ),
                lambda x, min_rows: candidate_cuts(x): _(
                    "Drop each cut that leaves fewer than `min_rows` rows on either side."
                ),
            },
        ),
        Exercise(
            cut_error,
            [(x, y, 2.5), (x, y, 1.5), (*shuffled, 6.5), (*shuffled, 5)],
            _("Measure each side from its own mean, square, and add everything up."),
            {
                lambda x, y, s: y[x <= s].var() + y[x > s].var(): _(
                    "You averaged the squares on each side. Add them, so that every row counts "
                    "the same."
                )
            },
        ),
        Exercise(
            fast_error,
            [(2, 4, 10), (3, 330, 36500), (1, 7, 49), (4, 0, 20)],
            _("Expand (y − mean)², add over the rows, and put in mean = total / n."),
            {
                lambda n, total, squares: squares - (total / n) ** 2: _(
                    "The squared mean is taken away once for each of the n rows."
                )
            },
        ),
    ]


check = Checker(_exercises)
