"""Exact solving against easyAI, with compiled code warm and every table cold.

T, the unit of the targets, is easyAI's time for 4x4 k=4 in the same run.
With PROOF_SECONDS set, this only reports how far the hardest boards get in that time each.
"""

import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from statistics import median

from benchmarks.easyai_adapter import easyai_value
from benchmarks.harness import Row, duration, faster, fastest
from ttt import Rules, analysis, engine
from ttt.board import DRAW, LOSS, WIN, as_rules
from ttt.engine import forget
from ttt.engine.boards import arrays
from ttt.engine.boards.tables import forget_tables
from ttt.work import Cancelled, Watch, watching

# The board, its known value, and the divisor of T in its target.
PROOFS = [
    ("4x4 k=4", DRAW, 1000),
    ("5x4 k=4", DRAW, 10),
    ("5x5 k=4", DRAW, 10),
    ("6x5 k=4", WIN, 10),
    ("6x6 k=4", WIN, 10),
    ("6x6 k=5", DRAW, 10),
    ("3x3x3 k=3", WIN, 10),
    ("7x6 k=5", DRAW, 1),
]
HARD_BOARDS = ["15x15 k=5", "25x25 k=5", "5x5x5x5 k=5", "7x7 k=4 misere"]

PEAK_MEMORY = """
import resource, sys, ttt
{}
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak * (1 if sys.platform == "darwin" else 1024))
"""
LOADING = """
import time
from ttt.engine.boards.guesser import LOOK_AHEAD
from ttt.engine.boards.prover import PROVE
began = time.perf_counter()
PROVE.load(), LOOK_AHEAD.load()
print(time.perf_counter() - began)
"""


def rows() -> Iterator[Row]:
    if seconds := os.environ.get("PROOF_SECONDS"):
        yield from (_how_far(board, float(seconds)) for board in ("7x8 k=5", "8x8 k=5"))
        return
    peer = fastest(partial(easyai_value, Rules(3)))
    yield faster("Prove 3x3, without numba", _proof_time("3x3 k=3", DRAW), "easyAI", peer, 2)

    unit, compiling, loading = map(min, zip(*(_unit_and_loading() for _ in range(3)), strict=True))
    engine.choose(Rules(9, 5).start(), 0.01)  # Loads both kernels.
    for board, value, divisor in PROOFS:
        yield _against(f"Prove {board}", _proof_time(board, value), unit, divisor)
    slowest = max(_proof_time(f"{n}x{n} k={n}", DRAW) for n in range(5, 26))
    yield _against("Prove NxN k=N, the slowest of N = 5 to 25", slowest, unit, 10)
    yield _against("`evaluate` 3x3x3 after the centre", fastest(_replies, setup=_cool), unit, 10)

    yield _against("Census of 4x4", fastest(_census, repeats=3, setup=_cool), unit, 2)
    peak = _in_new_process(PEAK_MEMORY.format("ttt.analysis.census(4)"))
    yield Row("Census of 4x4, peak memory", f"{peak / 1e6:.0f} MB", "", "", "1 GB", peak < 1e9)

    for job, lateness in (("a limit of 0.2 s", _overrun), ("a cancel or a hurry", _reaction)):
        worst = max(lateness(call, board) for call in _CALLS for board in HARD_BOARDS)
        yield Row(f"Worst delay after {job}", duration(worst), "", "", "50 ms", worst <= 0.05)

    yield _against("First compilation of both kernels", compiling, unit, 1 / 8)
    yield Row("Loading them in a later process", duration(loading), "", "", "none", True)

    for board, value in (("7x7 k=5", DRAW), ("9x9 k=6", DRAW), ("4x7 k=4", DRAW), ("4x9 k=4", WIN)):
        seconds = _proof_time(board, value, 3)
        yield Row(f"Prove {board}", duration(seconds), "", f"{seconds / unit:.2f} T", "none", True)
    yield _against("Prove 4x8 k=4", _proof_time("4x8 k=4", DRAW, 3), unit, 1 / 8)
    one, two = (median(_proof_time("4x4x4", WIN, 1, n) for _ in range(5)) for n in (1, 2))
    yield _against("Prove 4x4x4 k=4", two, unit, 1 / 3)
    yield faster("Prove 4x4x4 k=4 on two threads", two, "one thread", one, 1.5)
    peak = _in_new_process(PEAK_MEMORY.format("ttt.solve(ttt.Rules((4, 8), 4).start())"))
    yield Row("Prove 4x8 k=4, peak memory", f"{peak / 1e6:.0f} MB", "", "", "1 GB", peak < 1e9)


