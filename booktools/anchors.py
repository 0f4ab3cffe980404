"""Give each heading the anchor of its English original, so one link works in both editions."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.transforms import SphinxTransform

from booktools.markdown import headings
from booktools.pages import CHAPTERS, prose_of


class EnglishAnchors(SphinxTransform):
    """Pair a page's sections with the English page's headings, in order."""

    default_priority = 200  # Before MyST resolves the links within a page.

    def apply(self, **kwargs: Any) -> None:
        english = CHAPTERS / Path(self.env.doc2path(self.env.docname)).name
        slugs = getattr(self.document, "myst_slugs", {})
        sections = self.document.findall(nodes.section)
        for section, (_tag, slug, _line) in zip(
            sections, headings(prose_of(english)), strict=False
        ):
            # Sphinx's search puts ids into CSS selectors, which cannot start with a digit.
            if slug[:1].isalpha() and self.document.ids.setdefault(slug, section) is section:
                section["ids"] = [slug, *(name for name in section["ids"] if name != slug)]
            slugs[slug] = (section.line, section["ids"][0], section[0].astext())
