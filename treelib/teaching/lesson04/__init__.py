"""What a tree is."""

from treelib.teaching.lesson04.exercises import check
from treelib.teaching.lesson04.figures import applicant, feature_space, growing, penguin_regions
from treelib.teaching.lesson04.questions import quiz

__all__ = ["applicant", "check", "feature_space", "growing", "penguin_regions", "quiz"]
