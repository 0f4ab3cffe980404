"""A tree on one feature, hung above its data so that each node is right over its cut."""

from collections.abc import Collection
from string import ascii_uppercase

import numpy as np

from treelib import RegressionTree
from treelib.showing.board import Panel
from treelib.showing.marks import boxes, dots, label, segments
from treelib.showing.nodes import children
from treelib.showing.partitions import draw_steps, regions
from treelib.showing.style import ERROR, GRID, MODEL, MUTED, PAPER

_TREE_SHARE = 0.45  # of the panel's height


def make_headroom(panel: Panel) -> None:
    """Stretch a panel's y axis upward, keeping its ticks beside the data."""
    low, high = panel.get_ylim()
    panel.set_yticks([tick for tick in panel.get_yticks() if low <= tick <= high])
    panel.set_ylim(low, low + (high - low) / (1 - _TREE_SHARE))
    panel.spines["left"].set_bounds(low, high)
    panel.set_ylabel(panel.get_ylabel(), y=(1 - _TREE_SHARE) / 2)


def draw_hanging(
    panel: Panel,
    tree: RegressionTree,
    leaves: Collection[int] = (),
    doomed: Collection[int] = (),
    letters: bool = False,
) -> None:
    """The tree and its staircase. Nodes in ``leaves`` are leaves; splits in ``doomed`` are red."""
    low, high = panel.get_ylim()
    levels = np.linspace(0.95, 1.04 - _TREE_SHARE, tree.depth_ + 1)
    y = low + (high - low) * levels[tree.tree_.depth]
    spans = regions(panel, tree, leaves)
    splits = [node for node in spans if children(tree, node, leaves)]
    ends = [node for node in spans if node not in splits]
    x = tree.tree_.cut.copy()
    x[ends] = [np.mean(spans[node][:2]) for node in ends]
    if splits:
        segments(panel, x[splits], low, x[splits], y[splits], color=GRID, lw=1, zorder=1)
    falling = [node for node in splits if node in doomed]
    staying = [node for node in splits if node not in doomed]
    for nodes, colour, width in ((staying, MUTED, 1.3), (falling, ERROR, 3)):
        if nodes:
            below = np.r_[tree.tree_.left[nodes], tree.tree_.right[nodes]]
            segments(panel, x[nodes * 2], y[nodes * 2], x[below], y[below], color=colour, lw=width)
    tops = [node for node in falling if tree.tree_.parent[node] not in falling]
    if tops:
        boxes(panel, [(*spans[node][:2], low, y[node]) for node in tops], ERROR, 0.15)
        dots(panel, x[tops], y[tops], marker="X", color=ERROR, ms=11, zorder=5)
    dots(panel, x[ends], y[ends], marker="s", color=MODEL, ms=7 if letters else 5.5)
    ring = {"boxstyle": "circle,pad=0.2", "fc": PAPER, "ec": MUTED}
    for node, letter in zip(tree.tree_.splits, ascii_uppercase if letters else "", strict=False):
        if node in splits:
            label(panel, x[node], y[node], letter, bbox=ring)
    draw_steps(panel, tree, leaves=leaves)
