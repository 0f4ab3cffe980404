"""The settings of the drill's questions. Every wording is a whole sentence, for translation."""

from typing import NamedTuple

from treelib.computing.messages import _


class Group(NamedTuple):
    """A denominator: a sentence that names it, and ways to ask how many in it were judged rightly.

    The first wording is the plainest.
    """

    named: str
    wordings: tuple[str, ...]


class Story(NamedTuple):
    """A setting and its two classes. ``actual`` and ``predicted`` have a group for each class."""

    setting: str
    classes: tuple[str, str]
    everything: Group
    actual: tuple[Group, Group]
    predicted: tuple[Group, Group]

    def group(self, metric: str, positive: int) -> Group:
        """The denominator of a metric, when ``classes[positive]`` is the positive class."""
        return {
            "accuracy": self.everything,
            "precision": self.predicted[positive],
            "recall": self.actual[positive],
            "specificity": self.actual[1 - positive],
        }[metric]


def _group(named: str, *wordings: str) -> Group:
    return Group(named, wordings)


def _factory() -> Story:
    everything = _group(
        _("The denominator is all the parts."),
        _("Of all the parts, what share did the camera judge rightly?"),
        _("Pick a part at random. How likely is it to have gone to the right bin?"),
    )
    faulty = _group(
        _("The denominator is the faulty parts."),
        _("Of the faulty parts, what share did the camera reject?"),
        _("A part has a fault. How likely is the camera to stop it?"),
        _("Rejected parts make up what share of the faulty ones?"),
    )
    good = _group(
        _("The denominator is the good parts."),
        _("Of the good parts, what share did the camera pass?"),
        _("How often does a part with nothing wrong get through?"),
    )
    rejected = _group(
        _("The denominator is the rejected parts."),
        _("Of the rejected parts, what share were faulty?"),
        _("You take a part from the reject bin. How likely is it to have a fault?"),
        _("Faulty parts make up what share of the rejected ones?"),
    )
    passed = _group(
        _("The denominator is the passed parts."),
        _("Of the passed parts, what share were good?"),
        _("A customer gets a part that the camera passed. How likely is it to be good?"),
    )
    setting = _("A camera rejects the parts that it thinks are faulty, and passes the rest.")
    return Story(setting, (_("faulty"), _("good")), everything, (faulty, good), (rejected, passed))


def _clinic() -> Story:
    everything = _group(
        _("The denominator is everyone who was tested."),
        _("Of everyone tested, what share got the right result?"),
        _("How often does the test agree with the truth, over ill and healthy people together?"),
    )
    ill = _group(
        _("The denominator is the people who are ill."),
        _("Of the ill people, what share did the test call ill?"),
        _("How likely is the test to find the illness in someone who has it?"),
        _("The test says “ill” for what share of those who really are?"),
    )
    healthy = _group(
        _("The denominator is the people who are healthy."),
        _("Of the healthy people, what share did the test call healthy?"),
        _("You do not have the illness. How likely is the test to say so?"),
    )
    flagged = _group(
        _("The denominator is the people whom the test called ill."),
        _("Of the people whom the test called ill, what share were ill?"),
        _("Your result says “ill”. How likely is it that you have the illness?"),
        _("How often is the illness really there when the test reports it?"),
    )
    cleared = _group(
        _("The denominator is the people whom the test called healthy."),
        _("Of the people whom the test called healthy, what share were healthy?"),
        _("The test finds nothing wrong with you. How likely is it to be right?"),
    )
    setting = _("A quick test tells each patient whether they have an illness.")
    return Story(setting, (_("ill"), _("healthy")), everything, (ill, healthy), (flagged, cleared))


