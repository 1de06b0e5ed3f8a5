"""Exact counts and statistics. These return data and never draw."""

from ttt.analysis.counting import census

__all__ = [
    "census",
]
