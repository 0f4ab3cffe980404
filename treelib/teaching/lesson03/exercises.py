"""The exercises of "Regression metrics"."""

import numpy as np

from treelib.computing.messages import _
from treelib.showing.exercise import Checker, Exercise


def baseline_rmse(y_train: np.ndarray, y_test: np.ndarray) -> float:
    residuals = y_test - y_train.mean()
    return np.sqrt((residuals**2).mean())


def r2_from_rmse(rmse: float, y: np.ndarray) -> float:
    variance = ((y - y.mean()) ** 2).mean()
    return 1 - rmse**2 / variance


def combined_rmse(rmses: np.ndarray, counts: np.ndarray) -> float:
    squared_error = (counts * rmses**2).sum()
    return np.sqrt(squared_error / counts.sum())


def mean_cost(y: np.ndarray, predicted: np.ndarray, late_cost: float) -> float:
    residuals = y - predicted
    return np.where(residuals > 0, late_cost * residuals, -residuals).mean()


def _exercises() -> list[Exercise]:
    a = np.array
    return [
        Exercise(
            baseline_rmse,
            [(a([10, 30]), a([17, 23])), (a([10, 20, 60]), a([31, 37])), (a([5]), a([1, 5, 12]))],
            _("Predict the mean of `y_train` for every test row. Then square, mean and root."),
            {
                lambda train, test: test.std(): _(
                    "A baseline may not look at the test rows. Take the mean of `y_train`."
                ),
                lambda train, test: ((test - train.mean()) ** 2).mean(): _(
                    "That is the MSE. Take its square root."
                ),
                lambda train, test: np.abs(test - train.mean()).mean(): _(
                    "That is the MAE. Take the mean of the squares first, and the root last."
                ),
            },
        ),
        Exercise(
            r2_from_rmse,
            [(5, a([10, 30])), (0, a([1, 2, 6])), (4, a([8, 12, 8, 12]))],
            _("Divide the top and the bottom of R²'s fraction by the number of rows."),
            {
                lambda rmse, y: 1 - rmse / y.std(): _("R² compares squares. Square the RMSE."),
                lambda rmse, y: 1 - rmse**2 / (len(y) * y.var()): _(
                    "The squared RMSE is a mean, so compare it with a mean, not with a sum."
                ),
                lambda rmse, y: max(0, r2_from_rmse(rmse, y)): _("R² can be negative. Let it."),
            },
        ),
        Exercise(
            combined_rmse,
            [(a([1, 7]), a([10, 10])), (a([2, 10]), a([30, 10])), (a([3, 0, 6]), a([1, 5, 2]))],
            _("Turn each RMSE back into a sum of squares. Those can be added."),
            {
                lambda rmses, counts: np.average(rmses, weights=counts): _(
                    "That would work for MAE. Roots cannot be averaged: go back to squares."
                ),
                lambda rmses, counts: rmses.mean(): _(
                    "Roots cannot be averaged. Go back to squares, and use the counts."
                ),
                lambda rmses, counts: np.sqrt((rmses**2).mean()): _(
                    "A shop with more deliveries should count for more."
                ),
            },
        ),
        Exercise(
            mean_cost,
            [
                (a([22, 18]), a([20, 20]), 1),
                (a([25, 19]), a([20, 20]), 3),
                (a([10, 30, 15]), a([14, 29, 15]), 5),
            ],
            _("`np.where` can price positive and negative residuals differently."),
            {
                lambda y, predicted, cost: mean_cost(predicted, y, cost): _(
                    "A delivery is late when the actual time is more than the prediction."
                ),
                lambda y, p, cost: np.where(y > p, cost * (y - p), y - p).mean(): _(
                    "An early delivery has a negative residual, but its cost is positive."
                ),
            },
        ),
    ]


check = Checker(_exercises)
