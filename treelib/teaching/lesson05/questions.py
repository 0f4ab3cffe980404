"""The quiz of "Regression trees"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("A leaf holds rents of 50, 60 and 100. What does it predict?"),
            "70",
            _("The mean, 210 / 3, has the least squared error: 1,400."),
            {
                "60": _("That is the median. Its squared error is 1,700; the mean's is 1,400."),
                "75": _("That is midway between the extremes. Its squared error is 1,475."),
                "100": _("The largest value has a squared error of 4,100."),
            },
        ),
        Question(
            _("A feature takes the values 1, 3, 3, 8 and 10. How many cuts are worth trying?"),
            "3",
            _("One in each gap between different values: at 2, 5.5 and 9."),
            {
                "4": _("No cut can part the two 3s."),
                "5": _("Cuts go in the gaps between the values, not on each row."),
                "9": _("Two cuts in the same gap part the rows in the same way."),
            },
        ),
        Question(
            _("Why is the way a tree grows called greedy?"),
            _("It takes the best cut now, without looking ahead"),
            _("So it can miss a better tree that starts with a worse cut."),
            {
                _("It goes on cutting until every feature has been used"): _(
                    "A feature can be used many times, or never."
                ),
                _("It compares all possible trees and keeps the best"): _(
                    "That is the full search, which is out of reach."
                ),
            },
        ),
        Question(
            _("You cut a leaf in two. What can happen to the squared error on the training rows?"),
            _("It falls or stays the same"),
            _("Each side could keep the old mean, and its own mean is at least as good."),
            {
                _("It always falls by some amount"): _(
                    "If both sides have the same mean, nothing changes."
                ),
                _("It rises if the cut is poor"): _(
                    "On new rows it can rise. On the training rows it cannot."
                ),
            },
        ),
        Question(
            _(
                "A tree learned rent from distance alone, on flats 1 to 20 minutes from the "
                "station. What does it predict for a flat 60 minutes away?"
            ),
            _("The same as at 20 minutes"),
            _("Every cut lies below 20, so both flats answer every question alike."),
            {
                _("Far less than at 20 minutes"): _(
                    "A line would carry the trend on. A tree has no slope to carry on."
                ),
                _("The mean of all the rents"): _(
                    "The flat still reaches one leaf, and gets that leaf's mean."
                ),
            },
        ),
        Question(
            _("A tree has 6 leaves. At most how many different rents can it predict?"),
            "6",
            _("One for each leaf."),
            {
                "5": _("That is the number of cuts."),
                "64": _("That would be a full tree 6 questions deep, which has 64 leaves."),
            },
        ),
    ]
    return Quiz(questions, seed=5)
