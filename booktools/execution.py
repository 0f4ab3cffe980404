"""Run notebooks for the site, in parallel, and remember their outputs.

A stored run is reused until the notebook's code changes, or a treelib file that it used, or the
version of a library that draws or computes. Editing prose runs nothing.
"""

import hashlib
import json
import os
import sys
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from booktools.pages import BUILD, ROOT, address_of, language_of, read_notebook

CACHE = BUILD / "executed"
LIBRARIES = ("numpy", "pandas", "matplotlib")
LIST_MODULES = """\
import sys as _sys
for _name, _module in list(_sys.modules.items()):
    if _name.split(".")[0] == "treelib":
        print(_module.__file__)
"""


class NotebookError(Exception):
    """A cell raised an exception."""


def digest(content: bytes) -> str:
    """A short fingerprint."""
    return hashlib.sha256(content).hexdigest()[:16]


def executed(page: Path) -> nbformat.NotebookNode:
    """The notebook with its outputs, from a stored run if there is a current one."""
    notebook = read_notebook(page)
    stored = stored_run(page) or run(page)
    for count, (cell, outputs) in enumerate(
        zip(_code_cells(notebook), stored["outputs"], strict=True), start=1
    ):
        cell.outputs = nbformat.from_dict(outputs)
        cell.execution_count = count
    return notebook


def run_stale(pages: Iterable[Path]) -> None:
    """Run each notebook that has no current stored run, one to a core."""

    def failure_of(page: Path) -> str:
        try:
            print(f"Ran {page.name} ({language_of(page)}) in {run(page)['seconds']:.1f} s")
        except NotebookError as error:
            return str(error)
        return ""

    stale = [page for page in pages if stored_run(page) is None]
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # Each thread only waits for its kernel.
        failures = [failure for failure in pool.map(failure_of, stale) if failure]
    if failures:
        raise NotebookError("\n\n".join(failures))


def stored_run(page: Path) -> dict[str, Any] | None:
    """The last run of this notebook, unless something that it depends on has changed."""
    path = cache_file(page)
    if not path.exists():
        return None
    stored = json.loads(path.read_bytes())
    inputs = _inputs_used(_inputs(page, read_notebook(page)), stored["inputs"])
    return stored if inputs == stored["inputs"] else None


def run(page: Path) -> dict[str, Any]:
    """Run a notebook in a new kernel and store its outputs, inputs and time in seconds."""
    notebook = read_notebook(page)
    inputs = _inputs(page, notebook)  # Read first, so an edit during the run counts as a change.
    notebook.cells.append(nbformat.v4.new_code_cell(LIST_MODULES))
    start = time.perf_counter()
    try:
        NotebookClient(
            notebook,
            kernel_name="python3",
            timeout=600,
            store_widget_state=False,
            shutdown_kernel="immediate",
            extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
        ).execute(cwd=page.parent, env=_kernel_environment())
    except CellExecutionError as error:
        raise NotebookError(f"{page} failed.\n{error}") from None
    listing = "".join(output.text for output in notebook.cells.pop().outputs)
    modules = {Path(line).resolve().relative_to(ROOT).as_posix() for line in listing.splitlines()}
    stored = {
        "page": address_of(page),
        "inputs": _inputs_used(inputs, modules),
        "seconds": time.perf_counter() - start,
        "outputs": [cell.outputs for cell in _code_cells(notebook)],
    }
    CACHE.mkdir(parents=True, exist_ok=True)
    # Replace in one step: a preview and a build may share the cache.
    with NamedTemporaryFile("w", dir=CACHE, delete=False, encoding="utf-8") as file:
        json.dump(stored, file)
    os.replace(file.name, cache_file(page))
    return stored


def cache_file(page: Path) -> Path:
    """Where a notebook's last run is stored."""
    return CACHE / f"{page.stem}-{digest(bytes(page.resolve()))}.json"


def _code_cells(notebook: nbformat.NotebookNode) -> list[nbformat.NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def _inputs(page: Path, notebook: nbformat.NotebookNode) -> dict[str, str]:
    """A fingerprint of everything that could change the notebook's outputs."""
    unread = {".pyc", ".css", ".js"} | ({".po"} if language_of(page) == "en" else set())
    files = [path for path in (ROOT / "treelib").rglob("*.*") if path.suffix not in unread]
    code = json.dumps([cell.source for cell in _code_cells(notebook)])
    return {
        "code": digest(code.encode()),
        **{library: version(library) for library in LIBRARIES},
        **{
            path.relative_to(ROOT).as_posix(): digest(path.read_bytes())
            for path in files
            if path.is_file() and path.parent.name != "__pycache__"
        },
    }


def _inputs_used(inputs: dict[str, str], modules: Iterable[str]) -> dict[str, str]:
    """The inputs without the modules that the notebook never imported."""
    imported = set(modules)
    return {key: value for key, value in inputs.items() if key in imported or key[-3:] != ".py"}


def _kernel_environment() -> dict[str, str]:
    return {
        **os.environ,
        "TREELIB_STATIC": "1",
        "TQDM_DISABLE": "1",  # A slow machine would leave a forest's progress bar in the page.
        "PYTHONPATH": str(ROOT),
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        # The notebooks already use every core between them.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
