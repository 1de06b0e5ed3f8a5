"""How well `best` plays where it cannot prove. The three matches take about 10 minutes."""

import random
from collections.abc import Callable, Collection, Iterator
from functools import partial

from benchmarks.harness import Row
from ttt import Position, Rules
from ttt.engine.guesser import Guesser
from ttt.players import best

Player = Callable[[Position], Collection[int]]

GAMES = 20
GOMOKU, QUBIC = Rules(15, 5), Rules((4, 4, 4))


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


def points(ours: Player, theirs: Player, start: Position, side: str, seed: int) -> float:
    """Our score in one game, playing `side`: 1 for a win and a half for a draw."""
    chance, position = random.Random(seed), start
    while not position.is_over:
        player = ours if position.turn == side else theirs
        position = position.after(chance.choice(sorted(player(position))))
    return 0.5 if position.winner is None else float(position.winner == side)


def opening(rules: Rules, seed: int) -> Position:
    """Four marks at random in the middle 7x7 of the board."""
    middle = rules.shape[0] // 2
    near = [at for at in rules.coordinates if all(abs(each - middle) <= 3 for each in at)]
    position = rules.start()
    for cell in random.Random(seed).sample(near, 4):
        position = position.after(cell)
    return position


def level_openings(rules: Rules, count: int) -> list[Position]:
    """The most even of 300 seeded openings. Most of the others favour X too much to tell."""

    def tilt(position: Position) -> float:
        guesser = Guesser(position)
        for _ in guesser.deepen():
            if guesser.depth == 6:
                break
        return abs(sum(guesser.scores[-2:]))  # An odd and an even depth, which err opposite ways.

    return sorted((opening(rules, seed) for seed in range(300)), key=tilt)[:count]


def _row(job: str, peer: str, scores: list[float], target: int) -> Row:
    record = f"{scores.count(1)} won, {scores.count(0.5)} drawn, {scores.count(0)} lost"
    result = f"{sum(scores):g} points of {len(scores)}"
    return Row(job, record, peer, result, f"{target} points", sum(scores) >= target)


def rows() -> Iterator[Row]:
    for rules in (GOMOKU, QUBIC):
        scores = [points(best, greedy, rules.start(), "XO"[n % 2], n) for n in range(GAMES)]
        yield _row(f"`best` on {rules}, 1 s a move", "greedy line counter", scores, 18)
    hasty = partial(best, seconds=1 / 20)
    starts = level_openings(GOMOKU, GAMES // 2)
    scores = [points(best, hasty, starts[n // 2], "XO"[n % 2], n) for n in range(GAMES)]
    yield _row(f"`best` on {GOMOKU}, 1 s a move", "`best`, 0.05 s a move", scores, 14)
