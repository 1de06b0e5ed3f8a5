"""The two sides: who is to move, whose view a value is in, and who has won."""

from collections.abc import Hashable

from ttt.node.protocol import Node

OTHER = {"X": "O", "O": "X"}
TURNS = ("MAX", "MIN", "CHANCE")  # In a textbook's tree.


def side_name(turn: Hashable) -> str:
    """A bare number would pass for a value."""
    return turn if isinstance(turn, str) else f"side {turn}"


def side_of(node: Node) -> Hashable:
    """Whose view a node's value is in: its mover's, or MAX's where chance moves."""
    return "MAX" if node.turn == "CHANCE" else node.turn


def sign_for(side: Hashable, node: Node) -> int:
    """1 or -1: what turns a value at `node` into `side`'s view, and back."""
    return 1 if side_of(node) == side else -1


def max_side(root: Node) -> Hashable:
    """Who MAX is. Where the game does not say, it is the side that moves at the root."""
    return "MAX" if root.turn in TURNS else root.turn


def mark_to_move(start: Node, node: Node) -> str:
    """ "X" or "O". Where a game's sides have other names, X is the one that moves at `start`."""
    first = "O" if start.turn == "O" else "X"
    return first if node.turn == start.turn else OTHER[first]


def winning_mark(start: Node, node: Node) -> str | None:
    """The mark of the side that has won a game from `start`, if one has."""
    if not node.is_over or node.utility == 0:
        return None
    mover = mark_to_move(start, node)
    return mover if node.utility > 0 else OTHER[mover]
