"""From a reader's columns to features: dates as numbers, and text as a few categories."""

from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype

from treelib.computing.messages import _
from treelib.teaching.lesson12.guesses import COMMONEST, MOST_CATEGORIES, holds_numbers

DAY, CLOCK = " (yyyymmdd)", " (hhmm)"


@dataclass
class Recipe:
    """How each column becomes a feature, so that new rows are treated like the first ones."""

    columns: list[str] = field(default_factory=list)
    dates: dict[str, bool] = field(default_factory=dict)  # whether each has times of day too
    common: dict[str, list[str]] = field(default_factory=dict)  # what a column with too many keeps

    def add(self, cells: pd.Series) -> None:
        """Take in one more column."""
        name = str(cells.name)
        self.columns.append(name)
        if is_datetime64_any_dtype(cells):
            self.dates[name] = _clock(cells).nunique() > 1
        elif not holds_numbers(cells):
            counts = cells.dropna().astype(str).value_counts().sort_index()
            if len(counts) > MOST_CATEGORIES:
                self.common[name] = list(counts.nlargest(COMMONEST).index)

    def __call__(self, table: pd.DataFrame) -> pd.DataFrame:
        """The features of these rows."""
        features: dict[str, pd.Series] = {}
        for name in self.columns:
            if name not in table:
                raise ValueError(_("Column {name!r} is missing. Add it to the table.", name=name))
            cells = table[name]
            if name in self.dates:
                when = pd.to_datetime(cells.astype("string"), format="ISO8601")
                features[name + DAY] = when.dt.year * 10_000 + when.dt.month * 100 + when.dt.day
                if self.dates[name]:
                    features[name + CLOCK] = _clock(when)
            elif holds_numbers(cells):
                features[name] = finite(cells)
            else:
                texts = cells.astype(str)
                if name in self.common:
                    texts = texts.where(texts.isin(self.common[name]), _("(other)"))
                features[name] = texts.where(cells.notna()).astype("category")
        return pd.DataFrame(features)


def with_real_dates(tree: Any, table: pd.DataFrame) -> Any:
    """A copy of the tree with each cut on a date or a time moved back to one in the table.

    Midway between 20231231 and 20240101 is 20235666, which is no date. No row of the table
    changes sides.
    """
    nodes, cuts = tree.tree_, tree.tree_.cut.copy()
    for j, name in enumerate(tree.column_names_):
        if name.endswith((DAY, CLOCK)):
            known = np.unique(table[name].dropna())
            at = (nodes.column == j) & np.isfinite(cuts)
            cuts[at] = known[known.searchsorted(cuts[at], side="right") - 1]
    readable = copy(tree)
    readable.tree_ = replace(nodes, cut=cuts)
    return readable


def finite(numbers: pd.Series) -> pd.Series:
    """The numbers, with a gap for each infinity."""
    return numbers.replace([np.inf, -np.inf], np.nan)


def _clock(when: pd.Series) -> pd.Series:
    return when.dt.hour * 100 + when.dt.minute
