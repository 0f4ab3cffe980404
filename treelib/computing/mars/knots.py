"""The MARS knot search: how much would each pair of hinges lower the squared error?

A pair on parent b and column x at knot t adds the same to a model as these two do:

    hinge = b * max(0, x - t)        line = b * (x - least x)

Least squares needs only their dot products with each other and with the residual, after taking
away what the model already explains. Running sums give those for every knot at once.
"""

import numpy as np

# Running sums cannot tell a smaller share of a hinge's sum of squares from rounding error.
NOISE = 1e-11


class KnotSearch:
    """Every knot that one parent term could take, with all the columns laid end to end.

    Each column runs from its highest knot to its lowest, where the hinge is the line itself.
    """

    def __init__(
        self,
        X: np.ndarray,
        orders: dict[int, np.ndarray],
        parent: np.ndarray,
        residual: np.ndarray,
        end_span: int,
    ) -> None:
        """`orders` holds the rows of each column to search, from greatest value to least."""
        self.parent = parent / parent.max()
        active = parent > 0
        rows, n_above, knots, gaps = [], [], [], []
        for column, order in orders.items():
            order = order[active[order]]
            x = X[order, column]
            above = np.flatnonzero(x[1:] != x[:-1]) + 1
            # No hinge reaches the rows at the least value. In sparse data that is most of them.
            rows.append(order[: above.max(initial=0)])
            n_above.append(above)
            knots.append(x[above])
            gaps.append((x[above - 1] - x[above]) / (x[0] - x[-1]))
        self.rows, self.knots, self.gaps, above = map(np.concatenate, (rows, knots, gaps, n_above))
        counts, n_rows = np.array([[len(k), len(r)] for k, r in zip(knots, rows, strict=True)]).T
        self.columns = np.repeat(list(orders), counts)
        self.row_ends = above + np.repeat(n_rows.cumsum() - n_rows, counts)
        self.counts = counts[counts > 0]
        self.lines = self.counts.cumsum() - 1

        # A knot near an end would fit a few rows, and could swing wildly beyond them.
        self.allowed = (above >= end_span) & (active.sum() - above >= end_span)
        self.allowed[self.lines] = (above[self.lines] >= end_span) | active.all()

        weight = self._sum_above(self.parent**2)
        moment = self._running_sum(weight * self.gaps)
        self.hinge_hinge = self._running_sum(self.gaps * (2 * moment - weight * self.gaps))
        height = self._of_line(fallen := self._running_sum(self.gaps)) - fallen
        self.hinge_line = self.hinge_hinge + height * moment
        self.hinge_residual = self._dot_hinges(residual)
        self.noise = NOISE * (self.hinge_hinge + 1)

    def need_support(self, n_rows: int) -> None:
        """Rule out hinges that rest on fewer rows, where a row far below the peak counts little."""
        total = self._dot_hinges(np.ones(len(self.parent)))
        self.allowed &= total**2 >= (n_rows - 1e-6) * self.hinge_hinge

    def keep_clear(self, column: int, knot: float, min_span: int) -> None:
        """Rule out knots within a few rows of one that was taken: they would fit a run of noise."""
        same = self.columns == column
        near = abs(self.row_ends - self.row_ends[same & (self.knots == knot)]) < min_span
        self.allowed &= ~(same & near)

    def take_away(self, direction: np.ndarray, explained: float = 0.0) -> None:
        """Allow for a unit direction of the model, which took `explained` from the residual."""
        overlap = self._dot_hinges(direction)
        self.hinge_hinge -= overlap**2
        self.hinge_line -= overlap * self._of_line(overlap)
        self.hinge_residual -= overlap * explained

    def gains(self) -> np.ndarray:
        """The fall in squared error at each knot: that from the line, then from the hinge."""
        line_line, line_residual = self.hinge_hinge[self.lines], self.hinge_residual[self.lines]
        line_line = np.where(line_line > self.noise[self.lines], line_line, np.inf)
        along_line = self.hinge_line / line_line.repeat(self.counts)
        size = self.hinge_hinge - along_line * self.hinge_line
        fit = self.hinge_residual - along_line * line_residual.repeat(self.counts)
        hinge_gain = fit**2 / np.where(size > self.noise, size, np.inf)
        return ((line_residual**2 / line_line).repeat(self.counts) + hinge_gain) * self.allowed

    def _dot_hinges(self, vector: np.ndarray) -> np.ndarray:
        # Lowering the knot by a gap raises the hinge by that gap in every row above it.
        return self._running_sum(self._sum_above(self.parent * vector) * self.gaps)

    def _sum_above(self, values: np.ndarray) -> np.ndarray:
        """For each knot, the sum of the values in the rows above it."""
        return self._restart(values.take(self.rows).cumsum().take(self.row_ends - 1))

    def _running_sum(self, values: np.ndarray) -> np.ndarray:
        return self._restart(values.cumsum())

    def _restart(self, totals: np.ndarray) -> np.ndarray:
        """Turn one running total over all the columns into one for each column."""
        return totals - np.concatenate([[0], totals[self.lines]])[:-1].repeat(self.counts)

    def _of_line(self, values: np.ndarray) -> np.ndarray:
        return values[self.lines].repeat(self.counts)
