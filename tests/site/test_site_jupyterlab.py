"""A lesson in a real JupyterLab, with a live kernel."""

import pytest
from playwright.sync_api import expect

from booktools.lab import running_in_lab
from booktools.pages import all_notebooks, language_of, read_notebook
from treelib.teaching import lesson04

LESSONS = [page for page in all_notebooks() if page.name.startswith("04-")]
expect.set_options(timeout=30_000)


def answer(page, source):
    """Type over the first exercise, as a reader would, and run it."""
    cell = page.locator(".jp-CodeCell", has=page.locator(".tl-verdict")).first
    cell.locator(".cm-content").fill(source)
    page.keyboard.press("Control+Enter")
    return page.locator(".tl-verdict").first


@pytest.mark.parametrize("lesson", LESSONS, ids=language_of)
def test_figures_exercises_and_quiz_work_live(browser, lesson):
    notebook = read_notebook(lesson)
    exercises = lesson04.check.exercises
    with running_in_lab(browser, notebook) as page:
        expect(page.locator(".tl-verdict[data-status=untouched]")).to_have_count(len(exercises))
        expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)

        play = page.locator(".widget-play")
        explorer = page.locator(".tl-live", has_not=play, has=page.locator(".noUi-handle")).first
        readout = explorer.locator(".tl-readout").text_content()
        drawing = explorer.locator(".tl-panels").inner_html()
        explorer.locator(".noUi-handle").first.press("Home")
        expect(explorer.locator(".tl-readout")).not_to_have_text(readout)
        assert explorer.locator(".tl-panels").inner_html() != drawing

        output = page.locator(".jp-OutputArea", has=play).first
        expect(output.locator(".tl-panels, img")).to_have_count(1)  # Not shown twice.
        drawing = output.locator(".tl-panels").inner_html()
        output.locator(".widget-play button").first.click()
        page.wait_for_function(
            "([output, drawing]) => output.querySelector('.tl-panels').innerHTML !== drawing",
            arg=[output.element_handle(), drawing],
        )

        name, exercise = next(iter(exercises.items()))
        check = f"\n\nlesson.check({name})"
        wrong = f"def {name}(*arguments):\n    return 0"
        expect(answer(page, wrong + check)).to_have_attribute("data-status", "wrong")
        expect(answer(page, exercise.source + check)).to_have_attribute("data-status", "right")

        question = page.locator(".tl-question").first
        question.locator("input").first.check()
        expect(question.locator(".tl-why").first).to_be_visible()
