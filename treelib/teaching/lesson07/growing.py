"""The figures of a tree that grows too far, and of one that stops too soon."""

import numpy as np
import pandas as pd

from treelib import RegressionTree, metrics
from treelib.computing.messages import _, ngettext
from treelib.showing.board import Board
from treelib.showing.controls import Slider
from treelib.showing.explorer import Explorer
from treelib.showing.marks import dots, label, span, spot
from treelib.showing.partitions import draw_partition, draw_steps
from treelib.showing.style import ERROR, INK, MODEL, MUTED, styled
from treelib.showing.text import number
from treelib.teaching.lesson07.days import days_panel, true_use
from treelib.teaching.shared.words import size_and_error


@styled
def deeper(train: pd.DataFrame, validation: pd.DataFrame) -> Explorer:
    """The depth of a tree, with its fit and its training and validation errors."""
    X, y = train[["temperature"]], train.use
    depths = range(RegressionTree().fit(X, y).depth_ + 1)
    trees = [RegressionTree(max_depth=depth).fit(X, y) for depth in depths]
    seen, unseen = (
        [metrics.mse(rows.use, tree.predict(rows[["temperature"]])) for tree in trees]
        for rows in (train, validation)
    )
    board = Board()
    data = days_panel(board, train, _("The tree and its days"), 215)
    dots(data, train.temperature, train.use, label=_("training day"))
    across = np.linspace(*data.get_xlim())
    data.plot(across, true_use(across), color=INK, ls="--", lw=1.3, label=_("truth"), zorder=5)
    data.plot([], [], color=MODEL, label=_("tree"))
    data.key()
    errors = board.plot(
        _("Mean squared error"),
        xlabel=_("depth"),
        xlim=span(depths),
        ylim=span([0, *seen, *unseen]),
        height=215,
    )
    lines: list[dict] = [{"color": MUTED, "marker": "o"}, {"color": ERROR, "marker": "x"}]
    for line, name in zip(lines, (_("training"), _("validation")), strict=True):
        errors.plot([], [], label=name, ms=5, **line)
    errors.key()

    def draw(depth: int) -> str:
        draw_steps(data, trees[depth], lw=2 if depth < 5 else 1.3)
        for line, error in zip(lines, (seen, unseen), strict=True):
            errors.plot(error[: depth + 1], ms=5, **line)
        spot(errors, depth, unseen[depth])
        return ngettext(
            "{n} leaf. Training MSE {seen:.1f}, validation MSE {unseen:.1f}.",
            "{n} leaves. Training MSE {seen:.1f}, validation MSE {unseen:.1f}.",
            trees[depth].n_leaves_,
            seen=seen[depth],
            unseen=unseen[depth],
        )

    return Explorer(
        board,
        draw,
        {"depth": Slider(_("Depth"), depths, start=1, poster=depths[-1])},
        caption=_("The tree sees only the grey days. It never sees the truth."),
        description=_(
            "Electricity use follows a U-shaped curve with noise. As depth grows, the tree's "
            "staircase first follows the curve and then jumps to each point. Training error "
            "falls to zero. Validation error falls at first, and then turns up."
        ),
    )


@styled
def hidden_gain(drinks: pd.DataFrame) -> Explorer:
    """Four sales figures that no single cut helps with, and two levels of cuts fit exactly."""
    X, y = drinks[["summer", "iced"]], drinks.cups
    board = Board()
    panel = board.plot(
        _("Cups sold in a day"),
        xlim=(-0.5, 1.5),
        ylim=(-0.5, 1.5),
        xticks=[0, 1],
        xticklabels=[_("winter"), _("summer")],
        yticks=[0, 1],
        yticklabels=[_("hot"), _("iced")],
        height=200,
    )
    for summer, iced, cups in zip(drinks.summer, drinks.iced, y, strict=True):
        label(panel, summer, iced + 0.13, number(cups), size=18, weight="bold")

    def draw(depth: int) -> str:
        tree = RegressionTree(max_depth=depth).fit(X, y)
        draw_partition(panel, tree)
        fitted = tree.predict(X)
        for summer, iced, cups in zip(drinks.summer, drinks.iced, fitted, strict=True):
            label(panel, summer, iced - 0.2, _("tree: {cups}", cups=number(cups)), backed=True)
        return size_and_error(tree.n_leaves_, ((y - fitted) ** 2).sum())

    return Explorer(
        board,
        draw,
        {"depth": Slider(_("Depth"), range(3), poster=2)},
        caption=_("The large numbers are the sales. Beneath each is the tree's prediction."),
        description=_(
            "A two-by-two table of sales is high on one diagonal and low on the other. After one "
            "cut the tree still predicts the same everywhere. At depth 2 it is exactly right."
        ),
    )
