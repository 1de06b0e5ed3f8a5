"""Six levels, for any game. Below the top one they err as people do, by missing what lies deep."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from ttt.board import DRAW
from ttt.checks import is_whole, quote
from ttt.node import (
    Move,
    Node,
    has_own_order,
    moves_of,
    own_guess,
    promising_moves,
    win_value,
)
from ttt.players.searching import best
from ttt.search.deepening import Findings, deepen
from ttt.search.outcomes import Appraisal, Outcome
from ttt.starts import as_node
from ttt.work import Budget, current_watch, watching


class Skill(NamedTuple):
    sight: int  # It misses no win or loss within this many plies.
    slack: Fraction  # A move's weight is multiplied by this for each move that looks better.


SKILLS = {
    1: Skill(0, Fraction(4, 5)),
    2: Skill(1, Fraction(2, 3)),
    3: Skill(2, Fraction(2, 3)),
    4: Skill(4, Fraction(3, 5)),
    5: Skill(5, Fraction(1, 8)),
}
DESCRIPTIONS = {
    1: "plays by feel, and may miss even a win",
    2: "takes a win, but may miss your threat",
    3: "takes a win and blocks yours, but misses forks",
    4: "makes forks, and sees yours coming",
    5: "plans three moves ahead, and is seldom careless",
    6: "is best, the strongest player here",
}
LEVELS = tuple(DESCRIPTIONS)
TOP = LEVELS[-1]

MAX_VISITS = 10_000  # A depth that needs more is given up. Unlike a clock, this repeats anywhere.
MANY_MOVES, FEW_MOVES = 10, 4  # Faced with more than many, a person considers only a few.


def level(position: Node, level: int) -> dict[Move, Fraction]:
    """A weight for each move that a player of this level, from 1 to 6, may make.

    Level 6 is `best`. The others depend on the position alone.
    """
    if not is_whole(level) or level not in LEVELS:
        raise ValueError(f"level must be a whole number from 1 to {TOP}, not {quote(level)}.")
    node = as_node(position)
    if node.is_over:
        return {}
    if level == TOP:
        return dict.fromkeys(best(node), Fraction(1))
    skill = SKILLS[level]
    findings = _look_ahead(node, skill.sight)
    plies = "1 ply" if findings.depth == 1 else f"{findings.depth} plies"
    current_watch().remark = f"looked {plies} ahead" if skill.sight else "by feel"
    return _weights(findings.appraisals, skill)


def _look_ahead(node: Node, sight: int) -> Findings:
    # Every move gets one glance, so that no win in one hides among those that are not considered.
    glance = next(deepen(node, lambda _: 0))
    if sight and any(outcome.value > DRAW for outcome in glance.outcomes.values()):
        return glance
    if has_own_order(node) and len(moves_of(node)) > MANY_MOVES:
        node = _Narrowed(node, lru_cache(maxsize=None, typed=True)(promising_moves))
    with watching(current_watch()):  # A budget reads the positions searched from the watch.
        for findings in deepen(node, is_late=Budget(MAX_VISITS).has_passed, every_move=True):
            if findings.depth >= sight:
                break
    return findings


def _weights(appraisals: Mapping[Move, Appraisal], skill: Skill) -> dict[Move, Fraction]:
    """Only the order of the guesses counts, so a game may guess on any scale."""
    worth = {move: _worth(appraisal) for move, appraisal in appraisals.items()}
    if skill.sight:  # It takes the quickest win that it sees, and avoids or delays a loss.
        top = max(each.result for each in worth.values())
        worth = {move: each for move, each in worth.items() if each.result == top}
    ranking = sorted(worth.values())
    weights = {}
    for move, each in worth.items():
        better_moves = len(ranking) - bisect_right(ranking, each)
        weights[move] = skill.slack**better_moves
    return weights


class _Worth(NamedTuple):
    result: tuple[float, int]  # The rank of the outcome that is in sight, or else of a draw.
    guess: float


def _worth(appraisal: Appraisal) -> _Worth:
    if isinstance(appraisal, Outcome):
        return _Worth(appraisal.rank, guess=0)
    return _Worth(Outcome(DRAW, None).rank, guess=appraisal)


@dataclass(frozen=True)
class _Narrowed:
    """A wide game as a person sees it: at each turn, only the few most promising moves."""

    node: Node
    in_order: Callable[[Any], tuple[Move, ...]] = field(compare=False)

    @property
    def turn(self) -> Hashable:
        return self.node.turn

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.in_order(self.node)[:FEW_MOVES]

    def after(self, move: Move, /) -> _Narrowed:
        return _Narrowed(self.node.after(move), self.in_order)

    @property
    def is_over(self) -> bool:
        return self.node.is_over

    @property
    def utility(self) -> float:
        return self.node.utility

    @property
    def win_value(self) -> float:
        return win_value(self.node)

    def guess(self) -> float:
        guess = own_guess(self.node)
        return guess(self.node) if guess else 0
