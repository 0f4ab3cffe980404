"""Short paragraphs about a reader's table, which wrap on a phone as printed text does not."""

from dataclasses import dataclass
from html import escape

from treelib.showing.page import with_style


@dataclass(repr=False)
class Notes:
    """Paragraphs, each a bold opening and the rest. All of it is plain text."""

    paragraphs: list[tuple[str, str]]

    def __repr__(self) -> str:
        return "\n".join(f"{opening} {rest}".strip() for opening, rest in self.paragraphs)

    def _repr_html_(self) -> str:
        body = "".join(
            f'<p style="margin: 6px 0"><b>{escape(opening)}</b> {escape(rest)}</p>'
            for opening, rest in self.paragraphs
        )
        return with_style(
            "practice", f'<div class="tl tl-verdict tex2jax_ignore mathjax_ignore">{body}</div>'
        )
