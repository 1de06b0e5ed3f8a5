"""Exact questions about one game, put to the compiled proof-number search."""

from typing import Any, NamedTuple

import numpy as np

from ttt.board import DRAW, LOSS, OTHER, WIN, Position, Rules
from ttt.engine import arrays, weights
from ttt.engine.arrays import INFINITE, NO_CELL, NO_LIMIT, SLICE
from ttt.engine.loading import Kernel
from ttt.engine.proof_table import ProofTable
from ttt.search.outcomes import Outcome
from ttt.work import Task, at_most, current_watch

MIXER = 0x5851F42D4C957F2D  # An odd number that hashes are multiplied by.
QUICK_SLICES = 8  # A question that outlasts these is worth a search for more symmetries.


class Decision(NamedTuple):
    attacker_wins: bool
    move: int | None  # How the side to move gets its way, if it does.


class Prover:
    """Decides whether `attacker` can force a win, and learns as it goes.

    Provers that work on one question together share one table, and are numbered from 1.
    """

    def __init__(
        self, rules: Rules, attacker: str, proof_table: ProofTable | None = None, thread: int = 0
    ) -> None:
        self.attacker, self.proof_table, self._thread = (
            attacker,
            proof_table or ProofTable(rules),
            thread,
        )

    def ask(self, position: Position, within: int = NO_LIMIT) -> Task[Decision]:
        """Can the attacker win this unfinished position within so many plies?"""
        proof_table, watch = self.proof_table, current_watch()
        board, proof, frames, stack = state = self.state(position, within)
        arrays.fill(proof, **weights.FIRST_TRY)
        for number, work in enumerate(arrays.slices()):
            yield
            if self._thread <= 1:
                yield from proof_table.grow()
            if number == QUICK_SLICES:
                yield from proof_table.seek_symmetries()
                arrays.fill(proof, **weights.PROOFS)
            is_settled = PROVE(*state, *proof_table.shared(), work)
            proof_table.entries += int(proof["added"])
            arrays.report(watch, board, proof)
            watch.depth = max(watch.depth, int(proof["depth"]))
            if is_settled:
                break
        tried = stack[: frames[0]["count"]]
        working = tried["cell"][tried["to_win"] == 0].tolist()
        move = working[0] if working and working[0] != NO_CELL else None
        mover_gets_its_way = bool(working)
        if position.turn == self.attacker:
            return Decision(mover_gets_its_way, move)
        return Decision(not mover_gets_its_way, move)

    def quickest(self, position: Position) -> Task[tuple[int, int | None]]:
        """The plies that the attacker needs in a position it has won, and the mover's best move.

        That is the quickest win, or else the slowest loss; None if all moves lose equally soon.
        """
        ends_the_game = OTHER[self.attacker] if position.rules.misere else self.attacker
        plies, holding = 1 if position.turn == ends_the_game else 2, None
        while not (decision := (yield from self.ask(position, plies))).attacker_wins:
            plies, holding = plies + 2, decision.move
        return plies, decision.move if position.turn == self.attacker else holding

    def state(self, position: Position, within: int) -> tuple[Any, ...]:
        """The kernel's own arguments at the start of a question."""
        free, is_defending = position.rules.size - position.ply, position.turn != self.attacker
        crossing = arrays.geometry(position.rules).crossing.ravel()
        proof = arrays.new(arrays.PROOF, turn=is_defending, limit=within, free=free, mixer=MIXER)
        arrays.fill(
            proof, shortcuts=self.proof_table.shortcuts, thread=self._thread, **weights.PROOFS
        )
        arrays.fill(proof, crossing=crossing, namesake=0, killers=NO_CELL)
        frames = np.zeros(free + 2, arrays.PROOF_FRAME)
        arrays.fill(frames[0], is_new=True, win_bound=INFINITE, fail_bound=INFINITE)
        stack = np.empty((free + 1) * (free + 2) // 2, arrays.CHILD)
        return arrays.board_of(position, self.attacker), proof, frames, stack


class Solver:
    """Values and distances, from a prover for each side."""

    def __init__(self, proof_table: ProofTable, thread: int = 0) -> None:
        self.proof_table = proof_table
        self.provers = {
            mark: Prover(proof_table.rules, mark, proof_table, thread) for mark in OTHER
        }

    def value(self, position: Position) -> Task[tuple[int, int | None]]:
        """The value of an unfinished position, and a move that keeps it unless it is lost."""
        # Either question may be out of reach while the other is easy, so they take turns.
        # A win for one side also answers the other's.
        sides = position.turn, OTHER[position.turn]
        asked = {mark: self.provers[mark].ask(position) for mark in sides}
        holding = None
        # The second player has no win from an empty board, or the first could steal its strategy.
        at_once = 1 if position.ply == 0 and not position.rules.misere else 2
        while asked:
            for mark, task in list(asked.items())[:at_once]:
                if decision := (yield from at_most(2, task)):
                    if decision.attacker_wins:
                        return WIN if mark == position.turn else LOSS, decision.move
                    if mark != position.turn:
                        holding = decision.move
                    del asked[mark]
        return DRAW, holding

    def move_value(self, position: Position, move: int) -> Task[Outcome]:
        """What a move leads to, with no distance unless it ends the game."""
        after = position.after(move)
        if after.is_over:
            return Outcome(-after.utility, 1 if after.winner else None)
        value, _ = yield from self.value(after)
        return Outcome(-value, None)

    def with_distance(self, position: Position, move: int, outcome: Outcome) -> Task[Outcome]:
        """The same outcome of that move, with its plies."""
        if outcome.value == DRAW or outcome.plies is not None:
            return outcome
        winner = position.turn if outcome.value == WIN else OTHER[position.turn]
        plies, _ = yield from self.provers[winner].quickest(position.after(move))
        return Outcome(outcome.value, plies + 1)


def _example() -> tuple[Any, ...]:
    prover = Prover(Rules(), "X")
    return *prover.state(Rules().start(), NO_LIMIT), *prover.proof_table.shared(), SLICE


PROVE = Kernel("proof", "prove", _example)
