"""The drawn ROC and PR curves are the curves that the metrics summarise."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from treelib import metrics
from treelib.showing import curves
from treelib.showing.board import Board
from treelib.showing.style import styled


def area_under(line):
    x, y = line.get_xydata().T
    return np.diff(x) @ (y[1:] + y[:-1]) / 2


@pytest.mark.parametrize("seed", range(5))
@styled
def test_the_drawn_areas_are_auc_and_average_precision(seed):
    rng = np.random.default_rng(seed)
    truth = np.r_[0, 1, rng.integers(0, 2, 30)]
    score = truth + rng.integers(0, 5, 32)  # many ties
    board = Board()
    roc = curves.draw_roc(curves.roc_panel(board), metrics.roc_curve(truth, score), fill=True)
    pr = curves.draw_pr(curves.pr_panel(board), metrics.pr_curve(truth, score), fill=True)
    assert area_under(roc) == pytest.approx(roc_auc_score(truth, score))
    assert area_under(pr) == pytest.approx(average_precision_score(truth, score))


@pytest.mark.parametrize(
    ("threshold", "on_roc", "on_pr"),
    [(1.0, [[0, 0]], []), (0.9, [[0, 0.5]], [[0.5, 1]]), (0.5, [[1, 0.5]], [[0.5, 0.5]])],
)
@styled
def test_a_threshold_is_marked_where_it_lands(threshold, on_roc, on_pr):
    truth, score = [1, 0, 1], [0.9, 0.6, 0.2]
    for curve, expected in [(metrics.roc_curve, on_roc), (metrics.pr_curve, on_pr)]:
        panel = curves.pr_panel(Board())
        curves.mark_threshold(panel, curve(truth, score), threshold)
        assert [line.get_xydata()[0].tolist() for line in panel.lines] == expected
