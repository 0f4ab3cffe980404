"""Tables to learn from. Each loader returns a new DataFrame whose last column is the target."""

from treelib.computing.datasets.bundled import breast_cancer, credit, houses, path, penguins, spam
from treelib.computing.datasets.holdout import split
from treelib.computing.datasets.reading import read_table
from treelib.computing.datasets.simulated import loans, rents

__all__ = [
    "breast_cancer",
    "credit",
    "houses",
    "loans",
    "path",
    "penguins",
    "read_table",
    "rents",
    "spam",
    "split",
]
