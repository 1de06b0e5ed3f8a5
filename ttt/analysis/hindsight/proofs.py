"""Proving a line of play within one time limit, for `explain` and `review`."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from ttt import engine
from ttt.board import DRAW, LOSS, WIN, Position
from ttt.board.threats import sensible_moves
from ttt.checks import check_seconds
from ttt.engine import remembering
from ttt.node import OTHER, Move, Node, key_of, name_of_game, promising_moves, utility_of
from ttt.work import Clock, Watch, current_watch, watching

SHORTENING = 0.2  # The most of the time that goes on looking for the shortest line.
BOOK_SECONDS = 1  # The most for distances in the opening book, where few are within reach.

T = TypeVar("T")


class Allowance:
    """The time for several proofs together. Stop ends it early."""

    def __init__(self, seconds: float) -> None:
        self.seconds = check_seconds(seconds)
        self.clock = Clock(self.seconds, can_hurry=True)

    def solve(self, position: Node) -> engine.Solution:
        """From the opening book, which takes no time; or by a proof, or TimeoutError."""
        return engine.from_book(position) or self.ask(engine.solve, position)

    def ask(self, prove: Callable[..., T], position: Node) -> T:
        """`prove(position)`, or TimeoutError."""
        outer = current_watch()

        def relay() -> None:
            outer.nodes = inner.nodes
            if self.clock.has_passed():
                raise TimeoutError(
                    f"No proof within seconds={self.seconds:g} for this position of "
                    f"{name_of_game(position)}. Allow more seconds, or try later in the game."
                )

        inner = Watch(on_check=relay, nodes=outer.nodes)
        if prove is engine.solve or engine.cost(position).needs_prover:
            engine.wait_for_compiler(position, self.clock)
        relay()
        with watching(inner):
            return prove(position, seconds=self.seconds)


class Proof(NamedTuple):
    value: float  # For the side to move.
    moves: list[Move]  # They bear it out.
    is_best: bool  # Whether they are both sides' best, to the end or until a position repeats.
    shows_margin: bool = False


@remembering()
def proving_line(position: Any, seconds: float) -> Proof:
    """Raises TimeoutError unless the value is proved. After that, time only cuts the line short."""
    if position.is_over:
        return Proof(utility_of(position), [], True)
    if engine.cost(position).needs_prover:
        return _by_proofs(position, Allowance(seconds))
    return _by_table(position, Allowance(seconds))


def _by_table(position: Any, time: Allowance) -> Proof:
    best = next(iter(time.ask(engine.best_outcomes, position).values()))
    line, seen = [], set()
    while not position.is_over and key_of(position) not in seen:
        seen.add(key_of(position))
        equals = time.ask(engine.best_outcomes, position)
        # Among equals, show the move that a person would try: a block before a shrug.
        choices = [move for move in promising_moves(position) if move in equals]
        repeating = [move for move in choices if key_of(position.after(move)) in seen]
        line.append((repeating or choices)[0])  # The sooner a draw goes round, the clearer it is.
        position = position.after(line[-1])
    return Proof(best.value, line, True, best.shows_margin)


def _by_proofs(position: Position, time: Allowance) -> Proof:
    solution, now = time.solve(position), position
    line: list[Move] = []
    with suppress(TimeoutError):
        while not now.is_over:
            sensible = sensible_moves(now)
            is_lost = solution.value == (LOSS if now.turn == position.turn else WIN)
            move = next(cell for cell in now.promising_moves() if cell in sensible)
            if not (is_lost or len(sensible) == 1 or now.after(move).winner == now.turn):
                move = (time.solve(now) if line else solution).move
            line.append(move)
            now = now.after(move)
    if solution.value == DRAW:
        return Proof(DRAW, line, now.is_over)
    is_in_book = engine.from_book(position) is not None
    winner = position.turn if solution.value == WIN else OTHER[position.turn]
    share = min(SHORTENING, BOOK_SECONDS / time.seconds) if is_in_book else SHORTENING
    until = min(1, time.clock.share_used() + share)
    shortest = time.clock.run(engine.shortest_line(position, winner), until)
    return Proof(solution.value, shortest or line, bool(shortest))
