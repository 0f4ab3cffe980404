"""Show the reference page's docstrings in Japanese."""

from sphinx.application import Sphinx


def translate_docstring(
    app: Sphinx, what: str, name: str, obj: object, options: object, lines: list[str]
) -> None:
    """Replace each paragraph of prose by its translation."""
