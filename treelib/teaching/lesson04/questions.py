"""The quiz of "What a tree is"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("A tree has 4 nodes that ask a question. How many leaves has it?"),
            "5",
            _("It starts as one leaf, and each cut turns one leaf into two."),
            {
                "4": _("That counts the cuts. Even with no cut there is one leaf."),
                "8": _("Each question has two children, but some children are questions too."),
                "16": _("That takes 15 questions: a cut splits one rectangle, not all of them."),
            },
        ),
        Question(
            _("A leaf holds 7 approved and 3 declined applicants. What does it predict?"),
            _("Approve, for everyone who reaches it"),
            _("A leaf has one answer: the commonest class among its training rows."),
            {
                _("Approve or decline at random, 7 to 3"): _(
                    "A tree draws no lots. The same row always gets the same answer."
                ),
                _("The decision of the closest applicant in it"): _(
                    "Where a row lies inside the rectangle makes no difference."
                ),
            },
        ),
        Question(
            _("The root asks “income ≤ 5?”. An applicant's income is exactly 5. Where do they go?"),
            _("Left, the yes branch"),
            _("5 ≤ 5 is true, and yes goes left."),
            {
                _("Right, the no branch"): _("The test is ≤, so the cut itself belongs to yes."),
                _("Down both branches"): _("Each row follows one path to one leaf."),
            },
        ),
        Question(
            _("Which of these could be one question in our trees?"),
            _("tenure ≤ 2.5"),
            _("A question compares one feature with one number."),
            {
                _("income + tenure ≤ 8"): _("That mixes two features: its line would be slanted."),
                _("decision = approve"): _(
                    "That is the target. For a new applicant we do not know it yet."
                ),
            },
        ),
        Question(
            _("Which part of the loan tree did we choose, rather than learn from the data?"),
            _("That it has three leaves"),
            _("We set `max_leaf_nodes=3`. All the rest came from `fit`."),
            {
                _("That it asks about income first"): _("`fit` tried both features and chose."),
                _("That the income cut is near 5"): _("`fit` found that number in the table."),
            },
        ),
        Question(
            _("A tree learns from a bank's past decisions. What do its rules tell you?"),
            _("How the bank tended to decide"),
            _("A tree copies the pattern in its target, along with any unfairness in it."),
            {
                _("Who will pay the loan back"): _("The table holds decisions, not repayments."),
                _("How the bank ought to decide"): _(
                    "A rule can be easy to read and still be a bad rule."
                ),
            },
        ),
    ]
    return Quiz(questions, seed=4)
