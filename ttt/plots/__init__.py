"""matplotlib pictures. Each takes `ax=` and returns the Axes."""

from ttt.plots.cache_log import cache
from ttt.plots.lessons import compare, review
from ttt.plots.trees import tree

__all__ = [
    "cache",
    "compare",
    "review",
    "tree",
]
