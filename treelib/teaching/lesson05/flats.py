"""The two views of the flats that the lesson's figures share."""

import numpy as np
import pandas as pd

from treelib.computing.messages import _
from treelib.showing.board import Board, Panel
from treelib.showing.marks import dots, span


def rent_by_distance(board: Board, flats: pd.DataFrame, title: str, height: int = 210) -> Panel:
    """A panel of rent against distance, with the flats on it."""
    panel = board.plot(
        title,
        xlabel=_("distance (minutes' walk)"),
        ylabel=_("rent (thousand yen)"),
        xlim=span(flats.distance, 0.08),
        ylim=span(flats.rent, 0.12),
        height=height,
    )
    dots(panel, flats.distance, flats.rent, ms=8 if len(flats) < 12 else 5.5)
    return panel


def flat_map(board: Board, flats: pd.DataFrame) -> Panel:
    """A panel of feature space, where a dearer flat is a bigger dot."""
    panel = board.plot(
        _("Feature space"),
        xlabel=_("distance (minutes' walk)"),
        ylabel=_("age (years)"),
        xlim=span(flats.distance),
        ylim=span(flats.age),
        height=250,
    )
    middles = np.linspace(flats.rent.min(), flats.rent.max(), 9)[1::2]
    nearest = np.abs(flats.rent.to_numpy()[:, None] - middles).argmin(axis=1)
    for band, size in enumerate((4, 6, 8.5, 11)):
        rows = flats[nearest == band]
        name = _("rent ≈ {rent:.0f}", rent=middles[band]) if band == 0 else f"{middles[band]:.0f}"
        dots(panel, rows.distance, rows.age, ms=size, alpha=0.8, label=name)
    panel.key()
    return panel
