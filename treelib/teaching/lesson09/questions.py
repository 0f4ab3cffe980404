"""The quiz of "Bagging and random forests"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("A forest has 300 trees. About how many of them never saw row 17?"),
            "110",
            _("Each bootstrap sample leaves a given row out about 37% of the time."),
            {
                "0": _("Each sample is as long as the table, but repeats crowd other rows out."),
                "150": _("The chance of being left out is about 37%, not a half."),
                "190": _("That is about how many did see it."),
            },
        ),
        Question(
            _("Which model gains most from bagging?"),
            _("A deep tree that changes with every sample"),
            _("Its error is mostly variance, and averaging lowers variance."),
            {
                _("A tiny tree that always misses in the same way"): _(
                    "That is bias. The average of the same miss is the same miss."
                ),
                _("A model that always predicts the mean"): _(
                    "It hardly varies, so there is nothing to average away."
                ),
            },
        ),
        Question(
            _("What does a random forest do that bagging does not?"),
            _("It draws a few features to try at each split"),
            _("So the trees cannot all lean on the same strong feature."),
            {
                _("It draws a few features once for each whole tree"): _(
                    "The draw is made afresh at every split, so one tree can use them all."
                ),
                _("It grows each tree on a bootstrap sample"): _("Both do that."),
                _("It prunes every tree"): _("Both usually leave their trees fully grown."),
            },
        ),
        Question(
            _("You go from 200 trees to 2,000. What should you expect?"),
            _("Much the same error, and a longer wait"),
            _("The average had nearly settled. More trees only steady it."),
            {
                _("A higher error, as the forest overfits"): _(
                    "New trees do not chase the errors of the old ones. The average just settles."
                ),
                _("About a tenth of the error that you had before"): _(
                    "The part of the error that the trees share stays, however many there are."
                ),
            },
        ),
        Question(
            _("A forest scores 100% on its training rows and 85% out of bag. On new rows, expect:"),
            _("About 85%"),
            _("Out-of-bag predictions come from trees that never saw the row, like a new one."),
            {
                _("About 100%"): _("Most trees have memorised each training row."),
                _("About 92%"): _("The training score says nothing here. Do not average it in."),
            },
        ),
        Question(
            _("A randomly assigned customer number has a high impurity importance. Why?"),
            _("Its many values offer many lucky cuts"),
            _("With enough cuts to try, one fits the training rows by chance."),
            {
                _("Its values are larger than those of other columns"): _(
                    "A tree uses only the order of the values, never their size."
                ),
                _("It helps to predict new rows"): _(
                    "Impurity importance never looks at new rows. Shuffle validation rows to check."
                ),
            },
        ),
        Question(
            _("Shuffling the floor area in m² barely hurts a forest. What can you conclude?"),
            _("This forest does not lean much on that column"),
            _("That is all that permutation importance measures."),
            {
                _("Floor area has no effect on the target"): _(
                    "Another column, such as the area in square feet, may carry the same news."
                ),
                _("The column has too few values for a tree to cut it"): _(
                    "Even a yes-or-no column can have a high permutation importance."
                ),
            },
        ),
    ]
    return Quiz(questions, seed=9)
