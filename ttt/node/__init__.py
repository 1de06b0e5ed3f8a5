"""The one way to know a game. A board is a node like any other.

`protocol` is what every game has, `members` what it may have, and `face` how it looks.
"""

from ttt.node.checking import MEMBERS, check_node
from ttt.node.diagram import MAX_CELLS, Diagram, Plan, column_name
from ttt.node.face import (
    Face,
    as_typed,
    face_of,
    move_name,
    name_of_game,
    picture_of,
    read_move,
    text_of,
)
from ttt.node.keys import ByNode, is_same, key_of, node_of
from ttt.node.members import (
    canonical,
    has_own_order,
    has_twins,
    opening_of,
    own_guess,
    plies_left,
    promising_moves,
    win_value,
)
from ttt.node.protocol import Heuristic, Move, Moves, Node, in_steady_order, moves_of, utility_of
from ttt.node.sides import (
    OTHER,
    TURNS,
    mark_to_move,
    max_side,
    side_name,
    side_of,
    sign_for,
    winning_mark,
)

__all__ = [
    "MAX_CELLS",
    "MEMBERS",
    "OTHER",
    "TURNS",
    "ByNode",
    "Diagram",
    "Face",
    "Heuristic",
    "Move",
    "Moves",
    "Node",
    "Plan",
    "as_typed",
    "canonical",
    "check_node",
    "column_name",
    "face_of",
    "has_own_order",
    "has_twins",
    "in_steady_order",
    "is_same",
    "key_of",
    "mark_to_move",
    "max_side",
    "move_name",
    "moves_of",
    "name_of_game",
    "node_of",
    "opening_of",
    "own_guess",
    "picture_of",
    "plies_left",
    "promising_moves",
    "read_move",
    "side_name",
    "side_of",
    "sign_for",
    "text_of",
    "utility_of",
    "win_value",
    "winning_mark",
]
