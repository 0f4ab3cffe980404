"""Numbers, names and sentences, as a figure writes them."""

from treelib.computing.messages import _
from treelib.showing.style import SMALL
from treelib.showing.svg import text_size


def number(value: float, digits: int = 3) -> str:
    """A number to about ``digits`` significant digits, keeping all its whole digits."""
    text = f"{value:,.0f}" if abs(value) >= 10 ** (digits - 1) else f"{value + 0:.{digits}g}"
    return "−" + text[1:] if text.startswith("-") else text


def shortened(text: object, width: float) -> str:
    """Text on one line, cut to fit a width in points."""
    whole = " ".join(str(text).split())
    kept = whole[:100]
    while text_size(kept, SMALL)[0] > width:
        kept = kept[: len(kept) * 9 // 10]
    return whole if kept == whole else kept[:-1] + "…"


def run_on(first: str, *rest: str) -> str:
    """Sentences one after another, with a space between them if the language has one."""
    for sentence in filter(None, rest):
        first = _("{sentence} {next}", sentence=first, next=sentence)
    return first
