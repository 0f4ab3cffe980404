"""The exercises of "Thresholds, ROC and PR curves"."""

import numpy as np

from treelib.computing.messages import _
from treelib.showing.exercise import Checker, Exercise


def roc_point(y: np.ndarray, score: np.ndarray, threshold: float) -> tuple[float, float]:
    flagged = score >= threshold
    return flagged[y == 0].mean(), flagged[y == 1].mean()


def precision_at(y: np.ndarray, score: np.ndarray, k: int) -> float:
    highest_first = np.argsort(-score)
    return y[highest_first[:k]].mean()


def threshold_for_recall(y: np.ndarray, score: np.ndarray, goal: float) -> float:
    positives = score[y == 1]
    return max(t for t in positives if (positives >= t).mean() >= goal)


def precision_from_rates(recall: float, fpr: float, prevalence: float) -> float:
    caught = recall * prevalence
    false_alarms = fpr * (1 - prevalence)
    return caught / (caught + false_alarms)


def _exercises() -> list[Exercise]:
    ranked = np.array([1, 0, 1, 0, 0]), np.array([90, 70, 60, 40, 10])
    shuffled = np.array([0, 1, 1, 0, 1, 0, 1]), np.array([30, 80, 20, 90, 60, 10, 50])
    tied = np.array([1, 1, 1, 0]), np.array([40, 70, 40, 50])
    return [
        Exercise(
            roc_point,
            [(*ranked, 50), (*ranked, 80), (*shuffled, 55), (*shuffled, 30)],
            _("Take the share flagged among the negatives, then among the positives."),
            {
                lambda y, s, t: roc_point(y, s, t)[::-1]: _(
                    "The false positive rate runs across the plot, so it comes first."
                ),
                lambda y, s, t: ((s > t)[y == 0].mean(), (s > t)[y == 1].mean()): _(
                    "A score exactly on the threshold is flagged: use `>=`."
                ),
                lambda y, s, t: (
                    (s[y == 0] >= t).sum() / (s >= t).sum(),
                    (s >= t)[y == 1].mean(),
                ): _("Divide the false alarms by all the negatives, not by all that are flagged."),
            },
        ),
        Exercise(
            precision_at,
            [(*ranked, 1), (*ranked, 3), (*shuffled, 2), (*shuffled, 4)],
            _("`np.argsort(-score)` lists the places of the cases, highest score first."),
            {
                lambda y, s, k: y[:k].mean(): _("The cases may come in any order. Sort them."),
                lambda y, s, k: y[np.argsort(s)[:k]].mean(): _(
                    "`np.argsort` puts the lowest score first. You want the highest."
                ),
                lambda y, s, k: y[np.argsort(-s)[:k]].sum() / y.sum(): _(
                    "That is recall. Precision divides by the number flagged."
                ),
            },
        ),
        Exercise(
            threshold_for_recall,
            [(*ranked, 1.0), (*ranked, 0.5), (*shuffled, 0.7), (*tied, 0.6)],
            _("Try each score as the threshold. Of those that reach the goal, keep the highest."),
            {
                lambda y, s, goal: s.min(): _(
                    "Flagging everything reaches any goal. Find the highest threshold that does."
                ),
                lambda y, s, goal: max(t for t in s if (s[y == 1] >= t).mean() > goal): _(
                    "A recall exactly on the goal is enough: use `>=`."
                ),
            },
        ),
        Exercise(
            precision_from_rates,
            [(0.8, 0.1, 0.5), (0.9, 0.05, 0.02), (0.6, 0.0, 0.1), (0.3, 0.3, 0.2)],
            _("Imagine 1,000 cases. How many true positives are there, and how many false ones?"),
            {
                lambda r, f, p: r / (r + f): _(
                    "That holds only when half of the cases are positive. Use the prevalence."
                ),
                lambda r, f, p: r * p / (r * p + f): _(
                    "Only negatives can be false alarms. Their share is 1 − prevalence."
                ),
            },
        ),
    ]


check = Checker(_exercises)
