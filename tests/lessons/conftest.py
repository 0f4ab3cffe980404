"""Runs a lesson's cells in this process, so that tests can hold its prose to its numbers."""

import ast
import contextlib
import io
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

CHAPTERS = Path(__file__).parents[2] / "chapters"
NUMBERS = sorted(path.name[:2] for path in CHAPTERS.glob("[0-9][0-9]-*.ipynb"))


class Page:
    """An executed notebook. Variables are attributes; ``shown`` and ``printed`` go by cell id."""

    def __init__(self, path):
        cells = nbformat.read(path, 4).cells
        self.name = path.stem
        self.variables, self.shown, self.printed = {"display": lambda *objects: None}, {}, {}
        prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
        self.prose = " ".join(prose.split())
        for cell in cells:
            if cell.cell_type == "code":
                with contextlib.redirect_stdout(io.StringIO()) as stream:
                    self.shown[cell.id] = self._run(cell.source)
                self.printed[cell.id] = stream.getvalue().strip()

    def _run(self, source):
        code = ast.parse(source)
        last = code.body.pop() if isinstance(code.body[-1], ast.Expr) else None
        exec(compile(code, self.name, "exec"), self.variables)
        return last and eval(compile(ast.Expression(last.value), self.name, "eval"), self.variables)

    def __getattr__(self, name):
        try:
            return self.variables[name]
        except KeyError:
            raise AttributeError(name) from None

    def says(self, phrase):
        """Assert that the prose holds this phrase, and not as part of a longer number."""
        __tracebackhide__ = True
        whole = rf"(?<!\d)(?<!\d[.,]){re.escape(phrase)}(?![.,]?\d)"
        assert re.search(whole, self.prose), f"{self.name} does not say {phrase!r}"


@cache
def _page(number):
    (path,) = CHAPTERS.glob(f"{number}-*.ipynb")
    return Page(path)


@pytest.fixture(scope="module")
def page(request):
    """The lesson that a test module is named for: test_lesson04.py gets lesson 04."""
    return _page(re.search(r"lesson(\d\d)", request.path.name)[1])


@pytest.fixture(params=NUMBERS)
def every_page(request):
    return _page(request.param)


@pytest.fixture
def all_lessons():
    return [_page(number) for number in NUMBERS]
