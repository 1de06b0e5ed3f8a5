"""The workbench, a large audit, the audit against BitBully, and how often the intervals hold."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import count

import bitbully
import numpy as np

import ttt
from benchmarks.harness import Row, fastest, within
from ttt import analysis
from ttt.analysis.evaluation.audit_heuristic import audit_of
from ttt.analysis.evaluation.fit_heuristic import Fit
from ttt.analysis.evaluation.truth import solved_positions
from ttt.analysis.evaluation.weighted_sum import measure_all
from ttt.board.threats import gaps
from ttt.node import OTHER
from ttt.plots import render
from ttt.search import open_lines
from ttt.widgets.tuning import INCHES

GAME = "connect four"
SAMPLES, SAMPLE_SIZE = 300, 150

# It prints its CPU seconds, its peak in bytes, and how far the audit raised that peak.
AUDIT = """
import pathlib, re, time, ttt
from ttt.engine import forget
def peak():  # getrusage would start from the parent's.
    status = pathlib.Path("/proc/self/status").read_text()
    return int(re.search("VmHWM:(.*)kB", status)[1]) * 1024
ttt.analysis.audit_heuristic(rules="connect four", sample=100, depths=[1, 2], seed=1)
forget()
before, began = peak(), time.process_time()
ttt.analysis.audit_heuristic(rules="connect four", sample={sample}, depths=[1, 2])
print(time.process_time() - began, peak(), peak() - before)
"""


def centre(position: ttt.Position) -> int:
    column = [position[row, 3] for row in range(6)]
    return sum(1 if mark == position.turn else -1 for mark in column if mark)


def lines_lacking(marks: int, position: ttt.Position) -> int:
    mine, theirs = (gaps(position, side, marks) for side in (position.turn, OTHER[position.turn]))
    return len(mine) - len(theirs)


FEATURES = {
    "centre": centre,
    "twos": partial(lines_lacking, 2),
    "threes": partial(lines_lacking, 1),
}


def slider() -> Row:
    """From the slider's new value to the new picture, rate, blunders and code, in the kernel."""
    bench, weights = ttt.tune(FEATURES, GAME, sample=500), count(2)

    def move() -> None:
        before = bytes(bench.picture.value)
        bench.sliders["threes"].value = next(weights)
        assert bytes(bench.picture.value) != before

    def chart() -> None:
        render.png(lambda ax: ax.plot(range(300)), INCHES)

    # In turn, so that both meet the same noise.
    ours, theirs = np.min([(fastest(move, 1), fastest(chart, 1)) for _ in range(15)], axis=0)
    bench.close()
    job = "A slider's move to the new picture, 500 positions, depth 2"
    return within(job, ours, "A line chart", theirs, 3)


def growth() -> Iterator[Row]:
    def audit(sample: int) -> list[float]:
        script = [sys.executable, "-c", AUDIT.format(sample=sample)]
        output = subprocess.run(script, capture_output=True, text=True, check=True).stdout
        return list(map(float, output.split()))

    def megabytes(peak: float, added: float) -> str:
        return f"{peak / 1e6:.0f} MB, of which it added {added / 1e6:.0f}"

    (time_of_few, *few), (time_of_many, *many) = audit(1000), audit(10_000)
    yield within(
        "An audit of 10,000 positions, CPU time", time_of_many, "Of 1,000", time_of_few, 11
    )
    ratio, peer = many[0] / few[0], f"Of 1,000: {megabytes(*few)}"
    yield Row(
        "Its peak memory", megabytes(*many), peer, f"{ratio:.2f}x", "at most 11x", ratio <= 11
    )


def against_bitbully() -> Row:
    """Every value, and every search's loss, worked out again from the peer's scores."""
    audit = analysis.audit_heuristic(open_lines, GAME, sample=500, depths=[1, 2, 3])
    solver, wrong = bitbully.BitBully(), 0
    for row, searches in audit.searches.groupby("position"):
        position = audit.positions[row]
        board = bitbully.Board((np.asarray(position) % 3).tolist())  # O is 2.
        values = {
            position.landing(column): 100 * np.sign(score)
            for column, score in solver.score_all_moves(board).items()
        }
        best = max(values.values())
        for search in searches.itertuples():
            liked = ttt.players.alpha_beta(position, search.depth, heuristic=open_lines)
            theirs = best, best - min(values[move] for move in liked), min(values.values()) < best
            wrong += (audit.estimates["value"][row], search.loss, search.at_stake) != theirs
    ours = f"{audit.searches['blunder'].sum()} blunders in {len(audit.searches):,} searches"
    job = "An audit of 500 positions at depths 1 to 3"
    return Row(job, ours, "BitBully's values", f"{wrong} differ", "0", wrong == 0)


def coverage() -> Iterator[Row]:
    """Each sample has a seed of its own. The truth is the figure for all of them together."""
    rates, differences, fits, measurements, values = [], [], [], [], []
    for seed in range(SAMPLES):
        solved = solved_positions(GAME, SAMPLE_SIZE, range(16, 31), seed)
        lines, middle = (audit_of(guess, "", solved, [1]) for guess in (open_lines, centre))
        rates.append(lines.by_depth[["rate_at_stake", "at_stake", "low", "high"]].iloc[0])
        paired = lines.against(middle).by_depth
        differences.append(paired[["difference", "at_stake", "low", "high"]].iloc[0])
        fits.append(Fit(FEATURES, solved, seed, 1).table[["low", "high"]].to_numpy())
        measurements.append(measure_all(FEATURES, solved.nodes).T)
        values.append(solved.values)

    def row(what: str, low: np.ndarray, high: np.ndarray, truth: np.ndarray) -> Row:
        share = ((low <= truth) & (truth <= high)).mean()
        job, peer = f"95% intervals of {what}", f"{SAMPLES * SAMPLE_SIZE:,} positions"
        ours = f"{SAMPLES} samples of {SAMPLE_SIZE}"
        return Row(job, ours, peer, f"{share:.1%} cover it", "92% to 98%", 0.92 <= share <= 0.98)

    for what, found in [("a blunder rate", rates), ("a paired difference", differences)]:
        figure, at_stake, low, high = np.array(found, float).T
        yield row(what, low, high, np.average(figure, weights=at_stake))
    weights, *_ = np.linalg.lstsq(np.vstack(measurements), np.concatenate(values))
    ends = np.array(fits)
    yield row("three weights", ends[..., 0], ends[..., 1], weights)


def rows() -> Iterator[Row]:
    yield slider()
    yield against_bitbully()
    yield from growth()
    yield from coverage()
