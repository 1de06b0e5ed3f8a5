"""Rules and positions: k in a row, as a node with fast paths."""

from ttt.board.position import DRAW, LOSS, WIN, Position
from ttt.board.rules import Rules, as_rules

__all__ = ["DRAW", "LOSS", "WIN", "Position", "Rules", "as_rules"]
