"""A fitted tree as HTML: top-down where it fits, an indented outline where it does not."""

from html import escape
from typing import Any

from treelib.computing.messages import _, ngettext
from treelib.showing.nodes import answer, children, class_of, hidden_leaves, levels, question
from treelib.showing.page import with_style
from treelib.showing.text import run_on

_WHOLE_UP_TO = 20  # leaves
_TOP_LEVELS = 3
_MOST_LEVELS = 10  # deeper than this, an outline has no room left on a phone
_TOP_DOWN_LETTERS = 72  # across all the leaves


def tree_html(model: Any, depth: int | None = None) -> str:
    """The drawing, down to ``depth`` questions. By default a large tree shows its top levels."""
    if depth is None:
        depth = model.depth_ if model.n_leaves_ <= _WHOLE_UP_TO else _TOP_LEVELS
    depth = min(depth, _MOST_LEVELS)
    shown = levels(model)[: depth + 1]
    branches: dict[int, str] = {}
    letters = 0
    for level in reversed(shown):
        for node in level:
            below = children(model, node) if level is not shown[-1] else []
            items = "".join(
                f'<li><span class="tl-edge">{word}</span>{branches[child]}</li>'
                for word, child in zip((_("yes"), _("no")), below, strict=False)
            )
            branches[node] = _box(model, node, bool(below)) + (items and f"<ul>{items}</ul>")
            letters += 0 if below else max(9, len(answer(model, node)) + 4)
    note = ngettext("A tree with {n:,} leaf.", "A tree with {n:,} leaves.", model.n_leaves_)
    if depth < model.depth_:
        left_out = _(
            "Only the top {shown} of its {depth} levels of questions are drawn; "
            "rules() lists every leaf.",
            shown=depth,
            depth=model.depth_,
        )
        note = run_on(note, left_out)
    if "≈" in branches[0]:
        note = run_on(note, _("≈ marks a cut that is shortened here."))
    shape = "tl-top-down" if letters <= _TOP_DOWN_LETTERS else "tl-outline"
    return with_style(
        "tree",
        f'<figure class="tl tl-tree tex2jax_ignore mathjax_ignore"><div class="{shape}">'
        f"{branches[0]}</div><figcaption>{note}</figcaption></figure>",
    )


def _box(model: Any, node: int, is_open: bool) -> str:
    size = ngettext("{n:,} row", "{n:,} rows", int(model.tree_.n_rows[node]))
    index = class_of(model, node)
    if is_open:
        column, test = question(model, node)
        kind, text = "tl-ask", _("{column} {test}?", column=column, test=test)
    elif children(model, node):
        kind, text = "tl-more", f"… {hidden_leaves(model, node)}"
    else:
        coloured = index is not None and len(model.classes_) <= 3
        kind, text = f"tl-leaf tl-class-{index}" if coloured else "tl-leaf", answer(model, node)
        if index is not None:
            size = _("{share:.0%} of {rows}", share=model.tree_.value[node][index], rows=size)
    return f'<span class="tl-node {kind}"><b>{escape(text)}</b> <small>{size}</small></span>'
