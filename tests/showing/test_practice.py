import numpy as np
import pytest

from treelib.showing.exercise import Checker, Exercise
from treelib.showing.quiz import Question, Quiz


def centre(x: np.ndarray) -> np.ndarray:
    return x - x.mean()


CASES = [(np.array([1.0, 3.0]),), (np.array([0.0, 0.0, 6.0]),)]
EXERCISE = Exercise(centre, CASES, "Subtract.", {lambda x: x - np.median(x): "Not the median."})


def blank(x): ...


def described(x):
    """Nothing yet."""


def in_place(x):
    x -= x.mean()
    return x


@pytest.mark.parametrize("attempt", [blank, described])
def test_an_empty_function_is_not_attempted(attempt):
    assert repr(EXERCISE.mark(attempt)).startswith("Not attempted.")


@pytest.mark.parametrize("attempt", [in_place, lambda x: [v - sum(x) / len(x) for v in x]])
def test_any_right_way_passes_and_spoils_no_case(attempt):
    assert EXERCISE.mark(attempt).status == "right"
    assert CASES[0][0].tolist() == [1, 3]


def test_a_wrong_answer_gets_the_input_the_expected_value_and_a_fitting_hint():
    assert EXERCISE.mark(lambda x: x - np.percentile(x, 50)).lines == [
        "Input: `centre(np.array([0.0, 0.0, 6.0]))`",
        "Expected: `[-2.0, -2.0, 4.0]`",
        "Your function gave: `[0.0, 0.0, 6.0]`",
        "Hint: Not the median.",
    ]


@pytest.mark.parametrize(
    ("attempt", "told"),
    [
        (lambda x: x[9], "IndexError"),
        (lambda x: print(x), "`return` missing"),
        (lambda x: 0, "Hint: Subtract."),
        (lambda x: x * np.nan, "nan"),
        (lambda x: (x - x.mean())[:1], "[-1.0]"),
    ],
)
def test_a_broken_attempt_is_reported_not_raised(attempt, told):
    verdict = EXERCISE.mark(attempt)
    assert verdict.status == "wrong" and told in repr(verdict)


def test_what_the_reader_returns_stays_text():
    assert "<img" not in EXERCISE.mark(lambda x: "<img src=x>")._repr_html_()


def test_the_solution_is_shown_without_annotations():
    assert EXERCISE.source == "def centre(x):\n    return x - x.mean()"


@pytest.mark.parametrize("given", [blank, 3.0])
def test_check_names_the_functions_that_it_knows(given):
    with pytest.raises(ValueError, match="centre"):
        Checker(lambda: [EXERCISE])(given)


def test_a_quiz_spreads_its_right_answers_and_explains_every_one():
    question = Question("1 < 2?", "yes", "It is.", {"no": "It is less.", "maybe": "It is sure."})
    quiz = Quiz([question] * 6, seed=1)
    assert sorted(quiz.places) == [0, 0, 1, 1, 2, 2]
    html = quiz._repr_html_()
    assert html.count('<p class="tl-why') == 18 and "1 &lt; 2?" in html
