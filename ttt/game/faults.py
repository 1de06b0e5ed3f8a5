"""A game that somebody has just written may raise. Then we say which move did it, and go on."""

from traceback import walk_tb

from ttt.board import Position
from ttt.checks import quote
from ttt.node import Move, Node, move_name, moves_of


class GameError(ValueError):
    """A game's own code has raised. That exception is this one's cause."""


def checked_after(node: Node, move: Move) -> Node:
    """The node after `move`, once it has answered all that a view will ask of it."""
    if isinstance(node, Position):
        return node.after(move)
    try:
        child = node.after(move)
        try_out(child)
    except Exception as error:
        raise GameError(_failure(node, move_name(node, move), error)) from error
    return child


def try_out(node: Node) -> None:
    """Ask now, while a fault can still be kept out of the game."""
    hash((node, node.turn, str(node)))
    if node.is_over:
        float(node.utility)
    else:
        for move in moves_of(node):
            move_name(node, move)


def failure_in_search(root: Node, error: Exception) -> str | None:
    """A search tries moves that nobody sees. If `after` raised, the traceback knows for which."""
    if isinstance(root, Position):
        return None
    for frame, _ in walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_name == "after" and code.co_argcount >= 2:
            node, move = (frame.f_locals.get(name) for name in code.co_varnames[:2])
            if isinstance(node, type(root)):
                return _failure(node, f"{quote(move)} from {quote(node)}", error)
    return None


def _failure(node: Node, move: str, error: Exception) -> str:
    return f"{type(node).__name__} failed on the move {move}, with {type(error).__name__}: {error}"
