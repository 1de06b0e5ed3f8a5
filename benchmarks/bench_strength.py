"""How well `best` plays where it cannot prove, two games at a time. It takes about 10 minutes.

GOMOCUP_ENGINE is the command that starts a rival: any program that speaks the Gomocup protocol.
"""

import os
import random
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from statistics import fmean, stdev

from benchmarks.gomocup import Program
from benchmarks.harness import Row
from ttt import Position, Rules
from ttt.players import best

Player = Callable[[Position], Collection[int]]

GOMOKU, QUBIC = Rules(15, 5), Rules((4, 4, 4))
SECONDS, NODES = 0.2, 300_000


def greedy(position: Position) -> list[int]:
    """Wins if it can, blocks if it must, and otherwise takes a cell on the fullest open lines."""
    mine, theirs = position.sides
    k = position.rules.k

    def appeal(cell: int) -> tuple[bool, bool, int]:
        lines = position.rules.masks_through[cell]
        own = [(line & mine).bit_count() for line in lines if not line & theirs]
        other = [(line & theirs).bit_count() for line in lines if not line & mine]
        return k - 1 in own, k - 1 in other, sum(4**marks for marks in own + other)

    appeals = {cell: appeal(cell) for cell in position.moves}
    top = max(appeals.values())
    return [cell for cell in appeals if appeals[cell] == top]


def opening(rules: Rules, seed: int | str, anywhere: bool = False) -> Position:
    """Three marks at random in rows 2 to 6 and columns b to h, where the edge hampers X."""
    cells = [at for at in rules.coordinates if anywhere or (1 <= at[0] <= 5 and 1 <= at[1] <= 7)]
    position = rules.start()
    for cell in random.Random(seed).sample(cells, 3):
        position = position.after(cell)
    return position


def points(ours: Player, theirs: Player, start: Position, number: int) -> float:
    """Our score in one game, as X if its number is even: 1 for a win and a half for a draw."""
    chance, position, side = random.Random(number), start, "XO"[number % 2]
    while not position.is_over:
        player = ours if position.turn == side else theirs
        position = position.after(chance.choice(sorted(player(position))))
    return 0.5 if position.winner is None else float(position.winner == side)


def _against_greedy(rules: Rules, number: int) -> float:
    return points(partial(best, nodes=NODES), greedy, rules.start(), number)


def _against_itself(number: int) -> float:
    ours, hasty = partial(best, nodes=NODES), partial(best, nodes=NODES // 20)
    return points(ours, hasty, opening(GOMOKU, number // 2), number)


def _against_program(command: str, number: int) -> float:
    settings = {"rule": 0, "thread_num": 1, "timeout_match": 0, "timeout_turn": int(1000 * SECONDS)}
    with closing(Program(command, GOMOKU.shape[0], **settings)) as rival:
        return points(partial(best, seconds=SECONDS), rival, opening(GOMOKU, number // 2), number)


def _match(job: str, peer: str, game: Callable[[int], float], games: int, target: float) -> Row:
    with ProcessPoolExecutor(2) as pool:
        scores = list(pool.map(game, range(games)))
    # The two games of an opening are not independent, so the interval is taken over the pairs.
    pairs = [fmean(scores[number : number + 2]) for number in range(0, games, 2)]
    share, error = fmean(pairs), 1.96 * stdev(pairs) / len(pairs) ** 0.5
    record = f"{scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost"
    won, lost = sum(pair > 0.5 for pair in pairs), sum(pair < 0.5 for pair in pairs)
    record += f"; pairs: {won} won, {pairs.count(0.5)} split, {lost} lost"
    interval = f" ({max(0, share - error):.0%} to {min(1, share + error):.0%})" if error else ""
    return Row(job, record, peer, f"{share:.1%}{interval}", f"{target:.0%}", share >= target)


def rows() -> Iterator[Row]:
    best(GOMOKU.start(), nodes=1)  # Compiles once, for both processes.
    for rules, games in {GOMOKU: 20, QUBIC: 100}.items():  # Twenty cannot tell 85% from 95%.
        job = f"`best` on {rules}, {NODES:,} nodes a move"
        yield _match(job, "greedy line counter", partial(_against_greedy, rules), games, 0.9)
    job = f"`best` on {GOMOKU}, {NODES:,} nodes a move"
    yield _match(job, "`best`, a twentieth of that", _against_itself, 20, 0.7)
    job = f"`best` on {GOMOKU}, {SECONDS} s a move each"
    if command := os.environ.get("GOMOCUP_ENGINE"):
        yield _match(job, os.path.basename(command), partial(_against_program, command), 100, 0.35)
    else:
        yield Row(job, "skipped: GOMOCUP_ENGINE is not set", "", "", "35%", True)
