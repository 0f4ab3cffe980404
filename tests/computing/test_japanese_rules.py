"""Rules are assembled from translated pieces, and must read as whole Japanese sentences."""

import pandas as pd
import pytest

from treelib import ClassificationTree, metrics, set_language
from treelib.computing.trees.conditions import Condition


@pytest.fixture(autouse=True)
def in_japanese():
    set_language("ja")
    yield
    set_language("en")


def categories(levels, codes, **options):
    return Condition("x", levels=levels, codes=frozenset(codes), **options)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (Condition("x", high=5, missing=True), "x ≤ 5 または 欠損"),
        (Condition("x", low=1, high=5, missing=True), "x が 1 超 5 以下 または 欠損"),
        (Condition("x"), "x が欠損でない"),
        (categories("ABCD", [0, 1, 2]), "x が A、B または C"),
        (categories("AB", [0], inverted=True, says_new=True), "x が B または 未知のカテゴリ"),
        (categories("ABCDEFGH", [0, 1], inverted=True), "x が「A または B」以外"),
        (categories(["欠損", "赤、青"], [0, 1], missing=True), 'x が "欠損"、"赤、青" または 欠損'),
    ],
)
def test_a_condition_in_japanese(condition, words):
    assert str(condition) == words


def test_rules_in_japanese():
    X = pd.DataFrame({"a": [0, 0, 2, 2], "b": [0, 2, 0, 2]})
    last = ClassificationTree().fit(X, list("nnny")).rules()[-1]
    assert str(last) == "もし a > 1 かつ b > 1 ならば y（1行、純度100%）"
    [only] = ClassificationTree().fit(X, list("nnnn")).rules()
    assert str(only) == "どの行でも n（4行、純度100%）"


def test_the_confusion_matrix_in_japanese():
    matrix = metrics.confusion_matrix([0, 1], [1, 1])
    assert (matrix.index.name, matrix.columns.name) == ("実際", "予測")
