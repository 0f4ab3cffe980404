"""How good are the predictions? The public names are gathered in ``treelib.metrics``."""

from treelib.computing.metrics.classification import accuracy_of_arrays
from treelib.computing.metrics.regression import r2, r2_of_arrays

__all__ = ["accuracy_of_arrays", "r2", "r2_of_arrays"]
