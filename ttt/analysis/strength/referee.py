"""Asking a player for moves, while watching for signs that it is random inside."""

import pickle
import random

import numpy as np

from ttt.node import Node, mark_to_move, moves_of
from ttt.players.answers import Player, Weights, name_of, weighted_moves
from ttt.players.names import is_built_in
from ttt.work import Watch, current_watch, watching

ALWAYS_REPEAT = 5_000  # Every position of 3x3 is asked about again...
THEN_EVERY = 64  # ...and on larger boards a sample of the rest.


class Referee:
    """An exact analysis holds only if a player's answer depends on the position alone.

    `saw_chance` turns true once a repeated question gets another answer, or draws on the global
    generator of `random` or numpy. A private generator that never changed an answer goes unseen.
    """

    def __init__(self) -> None:
        self.questions = 0
        self.saw_chance = False

    def ask(self, player: Player, position: Node) -> Weights:
        self.questions += 1
        try:
            moves = weighted_moves(player, position)
            if self.questions <= ALWAYS_REPEAT or self.questions % THEN_EVERY == 0:
                before = _global_generators()
                changed = any(weighted_moves(player, position) != moves for _ in range(2))
                self.saw_chance |= changed or _global_generators() != before
        except Exception as error:
            error.add_note(f"{name_of(player)} was asked for a move in {position!r}.")
            raise
        return moves


def check_can_play(player: Player, start: Node, side: str) -> None:
    """Let one of our own players refuse the game now. Asking anyone else's could change it."""
    opening = start
    if mark_to_move(start, start) != side and not start.is_over:
        opening = start.after(moves_of(start)[0])
    if is_built_in(player) and not opening.is_over:
        with watching(Watch(hurried=True, on_check=current_watch().check)):
            player(opening)


def _global_generators() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())
