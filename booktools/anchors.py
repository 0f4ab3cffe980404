"""Give each heading the anchor of its English original, so one link works in both editions."""

from pathlib import Path
from typing import Any

from docutils import nodes
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sphinx.transforms import SphinxTransform

from booktools.pages import CHAPTERS, prose_of


def headings(markdown: str) -> list[tuple[str, str]]:
    """The level ("h2") and anchor of each heading that opens a section."""
    parser = MarkdownIt().use(dollarmath_plugin).use(anchors_plugin, max_level=6)
    return [
        (token.tag, str(token.attrs["id"]))
        for token in parser.parse(markdown)
        if token.type == "heading_open" and token.level == 0
    ]


class EnglishAnchors(SphinxTransform):
    """Pair a page's sections with the English page's headings, in order."""

    default_priority = 200  # Before MyST resolves the links within a page.

    def apply(self, **kwargs: Any) -> None:
        english = CHAPTERS / Path(self.env.doc2path(self.env.docname)).name
        slugs = getattr(self.document, "myst_slugs", {})
        sections = self.document.findall(nodes.section)
        for section, (_level, slug) in zip(sections, headings(prose_of(english)), strict=False):
            if slug and self.document.ids.setdefault(slug, section) is section:
                section["ids"] = [slug, *(name for name in section["ids"] if name != slug)]
                slugs[slug] = (section.line, slug, section[0].astext())
