"""A tic-tac-toe laboratory for Jupyter. Start with `ttt.play()`."""

from ttt import search
from ttt.board import IllegalMoveError, Position, Rules

__all__ = ["IllegalMoveError", "Position", "Rules", "search"]
