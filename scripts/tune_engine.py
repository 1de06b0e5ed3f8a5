"""`python -m scripts.tune_engine shapes|search|proofs|drops ROUNDS` improves a table of weights.py.

It starts from the numbers that are there, and prints the new ones to paste in. Its seeds are
texts that start with "tuning", so it never meets an opening that the benchmarks report.
"""

import random
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from benchmarks.bench_gravity import games
from benchmarks.bench_strength import GOMOKU, opening
from ttt import Position
from ttt.board import as_rules
from ttt.board.threats import sensible_moves
from ttt.engine.boards import arrays, drop_prover, shapes, weights
from ttt.engine.boards.arrays import DECISIVE, FREE, LOGIT
from ttt.engine.boards.guesser import ShapeGuesser
from ttt.engine.boards.prover import PROVE, Prover
from ttt.engine.boards.solver import Solver, fresh_table_for
from ttt.work import Watch, watching

NODES, LONGEST_GAME = 12_000, 80
CANDIDATES, APPEAL_PER_LOGIT = 40, 16
# A board, and how a trial position is reached: by random moves (r) and careful ones (c).
TRIALS = [
    ("4x4x4", "crcc"),
    ("4x4x4", "crcr"),
    ("4x4x4", "crcccc"),
    ("4x4x4", "rrcc"),
    ("4x9 k=4", "crcc"),
    ("4x8 k=4", "rccc"),
    ("7x8 k=5", "rcrc"),
    ("9x9 k=6", "rc"),
]
LONGEST_TRIAL = 0.6  # Seconds.
LONGEST_DROP_TRIAL = 250_000  # Positions.


def think(position: Position) -> tuple[int, ShapeGuesser | None]:
    """A move, and the search that chose it if there was a choice."""
    if len(moves := sensible_moves(position)) < max(2, len(position.moves)):
        return moves[0], None
    guesser = ShapeGuesser(position)
    with watching(Watch()) as watch:
        for _ in guesser.deepen():
            if watch.nodes > NODES:
                break
    return guesser.move, guesser


def examples(number: int) -> list[tuple]:
    """From each position of a game against itself: the shapes, the move, and what came of it."""
    position, searched = opening(GOMOKU, f"tuning {number}", anywhere=number % 2 == 1), []
    while not position.is_over and position.ply < LONGEST_GAME:
        move, guesser = think(position)
        if guesser and guesser.score > -DECISIVE:
            searched.append((position, move, guesser.score, guesser.depth))
        position = position.after(move)
    rows = []
    for before, move, score, depth in searched:
        owner = arrays.owners(before, before.turn)
        found = shapes.shapes(GOMOKU.k)[shapes.windows(GOMOKU, owner)]
        counts = (found[..., None] == np.arange(shapes.CLOSED)).sum(2) * (owner == FREE)[:, None]
        appeal = counts[0] @ weights.SHAPES["attack"] + counts[1] @ weights.SHAPES["defence"]
        appeal[move] += 10**6
        result = 0.5 if position.winner is None else position.winner == before.turn
        chance = 0.5 + 0.5 * np.tanh(score / LOGIT / 2)
        is_quiet = score < DECISIVE or depth > 2
        choices = np.hstack(counts[:, np.argsort(-appeal)[:CANDIDATES]]).astype(np.int8)
        products = (counts.transpose(0, 2, 1) @ counts).astype(np.int16)
        rows.append((choices, products, counts.sum(1), (result + chance) / 2, is_quiet))
    return rows


def descend(start: np.ndarray, slope: Callable, rows: np.ndarray, steps: int = 3000) -> np.ndarray:
    """Gradient descent on the logarithms, which keeps each number positive."""
    logs, power, chance = np.log(np.maximum(start, 0.5)), 0, np.random.default_rng(0)
    for step in range(steps):
        gradient = slope(np.exp(logs), chance.choice(rows, 256)) * np.exp(logs)
        power = 0.99 * power + 0.01 * gradient**2
        logs -= 0.02 * (1 - step / steps) * gradient / (np.sqrt(power) + 1e-9)
    return np.exp(logs).round().astype(int)


