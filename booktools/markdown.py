"""Read a page's Markdown as the site's parser does."""

from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

PARSER = MarkdownIt().enable("table").use(dollarmath_plugin).use(anchors_plugin, max_level=6)


class Heading(NamedTuple):
    """A heading that opens a section: its tag ("h2"), its anchor and its line, from 0."""

    tag: str
    anchor: str
    line: int


def headings(markdown: str) -> list[Heading]:
    """The headings, in order."""
    return [
        Heading(token.tag, str(token.attrs["id"]), token.map[0])
        for token in PARSER.parse(markdown)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


def link_targets(markdown: str) -> set[str]:
    """Where the links lead."""
    return {str(token.attrs["href"]) for token in _inline(markdown) if token.type == "link_open"}


def plain_text(markdown: str) -> list[str]:
    """The runs of words, without code, maths or markup."""
    return [token.content for token in _inline(markdown) if token.type == "text"]


def stray_asterisks(markdown: str) -> list[str]:
    """Text in which `**` fails to make bold, as it does in `**不純度（ジニ）**を`."""
    return [text for text in plain_text(markdown) if "**" in text]


def _inline(markdown: str) -> Iterator[Token]:
    for block in PARSER.parse(markdown):
        yield from block.children or []
