"""The quiz of "Thresholds, ROC and PR curves"."""

from treelib.computing.messages import _
from treelib.showing.quiz import Question, Quiz


def quiz() -> Quiz:
    """The lesson's questions."""
    questions = [
        Question(
            _("You raise a spam filter's threshold. Which of these is certain?"),
            _("Recall does not rise"),
            _("No new message is flagged, so no new spam is caught."),
            {
                _("Precision does not fall"): _(
                    "It usually rises. But if the messages that you stop flagging are all spam, "
                    "it can fall."
                ),
                _("The AUC goes up"): _("AUC covers every threshold, so choosing one leaves it."),
                _("More real mail is flagged"): _("A higher threshold flags less, never more."),
            },
        ),
        Question(
            _("Two ill people score 80 and 40. Two healthy ones score 60 and 20. What is the AUC?"),
            "0.75",
            _("Of the four ill-and-healthy pairs, only 40 against 60 is the wrong way round."),
            {
                "0.50": _("That is the accuracy at a threshold of 50. AUC needs no threshold."),
                "0.25": _("That is the share of pairs ranked wrongly."),
                "0.83": _("That is the average precision: the mean of 1/1 and 2/3."),
            },
        ),
        Question(
            _("A fraud model has an AUC of 0.9. What does that tell you?"),
            _("A fraud outscores an honest payment in 90% of pairs"),
            _("AUC measures the ranking, and nothing else."),
            {
                _("90% of the payments that it flags turn out to be fraud"): _(
                    "That is precision. If fraud is rare, it can be tiny at this AUC."
                ),
                _("It catches 90% of all the fraud"): _(
                    "That is recall, which depends on the threshold."
                ),
                _("It labels 90% of all the payments rightly"): _(
                    "That is accuracy, which depends on the threshold."
                ),
            },
        ),
        Question(
            _("On a large test set, your model has an AUC of 0.1. What should you check first?"),
            _("Whether the scores or labels are reversed"),
            _("The ranking is very good, but backwards. Reversed, it has an AUC of 0.9."),
            {
                _("Whether the threshold is too high"): _("No threshold changes the AUC."),
                _("Whether the model is only guessing"): _("Guessing gives about 0.5."),
                _("The arithmetic, since AUC is never under 0.5"): _("AUC runs from 0 to 1."),
            },
        ),
        Question(
            _(
                "A test moves from a clinic, where 30% are ill, to a town where 1% are. The ill "
                "and the healthy score as they did before. At the same threshold, what falls?"
            ),
            _("Precision"),
            _("There are far more healthy people to raise false alarms for each ill one."),
            {
                _("Recall"): _("Recall looks only at the ill, who score as before."),
                _("The false positive rate"): _(
                    "It looks only at the healthy, who score as before."
                ),
                _("AUC"): _("An ill person is as likely as before to outscore a healthy one."),
            },
        ),
        Question(
            _("2% of parts are faulty. A model has an average precision of 0.3. How good is it?"),
            _("Far better than guessing"),
            _("Guessing has an average precision near the prevalence, which is 0.02."),
            {
                _("Worse than guessing"): _("0.5 is the mark for AUC, not for average precision."),
                _("About as good as guessing"): _("Of parts flagged at random, 2% are faulty."),
            },
        ),
        Question(
            _(
                "A model gives trustworthy probabilities. A miss costs 4 and a false alarm costs "
                "1. From what probability should you flag a case?"
            ),
            "0.20",
            _("1 / (1 + 4). There, passing costs 0.2 × 4 and flagging costs 0.8 × 1: the same."),
            {
                "0.25": _("Divide by the sum of both costs, not by the cost of a miss."),
                "0.50": _("That is right only when both mistakes cost the same."),
                "0.80": _("A costly miss calls for a lower threshold, not a higher one."),
            },
        ),
    ]
    return Quiz(questions, seed=2)
