"""Proving a line of play within one time limit, for `explain` and `review`."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ttt import engine
from ttt.board import DRAW, LOSS, OTHER, WIN, Position
from ttt.checks import check_seconds
from ttt.engine.exact import MAX_READABLE_CELLS, sensible_moves
from ttt.engine.loading import load
from ttt.engine.prover import PROVE, Prover
from ttt.engine.tables import MAX_TABLE_CELLS
from ttt.search.outcomes import best_moves
from ttt.work import Clock, Task, Watch, current_watch, watching

SHORTENING = 0.2  # The most of the time that goes on looking for the shortest line.

T = TypeVar("T")


class Allowance:
    """The time for several proofs together. Stop ends it early."""

    def __init__(self, seconds: float) -> None:
        self.seconds = check_seconds(seconds)
        self.clock = Clock(self.seconds, can_hurry=True)

    def ask(self, prove: Callable[..., T], position: Position) -> T:
        """`prove(position)`, or TimeoutError."""
        outer = current_watch()

        def relay() -> None:
            outer.nodes = inner.nodes
            if self.clock.has_passed():
                raise TimeoutError(
                    f"No proof within seconds={self.seconds:g} for this position of "
                    f"{position.rules}. Allow more seconds, or try later in the game."
                )

        inner = Watch(on_check=relay, nodes=outer.nodes)
        if position.rules.size > MAX_READABLE_CELLS and prove is engine.solve:
            load(self.clock, PROVE)
        relay()
        with watching(inner):
            return prove(position, seconds=self.seconds)


def proving_line(position: Position, seconds: float) -> tuple[int, list[int], bool]:
    """The value, moves that bear it out, and whether they are both sides' best to the end.

    Raises TimeoutError if not even the value is proved. After that it only cuts the line short.
    """
    if position.is_over:
        return position.utility, [], True
    time, now, line = Allowance(seconds), position, []
    if position.rules.size <= MAX_TABLE_CELLS:
        while not now.is_over:
            choices = best_moves(time.ask(engine.evaluate, now))
            # Among equals, show the move that a person would try: a block before a shrug.
            line.append(next(cell for cell in now.promising_moves() if cell in choices))
            now = now.after(line[-1])
        return now.utility * (1 if now.turn == position.turn else -1), line, True

    solution = time.ask(engine.solve, position)
    with suppress(TimeoutError):
        while not now.is_over:
            sensible = sensible_moves(now)
            is_lost = solution.value == (LOSS if now.turn == position.turn else WIN)
            move = next(cell for cell in now.promising_moves() if cell in sensible)
            if not (is_lost or len(sensible) == 1 or now.after(move).winner == now.turn):
                move = (time.ask(engine.solve, now) if line else solution).move or 0
            line.append(move)
            now = now.after(move)
    if solution.value == DRAW:
        return DRAW, line, now.is_over
    winner = position.turn if solution.value == WIN else OTHER[position.turn]
    until = min(1, time.clock.share_used() + SHORTENING)
    shortest = time.clock.run(_shortest_line(position, winner), until)
    return solution.value, shortest or line, bool(shortest)


def _shortest_line(position: Position, winner: str) -> Task[list[int]]:
    """The winner hurries, and the loser delays."""
    prover, line = Prover(position.rules, winner), []
    length, _ = yield from prover.quickest(position)
    for plies in range(length, 0, -1):
        if position.turn == winner:
            move = (yield from prover.ask(position, plies)).move or 0
        else:
            for move in position.promising_moves():
                after = position.after(move)
                if after.is_over != (plies == 1):
                    continue
                if plies <= 3 or not (yield from prover.ask(after, plies - 3)).attacker_wins:
                    break
        line.append(move)
        position = position.after(move)
    return line
