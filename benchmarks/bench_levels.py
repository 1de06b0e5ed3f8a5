"""The ladder of levels on Connect Four, and the wait for its puzzles."""

import sys
from collections.abc import Iterator
from functools import partial
from statistics import mean

import pandas as pd

import ttt
from benchmarks.harness import Row, fastest, within
from ttt import analysis, engine

GAME = "connect four"
OPENINGS = 100  # Each is played from both sides.
LEAST_SCORE = 0.6
# Level 6 is held to a small part of its second, so that the ladder repeats on any machine.
TOP = partial(ttt.players.best, nodes=200_000)


def rows() -> Iterator[Row]:
    yield puzzles()
    steps = []
    for level in range(2, 7):
        steps.append(step(level))
        mine = steps[-1].query(f"player == 'level {level}'")
        score, games = mine["score"].mean(), mine["games"].sum()
        job = f"Level {level} on Connect Four, {games} paired games"
        record = f"{mine['wins'].sum()} won, {mine['draws'].sum()} drawn"
        peer = f"Level {level - 1}: {mine['losses'].sum()} won"
        yield Row(job, record, peer, f"{score:.1%}", f"{LEAST_SCORE:.0%}", score >= LEAST_SCORE)
    ratings = analysis.ratings(pd.concat(steps, ignore_index=True), anchor="level 1")
    print(ratings.round(), file=sys.stderr)  # For docs/playing.md.


def step(level: int) -> pd.DataFrame:
    """A level against the one below."""
    upper, lower = f"level {level}", f"level {level - 1}"
    players = {upper: TOP if level == 6 else upper, lower: lower}
    openings = analysis.sample(GAME, OPENINGS, plies=range(2, 5), seed=0)
    return analysis.tournament(players, GAME, games=1, openings=openings, seed=0)


def puzzles() -> Row:
    """All ten are found before the first is shown, since the easiest has to come first."""
    positions = analysis.sample(GAME, 30, plies=range(21), seed=0)
    ttt.players.best(positions[0])
    ttt.puzzles(GAME, 1).close()  # Neither pays for loading the engine or the widgets.
    moves = [fastest(partial(ttt.players.best, at), 1, engine.forget) for at in positions]
    sets = [fastest(partial(ttt.puzzles, GAME, seed=seed), 1, engine.forget) for seed in range(10)]
    peer = "A move by `best`, at 0 to 20 marks"
    return within("The first Connect Four puzzle is ready", mean(sets), peer, mean(moves), 2)
