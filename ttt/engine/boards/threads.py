"""One proof on several threads. Each searches from the root, and they meet in the table."""

from __future__ import annotations

import multiprocessing
from functools import partial
from threading import Event, get_ident

from ttt.board import Position
from ttt.checks import check_whole
from ttt.engine.boards.drop_prover import DropTable
from ttt.engine.boards.solver import AnyProofTable, Solver
from ttt.search.outcomes import Outcome
from ttt.work import Task, at_most, current_watch, start_thread, watching
from ttt.work.runners import usable_cores

MAX_THREADS = 32
SLICES_ALONE = 64  # A quick proof starts no thread, so it always gives the same move.
DROP_SLICES_ALONE = 6  # Most proofs of Connect Four would be over by then.


def check_threads(threads: int | None) -> int:
    """That number; by default one for each core, or just one in a worker of a pool of processes."""
    if threads is None:
        return 1 if multiprocessing.parent_process() else min(usable_cores(), MAX_THREADS)
    if check_whole("threads", threads, 1) > MAX_THREADS:
        raise ValueError(f"threads={threads} is too many. Use 1 to {MAX_THREADS}, or None.")
    return int(threads)


def value_together(
    position: Position, proof_table: AnyProofTable, threads: int, favourite: str | None = None
) -> Task[tuple[int, int | None]]:
    """`Solver.value`, from whichever thread is first. Closing the task ends the other threads."""
    answers: list[tuple[int, int | None]] = []
    is_over, caller, watch = Event(), get_ident(), current_watch()

    def work(number: int) -> Task[None]:
        answers.append((yield from Solver(proof_table, number).value(position, favourite)))

    def assist(number: int) -> None:
        if get_ident() != caller:  # Otherwise no thread could be started.
            with watching(watch):
                for _ in work(number):
                    if is_over.is_set():
                        break

    own = work(1 if threads > 1 else 0)  # A prover that works alone has the number 0.
    helpers = []
    yield from at_most(
        DROP_SLICES_ALONE if isinstance(proof_table, DropTable) else SLICES_ALONE, own
    )
    try:
        if not answers:
            for number in range(2, threads + 1):
                helpers.append(start_thread(partial(assist, number), "ttt prover", daemon=True))
        while not answers:
            yield next(own, None)
        return answers[0]
    finally:
        is_over.set()
        for helper in filter(None, helpers):
            helper.join()


def move_value_together(
    position: Position,
    move: int,
    proof_table: AnyProofTable,
    threads: int,
    favourite: str | None = None,
) -> Task[Outcome]:
    """Likewise for `Solver.move_value`."""
    after = position.after(move)
    if after.is_over:
        return Outcome(-after.utility, 1 if after.winner else None)
    value, _ = yield from value_together(after, proof_table, threads, favourite)
    return Outcome(-value, None)
