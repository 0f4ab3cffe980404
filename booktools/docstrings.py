"""Show the reference page's docstrings in Japanese, a paragraph at a time."""

import inspect
from collections.abc import Iterator

from sphinx.application import Sphinx

from booktools.catalogues import read_translations
from booktools.pages import TRANSLATIONS


def public_objects() -> Iterator[tuple[str, object]]:
    """The public classes and functions, and the public members of the classes, by name."""
    import treelib  # Only the reference page needs the library in Sphinx's own process.

    for module in (treelib, treelib.metrics, treelib.datasets):
        for name in module.__all__:
            thing = getattr(module, name)
            yield name, thing
            for attribute, member in inspect.getmembers(thing) if inspect.isclass(thing) else []:
                if attribute[0] != "_" and (inspect.isfunction(member) or type(member) is property):
                    yield f"{name}.{attribute}", member


def docstring_paragraphs() -> Iterator[tuple[str, str]]:
    """Each paragraph of prose on the reference page, and the name that it describes."""
    for name, thing in public_objects():
        for paragraph in (inspect.getdoc(thing) or "").split("\n\n"):
            if paragraph and not paragraph.lstrip().startswith(">>>"):
                yield paragraph, name


def translate_docstring(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """Replace each paragraph of prose by its translation."""
    if app.config.language == "ja":
        catalogue = TRANSLATIONS / "reference.po"
        if catalogue.exists():
            app.env.note_dependency(str(catalogue))
        japanese = read_translations(catalogue)
        paragraphs = "\n".join(lines).strip("\n").split("\n\n")
        lines[:] = [*"\n\n".join(japanese.get(each, each) for each in paragraphs).split("\n"), ""]
