"""An unfinished board's exact answers: they are proved, or not given at all."""

from contextlib import closing
from typing import NoReturn

from ttt import search
from ttt.board import DRAW, Position
from ttt.board.threats import sensible_moves
from ttt.engine.boards import book
from ttt.engine.boards.arrays import mirror_moves
from ttt.engine.boards.drop_prover import fits_in_bits
from ttt.engine.boards.loading import load
from ttt.engine.boards.solver import (
    Solver,
    keep,
    kept_for,
    proof_table_for,
    prover_for,
    proving_kernel,
)
from ttt.engine.boards.tables import MAX_TABLE_CELLS, whole_game
from ttt.engine.boards.threads import move_value_together, value_together
from ttt.search.outcomes import Outcome, Solution
from ttt.work import Clock, Task

MAX_READABLE_CELLS = 9  # Up to here the readable search is done before numba could load.


def solve(position: Position, seconds: float, threads: int) -> Solution:
    if position.rules.size <= MAX_READABLE_CELLS:
        result = search.run(position, prune=True, symmetry=True, order=True)
        return Solution(int(result.value), result.move)
    clock = Clock(seconds)
    load(clock, proving_kernel(position.rules))
    proof_table = kept_for(position, itself=False) or proof_table_for(position.rules)
    with closing(value_together(position, proof_table, threads)) as task:
        value, move = clock.run(task) or _time_out(position, seconds)
    if value != DRAW and not fits_in_bits(position.rules):
        keep(position, proof_table)
    return Solution(value, sensible_moves(position)[0] if move is None else move)


def evaluate(position: Position, seconds: float) -> dict[int, Outcome]:
    clock = Clock(seconds)
    if position.rules.size > MAX_TABLE_CELLS:
        load(clock, proving_kernel(position.rules))
        return clock.run(outcomes(position)) or _time_out(position, seconds)
    table = whole_game(
        position.rules, lambda _: clock.has_passed() and _time_out(position, seconds)
    )
    return table.outcomes(position)


def move_values(position: Position, seconds: float, threads: int) -> dict[int, float]:
    """From the book, or else by one proof for each set of moves that mirror each other."""
    clock, values = Clock(seconds), book.move_values(position)
    proof_table = proof_table_for(position.rules)
    for move, mirrors in mirror_moves(position).items():
        if move not in values:
            load(clock, proving_kernel(position.rules))
            with closing(move_value_together(position, move, proof_table, threads)) as task:
                outcome = clock.run(task) or _time_out(position, seconds)
            values.update(dict.fromkeys(mirrors, int(outcome.value)))
    return dict(sorted(values.items()))


def from_book(position: Position) -> Solution | None:
    best = book.best_moves(position)
    move = next((move for move in position.promising_moves() if move in best), None)
    return None if move is None else Solution(best[move], move)


def outcomes(position: Position, solver: Solver | None = None) -> Task[dict[int, Outcome]]:
    """The work of `evaluate`: one proof for each set of moves that mirror each other."""
    solver = solver or Solver(proof_table_for(position.rules))
    found: dict[int, Outcome] = {}
    for mirrors in sorted(set(mirror_moves(position).values())):
        move = mirrors[0]
        outcome = yield from solver.move_value(position, move)
        outcome = yield from solver.with_distance(position, move, outcome)
        found.update(dict.fromkeys(mirrors, outcome))
    return dict(sorted(found.items()))


def shortest_line(position: Position, winner: str) -> Task[list[int]]:
    """The winner hurries, and the loser delays."""
    prover, line = prover_for(proof_table_for(position.rules), winner), []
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


def _time_out(position: Position, seconds: float) -> NoReturn:
    raise TimeoutError(
        f"No proof within seconds={seconds:g} for this position of {position.rules}, which has "
        f"{position.plies_left} free cells. Allow more seconds, or take an estimated move from "
        "ttt.players.best."
    )
