"""Exact counts and statistics. These return data and never draw."""

from ttt.analysis.comparing import compare
from ttt.analysis.counting import census
from ttt.analysis.explaining import explain
from ttt.analysis.reviewing import review

__all__ = [
    "census",
    "compare",
    "explain",
    "review",
]
