"""The exercises of "What a tree is"."""

from typing import Any

from treelib.computing.messages import _
from treelib.showing.exercise import Checker, Exercise


def decide(income: float, tenure: float) -> str:
    if income <= 4:
        return "decline"
    if tenure <= 2:
        return "review"
    return "approve"


def majority(labels: list[str]) -> str:
    return max(sorted(set(labels)), key=labels.count)


def follow(node: Any, row: dict[str, float]) -> str:
    while isinstance(node, dict):
        goes_left = row[node["feature"]] <= node["cut"]
        node = node["left"] if goes_left else node["right"]
    return node


def _decide_with_strict_cuts(income: float, tenure: float) -> str:
    return "decline" if income < 4 else "review" if tenure < 2 else "approve"


def _follow_one_question(node: Any, row: dict[str, float]) -> Any:
    return node["left" if row[node["feature"]] <= node["cut"] else "right"]


def _exercises() -> list[Exercise]:
    short = {"feature": "age", "cut": 30, "left": "no", "right": "yes"}
    tall = {"feature": "height", "cut": 170, "left": short, "right": "maybe"}
    return [
        Exercise(
            decide,
            [(3, 8), (7, 1), (7, 8), (3, 1), (4, 8), (7, 2)],
            _("Ask about income first. Only those who pass that test are asked about tenure."),
            {_decide_with_strict_cuts: _("A value exactly on the cut answers yes: use `<=`.")},
        ),
        Exercise(
            majority,
            [(["a", "a", "b"],), (["a", "b", "b"],), (["c", "b", "c", "a"],), (["b", "a"],)],
            _("`labels.count(name)` counts one class. Try the classes in sorted order."),
            {
                lambda labels: max(labels): _(
                    "`max(labels)` is the last label in the alphabet, not the commonest."
                ),
                lambda labels: max(labels, key=labels.count): _(
                    "Nearly. On a tie, the class that sorts first must win."
                ),
            },
        ),
        Exercise(
            follow,
            [
                (short, {"age": 25}),
                (short, {"age": 41}),
                (short, {"age": 30}),
                (tall, {"height": 160, "age": 41}),
                (tall, {"height": 180, "age": 25}),
                ("yes", {"age": 25}),
            ],
            _("While `node` is a dictionary, replace it with its left or its right child."),
            {_follow_one_question: _("A child can be another question. Repeat until a leaf.")},
        ),
    ]


check = Checker(_exercises)
