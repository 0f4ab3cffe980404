"""The figures of "What a tree is"."""

from typing import Any

import numpy as np
import pandas as pd

from treelib import ClassificationTree
from treelib.computing.messages import _
from treelib.showing.animation import Animation
from treelib.showing.board import WIDTH, Board, Panel
from treelib.showing.controls import Slider
from treelib.showing.explorer import Explorer, Still
from treelib.showing.marks import boxes, class_dots, label, span, spot
from treelib.showing.nodes import children, levels, path_to, question
from treelib.showing.partitions import draw_partition, regions
from treelib.showing.style import FOCUS, INK, MUTED, styled
from treelib.showing.trees import draw_tree

_ARRIVALS = 3  # frames in which the points appear


def _plane(board: Board, loans: pd.DataFrame) -> Panel:
    return board.plot(
        _("Feature space"),
        xlabel=_("income (million yen a year)"),
        ylabel=_("tenure (years in the job)"),
        xlim=span(loans.income),
        ylim=span(loans.tenure),
        height=260,
    )


def _applicants(plane: Panel, loans: pd.DataFrame, **style: Any) -> list[Any]:
    classes = ["approve", "decline"]
    return class_dots(plane, loans.income, loans.tenure, loans.decision, classes, **style)


def _fitted(loans: pd.DataFrame) -> ClassificationTree:
    return ClassificationTree(max_leaf_nodes=3).fit(loans[["income", "tenure"]], loans.decision)


@styled
def feature_space(loans: pd.DataFrame) -> Still:
    """Every applicant as a point."""
    board = Board()
    plane = _plane(board, loans)
    plane.key(_applicants(plane, loans))
    return Still(
        board,
        caption=_("Each point is one simulated applicant."),
        description=_(
            "A scatter plot of income against tenure. Approved applicants, drawn as circles, fill "
            "the upper right. Declined ones, drawn as triangles, line the left side and the bottom."
        ),
    )


@styled
def growing(loans: pd.DataFrame) -> Animation:
    """Points appear, two cuts make three rectangles, and the tree grows beside them."""
    tree = _fitted(loans)
    asking = [node for level in levels(tree) for node in level if children(tree, node)]
    board = Board()
    plane = _plane(board, loans)
    plane.key(_applicants(plane, loans[:0]))
    canvas = board.canvas(_("Tree"), height=200)

    def draw(step: int) -> str:
        arrived = loans[: len(loans) * (step + 1) // _ARRIVALS]
        _applicants(plane, arrived)
        if step < _ARRIVALS:
            label(canvas, WIDTH / 2, 21, _("no tree yet"), color=MUTED)
            return _("{n} past decisions, and no rule yet.", n=len(arrived))
        cuts = step - _ARRIVALS
        draw_partition(plane, tree, leaves=asking[cuts:])
        draw_tree(canvas, tree, leaves=asking[cuts:], lit=asking[:cuts][-1:])
        nodes = [node for level in levels(tree, asking[cuts:]) for node in level]
        leaves = [node for node in nodes if not children(tree, node, asking[cuts:])]
        right = round(tree.tree_.n_rows[leaves] @ tree.tree_.value[leaves].max(axis=1))
        score = _("{right} of {n} decisions match.", right=right, n=len(loans))
        if not cuts:
            return _("No cut: everyone gets the commoner answer.") + "\n" + score
        column, test = question(tree, asking[cuts - 1])
        return _("Cut {k}: {column} {test}?", k=cuts, column=column, test=test) + "\n" + score

    return Animation(
        board,
        draw,
        _ARRIVALS + len(asking) + 1,
        interval=1400,
        caption=_("Each cut in feature space is one question in the tree."),
        description=_(
            "The applicants appear. An upright cut at an income near 5 splits the plane. A level "
            "cut at a tenure near 3 then splits the right part only. Beside the plane, a tree "
            "gains one question for each cut and ends with three leaves."
        ),
    )


@styled
def applicant(loans: pd.DataFrame) -> Explorer:
    """Move an applicant; their region, path and rule light up."""
    tree = _fitted(loans)
    board = Board()
    plane = _plane(board, loans)
    draw_partition(plane, tree)
    plane.key([*_applicants(plane, loans, alpha=0.55), spot(plane, np.nan, np.nan, label=_("you"))])
    canvas = board.canvas(_("Your path through the tree"), height=200)
    rectangles = regions(plane, tree)

    def draw(income: float, tenure: float) -> str:
        rule = tree.explain({"income": income, "tenure": tenure})
        for colour, width in ((FOCUS, 8), (INK, 1.5)):
            outline = {"edgecolor": colour, "lw": width, "zorder": 2.6, "clip_on": False}
            boxes(plane, [rectangles[rule.leaf]], colour, 0, **outline)
        spot(plane, income, tenure)
        draw_tree(canvas, tree, lit=path_to(tree, rule.leaf))
        return str(rule)

    def stops(values: pd.Series, count: int) -> np.ndarray:
        return np.linspace(np.floor(values.min()), np.ceil(values.max()), count).round(1)

    return Explorer(
        board,
        draw,
        {
            "income": Slider(_("Income (million yen)"), stops(loans.income, 17), start=7),
            "tenure": Slider(_("Tenure (years)"), stops(loans.tenure, 11), start=2),
        },
        caption=_("One rectangle, one path and one rule: three views of the same leaf."),
        description=_(
            "A diamond marks the applicant in feature space, and the rectangle around it is "
            "outlined. In the tree, the path from the root to that rectangle's leaf is highlighted."
        ),
    )


@styled
def penguin_regions(tree: ClassificationTree, penguins: pd.DataFrame) -> Still:
    """The penguins over the rectangles of a tree fitted to flipper length and bill length."""
    x, y = (penguins[name] for name in tree.column_names_)
    board = Board()
    plane = board.plot(
        xlabel=_("flipper length (mm)"),
        ylabel=_("bill length (mm)"),
        xlim=span(x),
        ylim=span(y),
        height=270,
    )
    draw_partition(plane, tree)
    plane.key(class_dots(plane, x, y, penguins.species, list(tree.classes_)))
    return Still(
        board,
        caption=_("Three species of penguin, and the tree's three rectangles."),
        description=_(
            "Gentoo penguins lie to the right of an upright cut, with long flippers. On the left, "
            "a level cut has Chinstrap penguins above it and Adelie penguins below. A few birds "
            "lie in another species' rectangle."
        ),
    )
