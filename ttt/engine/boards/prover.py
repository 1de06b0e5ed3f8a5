"""Exact questions about one game, put to the compiled proof-number search."""

from typing import Any

import numpy as np

from ttt.board import Position, Rules
from ttt.engine.boards import arrays, weights
from ttt.engine.boards.arrays import INFINITE, NO_CELL, NO_LIMIT, SLICE
from ttt.engine.boards.decisions import Decider, Decision
from ttt.engine.boards.loading import Kernel
from ttt.engine.boards.proof_table import ProofTable
from ttt.work import Task, current_watch

MIXER = 0x5851F42D4C957F2D  # An odd number that hashes are multiplied by.
QUICK_SLICES = 8  # A question that outlasts these is worth a search for more symmetries.


class Prover(Decider):
    """For any board."""

    def __init__(
        self, rules: Rules, attacker: str, proof_table: ProofTable | None = None, thread: int = 0
    ) -> None:
        super().__init__(attacker, thread)
        self.proof_table = proof_table or ProofTable(rules)

    def ask(self, position: Position, within: int = NO_LIMIT) -> Task[Decision]:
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
        return self._decision(position, bool(working), move)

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


def _example() -> tuple[Any, ...]:
    prover = Prover(Rules(), "X")
    return *prover.state(Rules().start(), NO_LIMIT), *prover.proof_table.shared(), SLICE


PROVE = Kernel("proof", "prove", _example)
