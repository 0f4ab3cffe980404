"""A simulated café's electricity use, and the panel that plots it."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treelib.computing.messages import _
from treelib.showing.board import Board, Panel
from treelib.showing.marks import span


def true_use(temperature: ArrayLike) -> np.ndarray:
    """A day's electricity in kWh, before noise: heating on cold days and cooling on hot ones."""
    return 20 + 0.055 * (np.asarray(temperature) - 19) ** 2


def simulate_days(n: int, noise: float = 3, random_state: int = 0) -> pd.DataFrame:
    """Up to 351 days, each with its own temperature (°C), and their electricity use (kWh)."""
    rng = np.random.default_rng(random_state)
    temperature = rng.choice(351, n, replace=False) / 10
    use = true_use(temperature) + rng.normal(0, noise, n)
    return pd.DataFrame({"temperature": temperature, "use": use.round(1)})


def days_panel(board: Board, days: pd.DataFrame, title: str, height: int) -> Panel:
    """An empty panel with room for these days."""
    return board.plot(
        title,
        xlabel=_("temperature (°C)"),
        ylabel=_("use (kWh)"),
        xlim=span(days.temperature, 0.03),
        ylim=span(days.use),
        height=height,
    )
