"""The wheel, installed away from the checkout, runs a downloaded lesson."""

import os
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from booktools.pages import ROOT, all_notebooks, language_of, read_notebook

LESSONS = [page for page in all_notebooks() if page.name.startswith("05-")]
BY_PRODUCTS = shutil.ignore_patterns("__pycache__", ".*")


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    # From a copy, because setuptools would reuse whatever an earlier build left behind.
    source = tmp_path_factory.mktemp("source")
    for name in ("treelib", "booktools"):
        shutil.copytree(ROOT / name, source / name, ignore=BY_PRODUCTS)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip("wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def test_the_wheel_holds_all_of_treelib_and_nothing_else(wheel):
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    source = wheel.parents[1]
    files = filter(os.path.isfile, (source / "treelib").rglob("*"))
    assert shipped == {path.relative_to(source).as_posix() for path in files}


@pytest.mark.parametrize("lesson", LESSONS, ids=language_of)
def test_a_downloaded_lesson_runs_on_the_installed_wheel(wheel, lesson, tmp_path):
    packages = tmp_path / "packages"
    pip("install", "--no-deps", "--no-index", "--target", packages, wheel)
    notebook = read_notebook(lesson)
    notebook.cells.append(nbformat.v4.new_code_cell("import treelib\nprint(treelib.__file__)"))
    NotebookClient(notebook).execute(cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(packages)})
    assert notebook.cells[-1].outputs[0].text.startswith(str(packages))
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("application/vnd.jupyter.widget-view+json" in o.get("data", {}) for o in outputs)
