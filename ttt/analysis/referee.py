"""Asking a player for moves, while watching for signs that it is random inside."""

import pickle
import random

import numpy as np

from ttt.board import Position
from ttt.players.calling import Player, name_of, offered_moves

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

    def ask(self, player: Player, position: Position) -> tuple[int, ...]:
        self.questions += 1
        try:
            moves = offered_moves(player, position)
            if self.questions <= ALWAYS_REPEAT or self.questions % THEN_EVERY == 0:
                before = _global_generators()
                changed = any(offered_moves(player, position) != moves for _ in range(2))
                self.saw_chance |= changed or _global_generators() != before
        except Exception as error:
            error.add_note(f"{name_of(player)} was asked for a move in {position!r}.")
            raise
        return moves


def _global_generators() -> object:
    return random.getstate(), pickle.dumps(np.random.get_state())
