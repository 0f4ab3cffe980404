"""The quiz of "Classification trees and impurity"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("A node holds 8 Adelies and 2 Gentoos. What is its Gini index?"),
            "0.32",
            _("1 − (0.8² + 0.2²) = 1 − 0.68."),
            {
                "0.20": _("That is its misclassification rate."),
                "0.68": _("That is the chance that two picks match. Take it from 1."),
                "0.72": _("That is its entropy, in bits."),
            },
        ),
        Question(
            _("A node holds four classes in equal shares. What is its entropy, in bits?"),
            "2",
            _("Two questions narrow four classes to one. Entropy can be more than 1."),
            {
                "1": _("That is the most for two classes. Four take more questions."),
                "0.75": _("That is its Gini index, and its misclassification rate."),
                "4": _("Each question halves the classes, so you need fewer than one a class."),
            },
        ),
        Question(
            _(
                "A node of 100 rows has a Gini index of 0.48. A split makes a pure child of "
                "20 rows, and a child of 80 rows with a Gini index of 0.50. What is the gain?"
            ),
            "0.08",
            _("0.48 − (0.2 × 0 + 0.8 × 0.50). One child can be more mixed than its parent."),
            {
                "0.23": _("You took the plain mean of the children. Weight them by their rows."),
                "0.40": _("That is the impurity that remains. The gain is the drop."),
                "−0.02": _("You added the children. Weight each by its share of the rows."),
            },
        ),
        Question(
            _("Why are trees grown on Gini or entropy, and not on the misclassification rate?"),
            _("They reward any change in the class shares"),
            _("They are strictly concave, so every chord passes below the curve."),
            {
                _("They have derivatives for the search to follow"): _(
                    "The search tries every cut. It takes no derivatives."
                ),
                _("They can handle more than two classes"): _("All three can."),
                _("They look several cuts ahead"): _("The search is greedy with all three."),
            },
        ),
        Question(
            _("A node of (90, 30) splits into (60, 20) and (30, 10). Which measures see a gain?"),
            _("None of the three"),
            _("Both children are 25% second class, like the parent. The split tells us nothing."),
            {
                _("Gini and entropy"): _("They need the shares to change. Work out the shares."),
                _("All three of them"): _("Impurity depends on shares. Smaller is not purer."),
                _("Only misclassification"): _("There are 30 mistakes before, and 20 + 10 after."),
            },
        ),
        Question(
            _("A leaf holds one training row, a Gentoo. What does `predict_proba` give Gentoo?"),
            _("Exactly 1"),
            _("It is the leaf's share, however few rows lie behind it. One row is weak evidence."),
            {
                _("Gentoo's share of all the training rows"): _(
                    "Only the rows in this leaf count."
                ),
                _("A little less than 1"): _("The tree makes no allowance for a small leaf."),
                _("It depends on the distance to the cut"): _(
                    "Every point in a leaf gets the same probabilities."
                ),
            },
        ),
        Question(
            _(
                "One tree's leaves have a Gini index of 0.3. Another's have an entropy of 0.6. "
                "How do you pick the better tree?"
            ),
            _("Count their mistakes on validation rows"),
            _("The scales differ. Compare the trees with one metric, on rows they have not seen."),
            {
                _("Take the one whose number is the lower"): _(
                    "The same node has a higher entropy than Gini index, unless it is pure."
                ),
                _("Work out the Gini index of both trees' leaves"): _(
                    "That matches the scales, but it scores the training rows. Any tree can "
                    "make those purer by growing."
                ),
            },
        ),
    ]
    return Quiz(questions, seed=6)
