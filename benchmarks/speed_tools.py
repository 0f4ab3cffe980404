"""The tables that the speed benchmark uses, and its stopwatch."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

import numpy as np
import pandas as pd

from treelib import datasets

Work = Callable[[], object]


@dataclass
class Table:
    """Numeric columns, and a target that is a number or a class."""

    name: str
    X: pd.DataFrame
    y: pd.Series
    has_classes: bool

    def __str__(self) -> str:
        target = f"{self.y.nunique()} classes" if self.has_classes else "regression"
        return f"{self.name} {len(self.X):,} × {self.X.shape[1]}, {target}"

    def forms(self) -> list[tuple]:
        """X and y as arrays, then as pandas objects."""
        return [(np.array(self.X, dtype=float, order="C"), self.y.to_numpy()), (self.X, self.y)]


class Tables:
    """Makes the tables. Fresh ones have other seeds and shapes, which nothing was tuned on."""

    def __init__(self, fresh: bool) -> None:
        self.fresh = fresh
        self.seed = int(np.random.default_rng().integers(10**6)) if fresh else 0
        self.random = np.random.default_rng(self.seed)

    def simulated(self, rows: int, columns: int, classes: int = 0, rounded: bool = False) -> Table:
        """A line, a wave and an interaction, with noise. Classes are equal slices of that."""
        if self.fresh:
            rows = int(rows * self.random.uniform(1, 1.25))
            columns = max(4, int(columns * self.random.uniform(0.7, 1.4)))
        X = self.random.normal(size=(rows, columns))
        y = X[:, 0] + np.sin(2 * X[:, 1]) + X[:, 2] * X[:, 3] + self.random.normal(size=rows) / 2
        target = pd.qcut(pd.Series(y), classes, labels=False) if classes else pd.Series(y)
        frame = pd.DataFrame((2 * X).round() if rounded else X).add_prefix("x")
        return Table("rounded" if rounded else "simulated", frame, target, classes > 0)

    def real(self, name: str, rows: int | None = None) -> Table:
        """The numeric columns of a bundled table, which scikit-learn can take as they are."""
        frame = getattr(datasets, name)().dropna()
        frame = frame.sample(
            rows or int(len(frame) * (0.9 if self.fresh else 1)), random_state=self.seed
        )
        y = frame.pop(frame.columns[-1])
        return Table(name, frame.select_dtypes("number"), y, name != "houses")


def best_times(*works: Work, seconds: float = 1.5) -> list[float]:
    """The least processor time of each work. They take turns, so a busy spell hits them all."""
    best, began, rounds = [inf] * len(works), time.process_time(), 0
    while (spent := time.process_time() - began) < seconds or (rounds < 3 and spent < 15 * seconds):
        for i, work in enumerate(works):
            start = time.process_time()
            work()
            best[i] = min(best[i], time.process_time() - start)
        rounds += 1
    return best


def duration(seconds: float) -> str:
    """A time in a unit that suits it."""
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-3 else f"{seconds * 1e6:.0f} µs"


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(title: str, *headers: str) -> None:
    """A heading and the top of a Markdown table."""
    print(f"\n## {title}\n")
    print_row(*headers)
    print_row(*["---"] * len(headers))
