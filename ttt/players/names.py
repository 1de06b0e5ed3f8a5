"""The built-in players, by name."""

from ttt.checks import quote
from ttt.players.answers import Player
from ttt.players.at_random import random
from ttt.players.blocking import blocker
from ttt.players.looking_ahead import alpha_beta
from ttt.players.monte_carlo import mcts
from ttt.players.perfect import best, minimax
from ttt.players.rules_of_thumb import easy, medium, rulebook

BUILT_IN: dict[str, Player] = {
    each.__name__: each
    for each in (best, minimax, alpha_beta, mcts, rulebook, blocker, medium, easy, random)
}
BOARDS_ONLY = {"rulebook", "blocker", "medium", "easy"}


def as_player(player: str | Player) -> Player:
    if callable(player):
        return player
    if isinstance(player, str) and player.lower() in BUILT_IN:
        return BUILT_IN[player.lower()]
    raise ValueError(
        f"{quote(player)} is not a player. "
        f"Use one of {', '.join(BUILT_IN)}, or a function from a position to a move."
    )
