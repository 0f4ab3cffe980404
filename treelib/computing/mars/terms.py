"""The pieces of a MARS model, and how they are written as an equation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np


@dataclass(frozen=True)
class Hinge:
    """max(0, x - knot) if the sign is 1, and max(0, knot - x) if it is -1."""

    column: int
    name: str
    knot: float
    sign: int

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return np.maximum(0, self.sign * (X[:, self.column] - self.knot))

    def __str__(self) -> str:
        if self.sign < 0:
            return f"max(0, {_text(self.knot)} - {self.name})"
        return f"max(0, {self.name}{_added(-self.knot) if self.knot else ''})"


@dataclass(frozen=True)
class Term:
    """A product of hinges. With no hinges it is the constant 1."""

    hinges: tuple[Hinge, ...] = ()

    def __call__(self, X: np.ndarray) -> np.ndarray:
        return math.prod((hinge(X) for hinge in self.hinges), start=np.ones(len(X)))

    def __str__(self) -> str:
        return " * ".join(map(str, self.hinges)) or "1"


def equation(
    terms: Sequence[Term], coefficients: np.ndarray, limits: np.ndarray, slack: float
) -> str:
    """The sum of the terms, one to a line, with numbers as short as accuracy allows.

    Between the limits (each column's least and greatest value), rounding moves a prediction by
    about `slack` at most. A fixed count of digits would ruin a knot such as 1700000030.
    """
    share = slack / sum(1 + len(term.hinges) for term in terms)
    reach = {hinge: hinge(limits).max() for term in terms for hinge in term.hinges}
    peaks = [math.prod(reach[hinge] for hinge in term.hinges) for term in terms]
    play = np.ptp(limits, axis=0) / 1000  # how far a knot of each column may move
    for term, coefficient, peak in zip(terms, coefficients, peaks, strict=True):
        for hinge in term.hinges:
            steepest = abs(coefficient) * peak / reach[hinge]
            if steepest * play[hinge.column] > share:
                play[hinge.column] = share / steepest

    lines = [_text(_shortest(coefficients[0], share))]
    for term, coefficient, peak in zip(terms[1:], coefficients[1:], peaks[1:], strict=True):
        hinges = (replace(h, knot=_shortest(h.knot, play[h.column])) for h in term.hinges)
        lines.append(f" {_added(_shortest(coefficient, share / peak))} * {Term(tuple(hinges))}")
    return "\n".join(lines)


def _shortest(value: float, tolerance: float) -> float:
    """The number with the fewest digits that is within the tolerance of the value."""
    roundings = [0.0, *(float(f"{value:.{digits}e}") for digits in range(17))]
    return next((short for short in roundings if abs(short - value) <= tolerance), value)


def _text(number: float) -> str:
    return repr(float(number)).removesuffix(".0")


def _added(number: float) -> str:
    return f" {'-' if number < 0 else '+'} {_text(abs(number))}"
