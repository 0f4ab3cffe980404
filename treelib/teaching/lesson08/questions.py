"""The quiz of "Strengths and weaknesses"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("A customer asks why her loan was refused. Which is a local explanation?"),
            _("The rule of the leaf that she reached"),
            _("It holds just the conditions that decided her case."),
            {
                _("A drawing of the whole tree"): _("That is global: it covers every applicant."),
                _("The tree's accuracy on people it has not seen"): _(
                    "That says how often the tree is right, not why it refused her."
                ),
            },
        ),
        Question(
            _("You replace income with its logarithm and grow the tree again. What can change?"),
            _("The answer for a new row near a cut"),
            _("A cut stays in its gap, but the middle of the gap is now at another income."),
            {
                _("Which training rows share a leaf"): _(
                    "The order of the rows is the same, so the same groups can be made."
                ),
                _("Which feature is asked about at the root"): _(
                    "Every cut has the same gain as before, so the same one wins."
                ),
                _("Nothing at all"): _("The training rows keep their leaves, but the cuts move."),
            },
        ),
        Question(
            _("Which of these is an interaction?"),
            _("A garden adds more to the rent in town than outside it"),
            _("The effect of one feature, the garden, depends on another, the place."),
            {
                _("Flats in town are less likely to have a garden than others"): _(
                    "That links two features to each other. It says nothing of their effects."
                ),
                _("A garden adds 10 to the rent, and being in town adds 30"): _(
                    "Each effect is the same whatever the other feature is. They simply add up."
                ),
            },
        ),
        Question(
            _("You add a few rows, and the root switches to another feature. What is likely?"),
            _("The two cuts had nearly equal gains"),
            _("A few rows move a gain only a little, so the race was probably close."),
            {
                _("The old root's feature was only noise"): _(
                    "It may be almost as good as the new one, and be used just below it."
                ),
                _("The new rows have wrong labels"): _(
                    "Ordinary rows are enough to tip a close race."
                ),
            },
        ),
        Question(
            _("Which boundary takes a tree the most leaves?"),
            "`x1 > x2`",
            _("It is diagonal, and each cut can use only one feature."),
            {
                "`x1 > 3 and x2 > 7`": _("Two cuts and three leaves draw it exactly."),
                "`x1**3 > 20`": _("It uses one feature, so one cut is enough."),
                "`2 < x1 < 6`": _("Two cuts on x1 make three leaves."),
            },
        ),
        Question(
            _("Five optional extras each add to a car's price. How many leaves fit it exactly?"),
            "32",
            _("Each extra doubles the leaves: 2 × 2 × 2 × 2 × 2."),
            {
                "6": _("Five cuts make six leaves, but every branch must ask all five questions."),
                "10": _("Each extra multiplies the leaves by two. It does not add two."),
                "25": _("That is 5². The count is 2⁵."),
            },
        ),
        Question(
            _("A tree's staircase misses a smooth curve. You allow far more leaves. What happens?"),
            _("The steps begin to follow the noise"),
            _("Narrow steps hold few rows, so their means are unreliable."),
            {
                _("The steps tilt to follow the slope"): _("A leaf always predicts one number."),
                _("The distance from the curve falls to zero"): _(
                    "Only the training error keeps falling. The distance rises again."
                ),
            },
        ),
    ]
    return Quiz(questions, seed=8)
