"""Values and distances on a board, from whichever prover suits it; and the tables that are kept."""

from functools import lru_cache
from itertools import count

from ttt.board import DRAW, LOSS, WIN, Position, Rules
from ttt.engine.boards.decisions import Decider
from ttt.engine.boards.drop_prover import SEARCH_DROPS, DropProver, DropTable, fits_in_bits
from ttt.engine.boards.loading import Kernel
from ttt.engine.boards.proof_table import ProofTable
from ttt.engine.boards.prover import PROVE, Prover
from ttt.node import OTHER
from ttt.search.outcomes import Outcome
from ttt.work import Task, at_most

AnyProofTable = ProofTable | DropTable

# The search for a short win: how deep, its turn in so many rounds, and its slices in all.
SHORT_PLIES, SHORT_EVERY, SHORT_SLICES = 7, 12, 60


def proving_kernel(rules: Rules) -> Kernel:
    return SEARCH_DROPS if fits_in_bits(rules) else PROVE


def proof_table_for(rules: Rules) -> AnyProofTable:
    """A fresh one. But a table of drops serves every position of its board, so one is kept."""
    return _drop_table(rules) if fits_in_bits(rules) else ProofTable(rules)


def fresh_table_for(rules: Rules) -> AnyProofTable:
    return DropTable(rules) if fits_in_bits(rules) else ProofTable(rules)


_drop_table = lru_cache(maxsize=1)(DropTable)


def prover_for(proof_table: AnyProofTable, attacker: str, thread: int = 0) -> Decider:
    if isinstance(proof_table, DropTable):
        return DropProver(attacker, proof_table, thread)
    return Prover(proof_table.rules, attacker, proof_table, thread)


class Solver:
    """Values and distances, from a prover for each side."""

    def __init__(self, proof_table: AnyProofTable, thread: int = 0) -> None:
        self.proof_table, self._thread = proof_table, thread
        self.provers = {mark: prover_for(proof_table, mark, thread) for mark in OTHER}

    def value(
        self, position: Position, favourite: str | None = None
    ) -> Task[tuple[int, int | None]]:
        """The value of an unfinished position, and a move that keeps it unless it is lost.

        The first question is whether the `favourite` wins; by default, the side to move.
        """
        # Either question may be out of reach while the other is easy, so they take turns.
        # A win for one side also answers the other's.
        favourite = favourite or position.turn
        sides = favourite, OTHER[favourite]
        asked = {mark: self.provers[mark].ask(position) for mark in sides}
        holding = None
        # The second player has no win from an empty board, or the first could steal its strategy.
        # Under gravity that fails, but the two questions are about as hard, and share their work.
        is_lopsided = position.ply == 0 and not position.rules.misere
        at_once = 1 if is_lopsided or isinstance(self.proof_table, DropTable) else 2
        short_win = at_most(SHORT_SLICES, self._short_win(position))
        rounds = count(1)
        while asked:
            # A prover may follow a long line for ever, and never come back to a short one.
            if next(rounds) % SHORT_EVERY == 0 and (found := (yield from at_most(2, short_win))):
                return found
            for mark, task in list(asked.items())[:at_once]:
                if decision := (yield from at_most(2, task)):
                    if decision.attacker_wins:
                        return WIN if mark == position.turn else LOSS, decision.move
                    if mark != position.turn:
                        holding = decision.move
                    del asked[mark]
        return DRAW, holding

    def _short_win(self, position: Position) -> Task[tuple[int, int | None] | None]:
        """As `value`, if either side wins within a few plies."""
        rules, mover = position.rules, position.turn
        # Its limits would write over the long proof. A table of drops holds only bounds.
        own_table = self.proof_table if fits_in_bits(rules) else ProofTable(rules)
        for plies in range(1, min(SHORT_PLIES, position.plies_left) + 1):
            moves_last = mover if plies % 2 else OTHER[mover]
            attacker = OTHER[moves_last] if rules.misere else moves_last
            prover = prover_for(own_table, attacker, self._thread)
            decision = yield from prover.ask(position, plies)
            if decision.attacker_wins:
                return WIN if attacker == mover else LOSS, decision.move
        return None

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


_kept: tuple[Position, AnyProofTable] | None = None


def keep(position: Position, proof_table: AnyProofTable) -> None:
    """Hold on to the proof that somebody has won this position, in place of any other."""
    global _kept
    if kept_for(position) is not proof_table:
        _kept = position, proof_table


def kept_for(position: Position, itself: bool = True) -> AnyProofTable | None:
    """The kept proof, if this position follows from its own; or is its own, unless not `itself`."""
    root, proof_table = _kept or (None, None)
    if root is None or root.rules != position.rules or (root == position and not itself):
        return None
    has_lost_marks = (root.x_bits & ~position.x_bits) | (root.o_bits & ~position.o_bits)
    return None if has_lost_marks else proof_table


def forget_proof() -> None:
    global _kept
    _kept = None
    _drop_table.cache_clear()
