"""The quiz of "Case study: spam"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("Spam is the positive class. A job offer lands in the spam folder. What is it?"),
            _("A false positive"),
            _("It was called spam, wrongly. It lowers precision and specificity."),
            {
                _("A false negative"): _("That is spam that reaches the inbox."),
                _("A true negative"): _("That is real mail that reaches the inbox."),
            },
        ),
        Question(
            _("Why grow the tree on entropy, when the error rate is what we care about?"),
            _("A useful cut may leave the errors unchanged"),
            _("Entropy rewards a purer child even if no prediction changes yet."),
            {
                _("Entropy takes the costs of mistakes into account"): _(
                    "It treats both classes alike. Costs came in with the threshold."
                ),
                _("Entropy cannot overfit"): _("The full tree overfits. That is why we prune it."),
            },
        ),
        Question(
            _(
                "Losing a real message costs as much as 4 spams let through. Your scores are "
                "true chances of spam. Where should the threshold be?"
            ),
            "0.8",
            _("At 0.8, flagging costs 4 × 0.2 on average and passing costs 0.8: a tie."),
            {
                "0.2": _("That would suit a missed spam being the dearer mistake."),
                "0.5": _("That treats the two mistakes as equally bad."),
                "0.75": _("There, flagging costs 4 × 0.25 = 1 and passing only 0.75."),
            },
        ),
        Question(
            _("Which scores should you use to choose a forest's threshold?"),
            _("Out-of-fold scores"),
            _("They behave like scores on new mail, and leave the test rows untouched."),
            {
                _("Its scores on its own training rows"): _(
                    "It has all but memorised those rows, so almost any threshold looks perfect."
                ),
                _("Test scores"): _("Then the test result would flatter the threshold."),
            },
        ),
        Question(
            _(
                "Your test error is 4.6%, with an SE of 0.5 points. A paper reports 4.9% on other "
                "test rows. What can you say?"
            ),
            _("The gap could be luck"),
            _("The gap is less than one standard error. Another split could reverse it."),
            {
                _("Your model is better"): _("The luck of the split is larger than 0.3 points."),
                _("The two models are equally good"): _(
                    "They may be. But failing to see a gap does not prove that there is none."
                ),
            },
        ),
        Question(
            _("You test on four times as many messages. What happens to the standard error?"),
            _("It halves"),
            _("N is under a square root, and √4 = 2."),
            {
                _("It falls to a quarter"): _("That would take 16 times as many."),
                _("It stays the same"): _("The error rate stays about the same. Its SE shrinks."),
            },
        ),
        Question(
            _("The tree trusts the word “george”. Why will the test not reveal that as a problem?"),
            _("The test rows come from the same inbox"),
            _("A test speaks only for data like its own. In your inbox the word means little."),
            {
                _("The test set is too small to hold that word"): _(
                    "The word is in about a quarter of the real mail."
                ),
                _("Pruning removes such words"): _(
                    "Pruning keeps whatever helps on held-out folds, and this word does."
                ),
            },
        ),
    ]
    return Quiz(questions, seed=11)
