from itertools import product

import pytest

from treelib.showing.board import Board
from treelib.showing.matrix import CELLS, Matrix, count_cells
from treelib.showing.style import styled


def test_cells_are_counted_for_the_positive_class():
    truth, prediction = list("aaabbbbbbb"), list("abbaaabbbb")
    assert count_cells(truth, prediction, "a") == {"TP": 1, "FN": 2, "FP": 3, "TN": 4}
    assert count_cells(truth, prediction, "b") == {"TP": 4, "FN": 3, "FP": 2, "TN": 1}


@pytest.mark.parametrize(("transposed", "negative_first"), list(product([False, True], repeat=2)))
@styled
def test_each_cell_lies_under_its_own_headings(transposed, negative_first):
    panel = Board().canvas()
    matrix = Matrix(panel, "ill", "well", transposed=transposed, negative_first=negative_first)
    names = [text for text in panel.texts if text.get_text() in ("ill", "well")]
    meanings = [("ill", "ill"), ("ill", "well"), ("well", "ill"), ("well", "well")]
    for cell, meaning in zip(CELLS, meanings, strict=True):
        column, row = (
            next(n.get_text() for n in names if n.get_position()[axis] == matrix.centre(cell)[axis])
            for axis in (0, 1)
        )
        assert ((column, row) if transposed else (row, column)) == meaning
    assert (matrix.centre("TN") < matrix.centre("TP")) == negative_first
