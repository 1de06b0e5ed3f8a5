"""`solve` and `evaluate`: answers that are proved, or not given at all."""

from contextlib import closing
from dataclasses import dataclass
from typing import NoReturn

from ttt import search
from ttt.board import DRAW, OTHER, Position
from ttt.board.position import check_position
from ttt.board.threats import completing_cells
from ttt.checks import check_seconds
from ttt.engine.arrays import mirror_moves
from ttt.engine.drop_prover import fits_in_bits
from ttt.engine.loading import load
from ttt.engine.solver import Solver, keep, kept_for, proof_table_for, proving_kernel
from ttt.engine.tables import MAX_TABLE_CELLS, whole_game
from ttt.engine.threads import check_threads, value_together
from ttt.search.node import Move
from ttt.search.outcomes import Outcome
from ttt.work import Clock, Task

MAX_READABLE_CELLS = 9  # Up to here the readable search is done before numba could load.


@dataclass(frozen=True)
class Solution:
    value: float  # For the side to move. On a board it is 100, 0 or -100.
    move: Move  # Keeps the value; None once the game is over.


def solve(position: Position, *, seconds: float = 60, threads: int | None = None) -> Solution:
    """The value of a position with best play, and a move that keeps it.

    Raises TimeoutError if there is no proof within `seconds`. The one-off compilation of the
    engine is not counted. A long proof uses every core, unless `threads` says otherwise.
    """
    position, seconds = check_position(position), check_seconds(seconds)
    threads = check_threads(threads)
    if position.is_over:
        return Solution(position.utility, None)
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


def evaluate(position: Position, *, seconds: float = 60) -> dict[int, Outcome]:
    """For each free cell, what a move there leads to with best play, and in how many plies.

    Raises TimeoutError unless all of it is proved within `seconds`. The one-off compilation of
    the engine is not counted.
    """
    position, seconds = check_position(position), check_seconds(seconds)
    if position.is_over:
        return {}
    clock = Clock(seconds)
    if position.rules.size > MAX_TABLE_CELLS:
        load(clock, proving_kernel(position.rules))
        return clock.run(outcomes(position)) or _time_out(position, seconds)
    table = whole_game(
        position.rules, lambda _: clock.has_passed() and _time_out(position, seconds)
    )
    return table.outcomes(position)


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


def sensible_moves(position: Position) -> tuple[int, ...]:
    """The wins in one, or else the blocks, or else all moves. Under misère, the safe ones."""
    completing = completing_cells(position, position.turn)
    if position.rules.misere:
        return tuple(sorted({*position.moves} - {*completing})) or position.moves

    return completing or completing_cells(position, OTHER[position.turn]) or position.moves


def _time_out(position: Position, seconds: float) -> NoReturn:
    raise TimeoutError(
        f"No proof within seconds={seconds:g} for this position of {position.rules}, which has "
        f"{position.plies_left} free cells. Allow more seconds, or take an estimated move from "
        "ttt.players.best."
    )
