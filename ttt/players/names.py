"""The built-in players, by name."""

from functools import partial
from typing import Any

from ttt.checks import quote
from ttt.players.answers import Player
from ttt.players.at_random import random
from ttt.players.blocking import blocker
from ttt.players.levels import LEVELS, level
from ttt.players.monte_carlo import mcts
from ttt.players.rules_of_thumb import easy, medium, rulebook
from ttt.players.searching import alpha_beta, best, minimax


def _at_level(number: int) -> Player:
    player: Any = partial(level, level=number)
    player.__name__ = f"level {number}"
    named: Player = player
    return named


BY_LEVEL = {number: _at_level(number) for number in LEVELS}
_BY_METHOD = (best, minimax, alpha_beta, mcts, rulebook, blocker, medium, easy, random)
BUILT_IN: dict[str, Player] = {each.__name__: each for each in (*BY_LEVEL.values(), *_BY_METHOD)}


def is_built_in(player: Player) -> bool:
    """Also with options of its own, or as a learner."""
    function = player.func if isinstance(player, partial) else player
    return str(getattr(function, "__module__", "")).startswith(("ttt.players", "ttt.learning"))


def as_player(player: Any) -> Player:
    """A function, a built-in player's name, or a student's work: a CS50 module or a file's path."""
    if isinstance(player, str) and player.lower() in BUILT_IN:
        return BUILT_IN[player.lower()]
    if isinstance(player, type) or not callable(player):
        from ttt.classroom.work_as_player import player_in

        player = player_in(player) or player
    if not callable(player):
        raise ValueError(
            f"{quote(player)} is not a player. "
            f"Use one of {', '.join(BUILT_IN)}, or a function from a position to a move."
        )
    function: Player = player
    return function
