"""Where a game starts, from whatever names it: a node, a variant's name, or a board's words."""

from typing import Any

from ttt.board import Position, as_rules
from ttt.checks import quote
from ttt.search.node import MEMBERS, Node, check_node
from ttt.variants import Disappearing, Notakto, Ultimate, Wild

NAMED: dict[str, Node] = {
    "ultimate": Ultimate(),
    "disappearing": Disappearing(),
    "wild": Wild(),
    "notakto": Notakto(),
}


def as_start(game: Any, k: int | None = None, misere: bool = False, first: str = "X") -> Node:
    """A node as it is, a variant by its name, or the empty board of any rules; None is 3x3."""
    if isinstance(game, str):
        game = NAMED.get(game.strip().lower(), game)
    if not any(name in dir(game) for name in MEMBERS):  # Half a node is still meant as one.
        return as_rules(game, k, misere).start(first)
    node = check_node(game)
    if isinstance(node, Position) and as_rules(node.rules, k, misere) == node.rules:
        k, misere = None, False  # They only repeat its rules.
    if k is not None or misere or first != "X":
        raise ValueError(f"{quote(node)} has its own rules. Leave out k, misere and first.")
    return node


def name_of_game(start: Node) -> str:
    """For a title: "3x3 k=3", "Ultimate", or the class of a game of your own."""
    return str(start.rules) if isinstance(start, Position) else type(start).__name__
