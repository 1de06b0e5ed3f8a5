"""Where a game starts, from whatever names it: a node, a variant's name, or a board's words.

The variants' names are in `variants.NAMED`. "connect four" is a board, which `board.rules` reads.
"""

from typing import Any

from ttt.board import Position, Rules, as_rules
from ttt.board.position import check_position
from ttt.board.rules import CONNECT_FOUR
from ttt.checks import quote
from ttt.node import MEMBERS, Node, check_node, name_of_game
from ttt.variants import NAMED

TAKE_ANY_GAME = (
    "These take any game: ttt.play, puzzles, solve, evaluate, step_through, search.run and "
    "plots.tree; analysis.census, odds, audit, tournament, explain, review, audit_heuristic and "
    "cache_profile; and the players level, best, minimax, alpha_beta, mcts and random."
)


def as_start(game: Any, k: int | None = None, misere: bool = False, first: str = "X") -> Node:
    """A node as it is, a variant by its name, or the empty board of any rules; None is 3x3."""
    game = _by_name(game)
    if not _is_meant_as_a_node(game):
        return as_rules(game, k, misere).start(first)
    node = check_node(game)
    if isinstance(node, Position) and as_rules(node.rules, k, misere) == node.rules:
        k, misere = None, False  # They only repeat its rules.
    if k is not None or misere or first != "X":
        raise ValueError(f"{quote(node)} has its own rules. Leave out k, misere and first.")
    return node


def as_node(position: Any) -> Node:
    """A node as it is, or a game by its name. Other text might be a board or its marks."""
    if isinstance(position, str) and is_a_name(position):
        return as_start(position)
    return check_node(position) if _is_meant_as_a_node(position) else check_position(position)


def boards_only(node: Any, call: str) -> Position:
    """The position, or the refusal of a `call` that cannot take another game."""
    node = node if isinstance(node, Position) else as_node(node)
    if not isinstance(node, Position):
        raise ValueError(
            f"{call} takes boards alone, such as ttt.Rules(3).start(), and not "
            f"{name_of_game(node)}. {TAKE_ANY_GAME}"
        )
    return node


def board_rules(board: Any, call: str, k: int | None = None, misere: bool = False) -> Rules:
    """As `as_rules`, with the same refusal for another game."""
    if _is_meant_as_a_node(_by_name(board)):
        boards_only(board, call)
    return as_rules(board, k, misere)


def is_a_name(text: str) -> bool:
    return text.strip().lower() in NAMED or bool(CONNECT_FOUR.match(text.strip().lower()))


def _by_name(game: Any) -> Any:
    return NAMED.get(game.strip().lower(), game) if isinstance(game, str) else game


def _is_meant_as_a_node(game: Any) -> bool:
    """Half a node is too, so that it is told what it lacks."""
    return isinstance(game, Position) or not set(MEMBERS).isdisjoint(dir(game))
