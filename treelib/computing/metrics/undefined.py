"""What a metric gives when its formula divides by zero."""

import inspect
import math
import warnings


class UndefinedMetricWarning(UserWarning):
    """A metric has no value for these cases, so it is NaN. The message says why."""


def undefined(reason: str) -> float:
    """NaN, with a warning that points at the caller's line rather than into the library."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("treelib.computing"):
        frame, level = frame.f_back, level + 1
    warnings.warn(reason, UndefinedMetricWarning, stacklevel=level)
    return math.nan
