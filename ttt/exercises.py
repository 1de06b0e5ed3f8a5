"""The name under which the notebooks import their checker."""

from ttt.classroom.checker import check

__all__ = ["check"]
