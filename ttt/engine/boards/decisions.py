"""The question that every exact answer is built from: can this side win within so many plies?"""

from abc import ABC, abstractmethod
from typing import NamedTuple

from ttt.board import Position
from ttt.engine.boards.arrays import NO_LIMIT
from ttt.node import OTHER
from ttt.work import Task


class Decision(NamedTuple):
    attacker_wins: bool
    move: int | None  # How the side to move gets its way, if it does.


class Decider(ABC):
    """Decides whether `attacker` can force a win, and learns as it goes.

    Those that work on one question together share one table, and are numbered from 1.
    """

    def __init__(self, attacker: str, thread: int) -> None:
        self.attacker, self._thread = attacker, thread

    @abstractmethod
    def ask(self, position: Position, within: int = NO_LIMIT) -> Task[Decision]:
        """Can the attacker win this unfinished position within so many plies?"""

    def quickest(self, position: Position) -> Task[tuple[int, int | None]]:
        """The plies that the attacker needs in a position it has won, and the mover's best move.

        That is the quickest win, or else the slowest loss; None if all moves lose equally soon.
        """
        ends_the_game = OTHER[self.attacker] if position.rules.misere else self.attacker
        plies, holding = 1 if position.turn == ends_the_game else 2, None
        while not (decision := (yield from self.ask(position, plies))).attacker_wins:
            plies, holding = plies + 2, decision.move
        return plies, decision.move if position.turn == self.attacker else holding

    def _decision(self, position: Position, mover_gets_its_way: bool, move: int | None) -> Decision:
        if position.turn == self.attacker:
            return Decision(mover_gets_its_way, move)
        return Decision(not mover_gets_its_way, move)
