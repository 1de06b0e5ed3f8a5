"""Rules, positions, symmetries and notation."""

from ttt.board.errors import IllegalMoveError, TooLargeError
from ttt.board.position import DRAW, LOSS, OTHER, WIN, Position
from ttt.board.rules import Rules, as_rules

__all__ = [
    "DRAW",
    "LOSS",
    "OTHER",
    "WIN",
    "IllegalMoveError",
    "Position",
    "Rules",
    "TooLargeError",
    "as_rules",
]
