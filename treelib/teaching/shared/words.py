"""Names and readouts that must be the same in every lesson."""

from treelib.computing.messages import _, ngettext
from treelib.showing.text import number


def model_name(model: str) -> str:
    """The name that a reader sees."""
    return {"tree": _("Tree"), "bagging": _("Bagging"), "forest": _("Forest")}.get(model, model)


def size_and_error(leaves: int, error: float) -> str:
    """The readout of a regression tree: its leaves and its squared error."""
    return ngettext(
        "{n} leaf: squared error {error}.",
        "{n} leaves: squared error {error}.",
        leaves,
        error=number(error),
    )
