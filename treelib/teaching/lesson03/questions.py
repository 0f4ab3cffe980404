"""The quiz of "Regression metrics"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("Two predictions have residuals of −1 and 7. What is the RMSE?"),
            "5",
            _("The squares are 1 and 49, their mean is 25, and its root is 5."),
            {
                "3": _("That is the mean residual, in which the signs partly cancel."),
                "4": _("That is the MAE."),
                "25": _("That is the MSE. One step is left: the root."),
            },
        ),
        Question(
            _("You change the times from minutes to seconds. What happens to MSE and R²?"),
            _("MSE grows 3,600 times, and R² stays"),
            _("MSE is in squared units: 60 × 60. R² is a ratio of two MSEs, so the units cancel."),
            {
                _("MSE grows 60 times, and R² stays"): _(
                    "MAE and RMSE grow 60 times. MSE is in squared units."
                ),
                _("MSE grows 3,600 times, and R² falls"): _(
                    "The baseline's MSE grows just as much, so R² does not change."
                ),
                _("MSE grows 60 times, and R² falls"): _(
                    "MSE is in squared units, and the baseline's MSE grows just as much."
                ),
            },
        ),
        Question(
            _("A model has an MAE of 3 and an RMSE of 12. What does that suggest?"),
            _("A few of its errors are very large"),
            _("Squaring gives large errors extra weight, which pulls RMSE away from MAE."),
            {
                _("Its errors are all about the same size"): _(
                    "Then the two would be about equal."
                ),
                _("It usually predicts too high"): _("Neither metric can see the sign."),
            },
        ),
        Question(
            _("On the test rows, a model's R² is −0.4. What does that mean?"),
            _("Its squared error is 1.4 times that of the mean"),
            _("1 − 1.4 = −0.4. Predicting the mean of those rows would have done better."),
            {
                _("There is a bug, since a square is never negative"): _(
                    "Despite its name, R² is one minus a ratio, and that can be negative."
                ),
                _("Its predictions are 40% too low"): _("R² does not say which way a model errs."),
                _("It gets 40% of the rows wrong"): _("R² compares areas. It counts no rows."),
            },
        ),
        Question(
            _("Waits were 1, 2, 3, 4 and 20 minutes. Which one prediction has the least MAE?"),
            "3",
            _("The median. Its MAE is 4.2."),
            {
                "6": _("That is the mean. It has the least RMSE, but its MAE is 5.6."),
                "10.5": _("That is midway between the extremes. Its MAE is 8.3."),
                "1": _("Moving up from 1 brings you closer to four of the five. Its MAE is 5."),
            },
        ),
        Question(
            _("You forecast daily rainfall, and many days are dry. Which metric breaks down?"),
            "MAPE",
            _("It divides by the actual value, which is zero on a dry day."),
            {
                "MAE": _("It only subtracts, so a zero does no harm."),
                "RMSE": _("It only subtracts and squares, so a zero does no harm."),
                "R²": _("It fails only if every day has the same rainfall."),
            },
        ),
        Question(
            _("Predicting the mean has an RMSE of 10. Your model's is 5. What is its R²?"),
            "0.75",
            _("R² compares squares: 1 − 25 / 100."),
            {
                "0.50": _("That compares the RMSEs. Square them first."),
                "0.25": _("That is the share of the squared error that is left."),
            },
        ),
    ]
    return Quiz(questions, seed=3)