def _mail() -> Story:
    everything = _group(
        _("The denominator is all the messages."),
        _("Of all the messages, what share went to the right place?"),
        _("A message of any kind arrives. How likely is the filter to sort it correctly?"),
    )
    spam = _group(
        _("The denominator is the messages that really are spam."),
        _("Of the spam, what share went to the junk folder?"),
        _("How much of the spam does the filter keep out of the inbox?"),
        _("A spammer sends a message. How likely is it to end up in the junk folder?"),
    )
    real = _group(
        _("The denominator is the real mail."),
        _("Of the real mail, what share reached the inbox?"),
        _("A message that is not spam is on its way. How likely is it to get past the filter?"),
    )
    junked = _group(
        _("The denominator is the messages in the junk folder."),
        _("Of the messages in the junk folder, what share are spam?"),
        _("How much of the junk folder deserves to be there?"),
        _("Spam accounts for what share of the messages that the filter stopped?"),
    )
    inbox = _group(
        _("The denominator is the messages in the inbox."),
        _("Of the messages in the inbox, what share are real mail?"),
        _("You open a message in your inbox. How likely is it to be real mail?"),
    )
    setting = _(
        "A filter sends what it thinks is spam to the junk folder, and the rest to the inbox."
    )
    return Story(setting, (_("spam"), _("real mail")), everything, (spam, real), (junked, inbox))


def _bank() -> Story:
    everything = _group(
        _("The denominator is all the payments."),
        _("Of all the payments, what share did the bank handle rightly?"),
        _("What share of the bank's decisions, to block or to allow, were correct?"),
    )
    fraud = _group(
        _("The denominator is the payments that really were fraud."),
        _("Of the frauds, what share did the bank block?"),
        _("A fraudster tries to pay. How likely is the payment to be blocked?"),
        _("The bank's blocks stopped what share of the attempts at fraud?"),
    )
    honest = _group(
        _("The denominator is the honest payments."),
        _("Of the honest payments, what share did the bank allow?"),
        _("How often does a payment go through when there is no fraud in it?"),
    )
    blocked = _group(
        _("The denominator is the blocked payments."),
        _("Of the blocked payments, what share were fraud?"),
        _("A clerk looks into every blocked payment. How often does she find fraud?"),
        _("Fraud was behind what share of the bank's blocks?"),
    )
    allowed = _group(
        _("The denominator is the payments that were allowed."),
        _("Of the payments that the bank allowed, what share were honest?"),
        _("A payment has just gone through. How likely is it to be honest?"),
    )
    setting = _("A bank blocks the card payments that it thinks are fraud, and allows the rest.")
    return Story(
        setting, (_("fraud"), _("honest")), everything, (fraud, honest), (blocked, allowed)
    )


def _weather() -> Story:
    everything = _group(
        _("The denominator is all the days."),
        _("Of all the days, what share had the right forecast?"),
        _("Rain or shine, how often did the forecast come true?"),
    )
    wet = _group(
        _("The denominator is the days that really were wet."),
        _("Of the wet days, what share were forecast to be wet?"),
        _("The day turned out wet. How likely is it that the app had warned you?"),
        _("How often had the app forecast rain when rain came?"),
    )
    dry = _group(
        _("The denominator is the days that really were dry."),
        _("Of the dry days, what share were forecast to be dry?"),
        _("The day turned out dry. How likely is it that the app had said so?"),
    )
    said_wet = _group(
        _("The denominator is the days that were forecast to be wet."),
        _("Of the days forecast to be wet, what share were wet?"),
        _("You take an umbrella whenever the app forecasts rain. How often do you then need it?"),
        _("How often did rain come when the app had forecast it?"),
    )
    said_dry = _group(
        _("The denominator is the days that were forecast to be dry."),
        _("Of the days forecast to be dry, what share were dry?"),
        _("The app promises a dry day. How likely is it to keep its promise?"),
    )
    setting = _("Each morning an app forecasts a wet day or a dry one.")
    return Story(setting, (_("wet"), _("dry")), everything, (wet, dry), (said_wet, said_dry))


def stories() -> list[Story]:
    """Every setting, in the language of the moment."""
    return [_factory(), _clinic(), _mail(), _bank(), _weather()]


def by_name(metric: str) -> tuple[str, ...]:
    """Ways to ask for a metric by one of its names."""
    return {
        "accuracy": (_("What is the accuracy?"),),
        "precision": (_("What is the precision?"),),
        "recall": (
            _("What is the recall?"),
            _("What is the sensitivity?"),
            _("What is the true positive rate?"),
        ),
        "specificity": (_("What is the specificity?"),),
    }[metric]
