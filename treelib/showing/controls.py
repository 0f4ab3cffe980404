"""The controls of an explorer. Each is described once and made as HTML or as a live widget."""

from collections.abc import Callable, Iterable, Mapping
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return round(value, 12) if isinstance(value, float) else value  # 0.3, not 0.30000000000000004


class Slider:
    """A choice along ordered ``values``, opening at ``start`` or the value nearest to it.

    Where it cannot move, as without JavaScript, the figure shows ``poster`` if one is given.
    ``show`` is a format such as ``"{:.0%}"``, or a function from a value to its text.
    ``site_step=3`` keeps every third value on the site, where each frame is drawn in advance.
    """

    def __init__(
        self,
        label: str,
        values: Iterable[Any],
        *,
        start: float | None = None,
        poster: float | None = None,
        show: str | Callable[[Any], str] = "{:,g}",
        site_step: int = 1,
    ) -> None:
        self.label = label
        self.values = [_plain(value) for value in values]
        self.texts = list(map(show.format if isinstance(show, str) else show, self.values))
        self.start = 0 if start is None else self._nearest(start)
        self.poster = self.start if poster is None else self._nearest(poster)
        everywhere = range(len(self.values))
        self.on_site = sorted({*everywhere[::site_step], self.start, self.poster, everywhere[-1]})

    def _nearest(self, value: float) -> int:
        return int(np.abs(np.array(self.values) - value).argmin())

    def html(self, name: str) -> str:
        shown = escape(self.texts[self.start])
        return (
            f'<label class="tl-control"><span>{escape(self.label)}</span>'
            f'<input type="range" name="{name}" min="0" max="{len(self.on_site) - 1}" '
            f'value="{self.on_site.index(self.start)}" aria-valuetext="{shown}">'
            f'<b aria-hidden="true">{shown}</b></label>'
        )

    def widget(self) -> Any:
        return widgets.SelectionSlider(
            options=[(text, index) for index, text in enumerate(self.texts)],
            index=self.start,
            description=self.label,
            style={"description_width": "initial"},
            layout={"width": "auto"},
        )


class Choice:
    """A choice among a few ``options``: a mapping from the text shown to the value meant."""

    def __init__(self, label: str, options: Mapping[str, Any], *, start: Any = None) -> None:
        self.label = label
        self.texts, self.values = list(options), list(options.values())
        self.start = self.poster = 0 if start is None else self.values.index(start)
        self.on_site = list(range(len(options)))

    def html(self, name: str) -> str:
        buttons = "".join(
            f'<label><input type="radio" name="{name}" value="{index}"'
            f"{' checked' * (index == self.start)}> {escape(text)}</label>"
            for index, text in enumerate(self.texts)
        )
        legend = f"<legend>{escape(self.label)}</legend>"
        return f'<fieldset class="tl-choice">{legend}{buttons}</fieldset>'

    def widget(self) -> Any:
        return widgets.RadioButtons(
            options=[(text, index) for index, text in enumerate(self.texts)],
            index=self.start,
            description=self.label,
            style={"description_width": "initial"},
            layout={"width": "auto"},
        )


Control = Slider | Choice
