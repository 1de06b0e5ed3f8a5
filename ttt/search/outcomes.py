"""What each move leads to, and how soon, by cached minimax."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ttt.board import DRAW, WIN, Position
from ttt.drawing.numbers import number
from ttt.node import Move, Node, moves_of, sign_for
from ttt.search.cache import Cache
from ttt.search.searcher import run


@dataclass(frozen=True)
class Outcome:
    """What a move leads to for its maker. `plies` counts that move, and is None for a draw."""

    value: float
    plies: int | None
    shows_margin: bool = field(default=False, repr=False, compare=False)  # Wins differ in size.

    @property
    def rank(self) -> tuple[float, int]:
        """Sorts from worst to best: the winner hurries and the loser delays."""
        plies = self.plies or 0
        return self.value, -plies if self.value > DRAW else plies

    def __str__(self) -> str:
        if self.value == DRAW:
            return "draw"
        verdict = "win" if self.value > DRAW else "loss"
        if self.shows_margin:
            verdict += f" by {number(abs(self.value))}"
        return verdict if self.plies is None else f"{verdict} in {self.plies}"


@dataclass(frozen=True)
class Solution:
    value: float  # For the side to move. On a board it is 100, 0 or -100.
    move: Move  # Keeps the value; None once the game is over.


Appraisal = Outcome | float  # A plain number is an estimate.


def best_moves(outcomes: Mapping[Move, Outcome]) -> tuple[Move, ...]:
    """The quickest wins, or else the draws, or else the slowest losses."""
    top = max((outcome.rank for outcome in outcomes.values()), default=None)
    return tuple(move for move, outcome in outcomes.items() if outcome.rank == top)


def move_values(node: Node, cache: Cache) -> dict[Move, float]:
    """Each move's exact value for its maker."""
    run(node, cache=cache)  # This fills the cache, so each search below is one look-up.
    values = {}
    for move in moves_of(node):
        child = node.after(move)
        values[move] = sign_for(node.turn, child) * run(child, cache=cache).value
    return values


def move_outcomes(position: Position, cache: Cache) -> dict[int, Outcome]:
    """Each move's exact value and distance."""
    known: dict[Position, int] = {}

    def value_of(node: Position) -> int:
        # Read past the counters: they describe the search, not this walk over its results.
        entry = cache.entries.get(node)
        if entry is None or entry.bound != "exact":
            return int(run(node, cache=cache).value)
        return int(entry.value)

    def plies_left(node: Position) -> int:
        # Counted from `node`, never from the root, so that it holds wherever `node` recurs.
        if node.is_over:
            return 0
        if node not in known:
            value = value_of(node)
            keeping = [child for child in map(node.after, node.moves) if value_of(child) == -value]
            lengths = [plies_left(child) for child in keeping]
            known[node] = 1 + (min(lengths) if value == WIN else max(lengths))  # Hurry, or delay.
        return known[node]

    return {
        move: Outcome(value, None if value == DRAW else 1 + plies_left(position.after(move)))
        for move, value in move_values(position, cache).items()
    }
