"""The drill: generated questions on accuracy, precision, recall and specificity."""

from treelib.teaching.drill.cards import drill

__all__ = ["drill"]
