"""Simulated electricity use, which bends twice as the weather warms."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from treelib.computing.messages import _
from treelib.showing.board import Board, Panel
from treelib.showing.marks import span

NOISE = 1.5  # kWh
USUAL_AREA = 80  # square metres


def true_use(temp: ArrayLike, area: ArrayLike = USUAL_AREA) -> np.ndarray:
    """A day's kWh without noise: heating below 12 °C and cooling above 24 °C, scaled by area."""
    temp = np.asarray(temp)
    climate = np.maximum(0, 12 - temp) + 1.5 * np.maximum(0, temp - 24)
    return 10 + climate * np.asarray(area) / USUAL_AREA


def one_home(n: int = 80, seed: int = 0) -> pd.DataFrame:
    """Simulated days in one home: temp (°C outside) and use (kWh)."""
    rng = np.random.default_rng(seed)
    temp = rng.uniform(-2, 34, n).round(1)
    return pd.DataFrame({"temp": temp, "use": rng.normal(true_use(temp), NOISE).round(1)})


def many_homes(n: int = 240, seed: int = 0) -> pd.DataFrame:
    """Simulated cool days in small and large homes: temp (°C), area (m²) and use (kWh)."""
    rng = np.random.default_rng(seed)
    temp, area = rng.uniform(-2, 22, n).round(1), rng.choice([40, 120], n)
    use = rng.normal(true_use(temp, area), NOISE).round(1)
    return pd.DataFrame({"temp": temp, "area": area, "use": use})


def use_panel(board: Board, days: pd.DataFrame, title: str, height: float = 220) -> Panel:
    """An empty panel of use against temperature."""
    return board.plot(
        title,
        xlabel=_("temperature (°C)"),
        ylabel=_("use (kWh)"),
        xlim=span(days.temp, 0.03),
        ylim=span(days.use, 0.12),
        height=height,
    )


def temperatures(days: pd.DataFrame) -> pd.DataFrame:
    """Every temperature seen, in order. Knots lie on these, so lines through them are exact."""
    return pd.DataFrame({"temp": np.unique(days.temp)})