def tune_shapes(pool: ProcessPoolExecutor, games: int) -> None:
    """Fit the estimate to the games' results and scores, and the appeal to the moves chosen."""
    rows = [row for game in pool.map(examples, range(games), chunksize=10) for row in game]
    choices, products, totals, targets, is_quiet = map(np.array, zip(*rows, strict=True))
    signs, unit = np.array([1, -1]), 256 * LOGIT

    def estimate_slope(numbers: np.ndarray, batch: np.ndarray) -> np.ndarray:
        worth, linear, tempo = numbers[:-3].reshape(2, -1), numbers[-3:-1], numbers[-1]
        crossed, plain = np.einsum("nsij,sj->nsi", products[batch], worth), totals[batch]
        logit = ((crossed + plain * linear[:, None]) * worth).sum(2) @ signs / unit + tempo / LOGIT
        error = 0.5 + 0.5 * np.tanh(logit / 2) - targets[batch]
        by_worth = np.tensordot(error, 2 * crossed + plain * linear[:, None], 1) * signs[:, None]
        return np.r_[by_worth.ravel(), error @ (plain * worth).sum(2) * signs, 256 * error.sum()]

    def appeal_slope(numbers: np.ndarray, batch: np.ndarray) -> np.ndarray:
        features = choices[batch].astype(float)
        odds = np.exp(features @ numbers / APPEAL_PER_LOGIT)
        shares = odds / odds.sum(1, keepdims=True)
        return np.tensordot(shares, features, 2) - features[:, 0].sum(0)

    old = np.array(list(weights.SHAPES.values()))
    start = np.r_[old[:2].ravel(), list(weights.ESTIMATE.values())]
    estimate = descend(start, estimate_slope, np.flatnonzero(is_quiet))
    appeal = descend(old[2:].ravel(), appeal_slope, np.arange(len(rows)))
    new = map(tuple, np.r_[estimate[:-3], appeal].reshape(4, -1).tolist())
    print("SHAPES =", dict(zip(weights.SHAPES, new, strict=True)))
    print("ESTIMATE =", dict(zip(weights.ESTIMATE, estimate[-3:].tolist(), strict=True)))


def duel(number: int, one: dict, other: dict) -> float:
    """How much better the first search plays one opening from both sides, from -1 to 1."""
    lead = 0
    for side in "XO":
        position = opening(GOMOKU, f"tuning duel {number}")
        while not position.is_over and position.ply < LONGEST_GAME:
            weights.SEARCH.update(one if position.turn == side else other)
            position = position.after(think(position)[0])
        lead += 0 if position.winner is None else 0.5 if position.winner == side else -0.5
    return lead


def proof_time(position: Position, table: dict) -> float:
    weights.PROOFS.update(table)
    PROVE.load()
    began = time.process_time()
    for _ in Prover(position.rules, "X").ask(position):
        if time.process_time() - began > LONGEST_TRIAL:
            break
    return time.process_time() - began


def race(number: int, one: dict, other: dict) -> float:
    """How much sooner the first prover settles one position, from -1 to 1."""
    board, ways = TRIALS[number % len(TRIALS)]
    position, chance = as_rules(board).start(), random.Random(f"tuning race {number}")
    for way in ways:
        position = position.after(
            think(position)[0] if way == "c" else chance.choice(position.moves)
        )
    first, second = proof_time(position, one), proof_time(position, other)
    return (second - first) / (second + first + LONGEST_TRIAL / 20)


def drop_race(number: int, one: dict, other: dict) -> float:
    """How many fewer positions the first order of moves needs in Connect Four, from -1 to 1."""
    position, nodes = next(games(f"tuning drops {number}", 9, 13)).position, []
    for table in (one, other):
        weights.DROPS.update(table)
        drop_prover.blank_record.cache_clear()
        with watching(Watch()) as watch:
            for _ in Solver(fresh_table_for(position.rules)).value(position):
                if watch.nodes > LONGEST_DROP_TRIAL:
                    break
        nodes.append(watch.nodes)
    first, second = nodes
    return (second - first) / (second + first + LONGEST_DROP_TRIAL / 12)


def tune_by_trials(
    table: dict, trial: Callable, step: float, pool: ProcessPoolExecutor, rounds: int
) -> None:
    """Nudge every number up or down at random, try the opposite too, and follow the winner."""
    sizes = np.cumsum([np.size(value) for value in table.values()])[:-1]
    logs, chance = np.log(np.hstack(list(table.values()))), np.random.default_rng(rounds)

    def as_table(logs: np.ndarray) -> dict:
        parts = [[float(f"{n:.3g}") for n in part] for part in np.split(np.exp(logs), sizes)]
        return {n: tuple(p) if p[1:] else p[0] for n, p in zip(table, parts, strict=True)}

    for done in range(rounds):
        nudges = chance.choice([-0.3, 0.3], (16, len(logs)))
        numbers = chance.integers(1 << 30, size=1) + np.arange(len(nudges))
        sides = ([as_table(logs + way * nudge) for nudge in nudges] for way in (1, -1))
        leads = np.array(list(pool.map(trial, numbers.tolist(), *sides)))
        logs += step * (1 - 0.8 * done / rounds) * leads @ nudges
        print(as_table(logs), flush=True)


JOBS = {
    "shapes": tune_shapes,
    "search": partial(tune_by_trials, dict(weights.SEARCH), duel, 0.08),
    "proofs": partial(tune_by_trials, dict(weights.PROOFS), race, 0.3),
    "drops": partial(tune_by_trials, dict(weights.DROPS), drop_race, 0.15),
}

if __name__ == "__main__":
    with ProcessPoolExecutor() as executor:
        JOBS[sys.argv[1]](executor, int(sys.argv[2]))
