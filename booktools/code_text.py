"""The comments and string literals of a code cell: all that a translation may change."""

import ast
import io
import re
import tokenize
from itertools import accumulate


def _spans(code: str) -> list[tuple[int, int]]:
    """Where each comment and string literal starts and ends."""
    line_starts = [0, *accumulate(map(len, io.StringIO(code)))]
    spans, opened = [], []
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        kind = tokenize.tok_name[token.type]
        if kind in ("COMMENT", "STRING", "FSTRING_START"):
            opened.append(line_starts[token.start[0] - 1] + token.start[1])
        # Since Python 3.12 an f-string is several tokens, with other strings inside it.
        if kind in ("COMMENT", "STRING", "FSTRING_END"):
            start = opened.pop()
            if not opened:
                spans.append((start, line_starts[token.end[0] - 1] + token.end[1]))
    return spans


def texts_in(code: str) -> list[str]:
    """Each distinct comment or string literal that has a word in it, as typed."""
    texts = dict.fromkeys(code[start:end] for start, end in _spans(code))
    return [text for text in texts if re.search(r"[A-Za-z]{2}", text)]


def replace_texts(code: str, pairs: dict[str, str]) -> str:
    """The code with its comments and string literals swapped for their translations."""
    for start, end in reversed(_spans(code)):
        code = code[:start] + pairs.get(code[start:end], code[start:end]) + code[end:]
    return code


def without_words(code: str) -> list[object]:
    """The code between the texts, and the fields of each string: what both editions share."""
    shared: list[object] = []
    position = 0
    for start, end in _spans(code):
        text = code[start:end]
        shared += [code[position:start], "#" if text.startswith("#") else _fields(text)]
        position = end
    return [*shared, code[position:]]


def _fields(literal: str) -> list[str]:
    """An f-string's fields. Japanese may put them in another order."""
    parts = getattr(ast.parse(literal, mode="eval").body, "values", [])
    return sorted(ast.dump(part) for part in parts if isinstance(part, ast.FormattedValue))
