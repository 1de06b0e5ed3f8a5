"""Which games each of our players refuses."""

from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any, cast

from ttt import engine
from ttt.board import Position
from ttt.checks import TooLargeError
from ttt.node import Node, name_of_game
from ttt.players.answers import Player, name_of
from ttt.players.blocking import blocker
from ttt.players.names import is_built_in
from ttt.players.rules_of_thumb import easy, medium, rulebook
from ttt.players.searching import MAX_FREE_CELLS, minimax

BOARDS_ONLY = (rulebook, blocker, medium, easy)


def handicap(player: Player | None, node: Node, *, moves_second: bool = False) -> str:
    """Why one of our players cannot play on from here, if it cannot. A user's has to be tried."""
    if player is None or not is_built_in(player):
        return ""
    function = player.func if isinstance(player, partial) else player
    is_board = isinstance(node, Position)
    if function in BOARDS_ONLY and not is_board:
        return f"{name_of(player)} plays boards alone"
    if function is minimax and _is_too_large_for_minimax(cast(Hashable, node), moves_second):
        limit = f"more than {MAX_FREE_CELLS} free cells" if is_board else name_of_game(node)
        return f"{name_of(player)} cannot search {limit} to the end"
    learnt = getattr(function, "rules", None)  # A learner knows one board.
    if learnt and not (isinstance(node, Position) and node.rules == learnt):
        return f"{name_of(player)} plays {learnt} alone"
    return ""


@lru_cache(maxsize=64, typed=True)  # Every repaint asks, and sizing up a game takes a while.
def _is_too_large_for_minimax(node: Any, moves_second: bool) -> bool:
    with suppress(Exception):  # A fault in the game is reported when somebody plays into it.
        try:
            engine.check_size(node, "minimax", "use 'best'", MAX_FREE_CELLS + moves_second)
        except TooLargeError:
            return True
    return False