def _how_far(board: str, seconds: float) -> Row:
    """Try the whole board; if that is too hard, say how much was searched."""
    engine.solve(Rules(5).start())  # Loads the kernel.
    began, result = time.perf_counter(), "unproved"
    with watching(Watch()) as watch, suppress(TimeoutError):
        value = engine.solve(as_rules(board).start(), seconds=seconds).value
        result = {WIN: "a win", DRAW: "a draw", LOSS: "a loss"}[value]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (
        1 if sys.platform == "darwin" else 1024
    )
    result += f", {watch.nodes / 1e6:,.0f} million nodes, {peak / 1e6:.0f} MB"
    return Row(f"Prove {board}", duration(time.perf_counter() - began), "", result, "none", True)


def _unit_and_loading() -> tuple[float, float, float]:
    """T, the first compilation and a later load: in turns, so that all meet the same noise."""
    unit = fastest(partial(easyai_value, Rules(4)), repeats=1)
    with tempfile.TemporaryDirectory() as cache:
        first, later = (_in_new_process(LOADING, NUMBA_CACHE_DIR=cache) for _ in range(2))
    return unit, first, later


def _against(job: str, ours: float, unit: float, divisor: float) -> Row:
    target = f"T / {divisor}" if divisor > 1 else f"{1 / divisor:g} T"
    result = f"T / {unit / ours:,.1f}" if ours < unit else f"{ours / unit:.2f} T"
    return Row(job, duration(ours), f"T: {duration(unit)}", result, target, ours <= unit / divisor)


def _cool() -> None:
    forget_tables()
    forget()
    arrays.geometry.cache_clear()


def _proof_time(board: str, value: int, repeats: int = 5, threads: int = 2) -> float:
    def prove() -> None:
        # Fresh rules, so that finding the lines and symmetries is counted too.
        start = as_rules(board).start()
        assert engine.solve(start, seconds=600, threads=threads).value == value, board

    return fastest(prove, repeats, _cool)


def _replies() -> None:
    outcomes = engine.evaluate(Rules((3, 3, 3)).start().after(13)).values()
    assert {outcome.value for outcome in outcomes} == {LOSS}
    assert 1 + max(outcome.plies for outcome in outcomes) == 7


def _census() -> None:
    assert analysis.census(4).positions == 9_722_011


_CALLS = (engine.solve, engine.evaluate, engine.choose, engine.appraise)


def _overrun(call: Callable[..., object], board: str) -> float:
    position = as_rules(board).start().after(0)
    began = time.perf_counter()
    with suppress(TimeoutError):
        call(position, seconds=0.2)
    return time.perf_counter() - began - 0.2


def _reaction(call: Callable[..., object], board: str) -> float:
    position, worst = as_rules(board).start().after(0), 0.0

    def work(watch: Watch) -> None:
        with watching(watch), suppress(Cancelled):
            call(position, seconds=60)

    for flag in ("cancelled", "hurried") if call in _CALLS[2:] else ("cancelled",):
        watch = Watch()
        worker = threading.Thread(target=work, args=[watch])
        worker.start()
        time.sleep(0.2)
        began = time.perf_counter()
        setattr(watch, flag, True)
        worker.join()
        worst = max(worst, time.perf_counter() - began)
    return worst


def _in_new_process(code: str, **variables: str) -> float:
    environment = {**os.environ, **variables}
    return float(subprocess.check_output([sys.executable, "-c", code], env=environment))
