"""Positions that many tests share."""

import json
import random
from functools import cache
from pathlib import Path

from ttt import Rules

DATA = Path(__file__).parent / "data"


def reference(name):
    lines = (DATA / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def played(rules, moves, first="X"):
    position = rules.start(first)
    for move in moves:
        position = position.after(move)
    return position


def random_position(rules, plies, seed):
    """Up to `plies` random moves; fewer if the game ends."""
    chance = random.Random(seed)
    position = rules.start(chance.choice("XO"))
    while position.ply < plies and not position.is_over:
        position = position.after(chance.choice(position.moves))
    return position


@cache
def reachable(shape=3, k=None, misere=False):
    """Every position of a small board with X starting, by ply."""
    level, found = [Rules(shape, k, misere=misere).start()], []
    while level:
        found += level
        level = list(dict.fromkeys(p.after(move) for p in level for move in p.moves))
    return tuple(found)


def unfinished(shape=3, k=None, misere=False):
    return [position for position in reachable(shape, k, misere) if not position.is_over]
