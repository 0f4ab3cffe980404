"""Readable decision trees in NumPy, and the figures of the book that teaches them."""

from treelib import datasets, metrics
from treelib.computing.mars import Mars
from treelib.computing.messages import set_language

__all__ = ["Mars", "datasets", "metrics", "set_language"]
