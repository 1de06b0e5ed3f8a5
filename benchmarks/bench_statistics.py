"""The position table against OpenSpiel, 4x4 against its census, and how a tournament grows."""

import subprocess
import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import product
from types import ModuleType

from benchmarks.harness import Row, faster, fastest, within
from ttt import analysis
from ttt.engine.boards.tables import forget_tables

FIELD = ["medium", "easy", "random"]
GAMES = 100
POSITIONS_MEMORY = """
import resource, sys, ttt
ttt.analysis.positions(4)
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(peak * (1 if sys.platform == "darwin" else 1024))
"""


def rows() -> Iterator[Row]:
    yield _position_table()
    yield from _four_by_four()

    few, many = (partial(analysis.tournament, FIELD, games=n, seed=0) for n in (GAMES, 10 * GAMES))
    job, base = f"Tournament of 3, {10 * GAMES:,} games a pairing", f"{GAMES} games"
    # Ten short runs are timed together, so that both sides meet as much of the machine's noise.
    times = [(fastest(many, 1), fastest(lambda: [few() for _ in range(10)], 1)) for _ in range(7)]
    long, ten_short = map(min, zip(*times, strict=True))
    yield within(f"{job}: time", long, base, ten_short / 10, 10)
    large, small = _peak_bytes(many), _peak_bytes(few)
    sizes = f"{large / 1000:.0f} kB", f"{base}: {small / 1000:.0f} kB"
    ratio = large / small
    yield Row(f"{job}: peak memory", *sizes, f"{ratio:.2f}x as much", "at most 10x", ratio <= 10)


def _four_by_four() -> Iterator[Row]:
    """Every call builds its own table."""
    command = [sys.executable, "-c", POSITIONS_MEMORY]
    peak = int(subprocess.check_output(command, stderr=subprocess.DEVNULL))
    census = fastest(partial(analysis.census, 4), 3, forget_tables)

    def in_censuses(job: str, seconds: float) -> Row:
        # The census's own time is reported once, with the engine.
        return within(job, seconds, "", census, 5)._replace(peer="A census of 4x4")

    for x, o in product(("random", "best"), repeat=2):
        ours = fastest(partial(analysis.odds, x, o, 4), 3, forget_tables)
        yield in_censuses(f"Exact odds on 4x4, `{x}` v `{o}`", ours)
    ours = fastest(partial(analysis.positions, 4), 3, forget_tables)
    yield in_censuses("`positions(4)`", ours)
    yield Row("`positions(4)`, peak memory", f"{peak / 1e6:.0f} MB", "", "", "1 GB", peak < 1e9)


def _position_table() -> Row:
    import pyspiel

    if find_spec("cvxpy") is None:
        # value_iteration imports this, which needs cvxpy, but calls it only for simultaneous moves.
        sys.modules["open_spiel.python.algorithms.lp_solver"] = ModuleType("lp_solver")
    from open_spiel.python.algorithms.value_iteration import value_iteration

    peer = partial(value_iteration, pyspiel.load_game("tic_tac_toe"), -1, 0.01)
    table = analysis.positions()
    for_x = table["value"].where(table["turn"] == "X", -table["value"]) / 100
    texts = table["text"].str.lower().str.replace("/", "\n")
    if peer() != dict(zip(texts, for_x, strict=True)):
        raise AssertionError("The two tables differ, so their times cannot be compared.")
    ours = fastest(analysis.positions, setup=forget_tables)
    return faster("3x3 position table", ours, "OpenSpiel value_iteration", fastest(peer, 3), 10)


def _peak_bytes(job: partial[object]) -> int:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak
