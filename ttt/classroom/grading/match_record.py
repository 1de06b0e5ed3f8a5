"""How a heuristic fared in the lab's match, as data and in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import nan
from typing import NamedTuple

from ttt.node import Move, Node, as_typed, face_of, side_name, text_of


class Level(NamedTuple):
    score: float
    whose: str  # As in "what random numbers score".


class Scale(NamedTuple):
    """The scores that earn 0 and 100 points. Between them the mark rises evenly."""

    zero: Level
    full: Level

    def credit(self, score: float) -> float:
        share = (score - self.zero.score) / (self.full.score - self.zero.score)
        return min(1, max(0, share))

    def __str__(self) -> str:
        return (
            f"The mark rises evenly from 0 at a score of {self.zero.score:.3f}, {self.zero.whose}, "
            f"to 100 at {self.full.score:.3f}, {self.full.whose}."
        )


class LostGame(NamedTuple):
    side: str  # The student's, as the game calls it.
    nodes: tuple[Node, ...]  # The opening, and the position after each move.
    moves: tuple[Move, ...]

    def __str__(self) -> str:
        names = as_typed(self.nodes[0], self.moves)
        return (
            f"A game that it lost as {self.side}, from {_where(self.nodes[0])}: {' '.join(names)}."
        )


class Misjudged(NamedTuple):
    """The search rated `chosen` as high as any move, though `better` is worth more."""

    position: Node
    chosen: Move
    better: Move
    values: Mapping[Move, float]  # The true ones, for the mover.

    def leads_to(self, move: Move) -> str:
        value, other = (
            self.values[move],
            self.values[self.better if move == self.chosen else self.chosen],
        )
        result = "wins" if value > 0 else "loses" if value < 0 else "draws"
        return f"{result} by {abs(value):g}" if value * other > 0 else result

    @property
    def choice(self) -> str:
        chosen, better = map(face_of(self.position).name_of, (self.chosen, self.better))
        return (
            f"rated no move above {chosen}, which {self.leads_to(self.chosen)}; "
            f"{better} {self.leads_to(self.better)}."
        )

    def __str__(self) -> str:
        return f"On {_where(self.position)}, it {self.choice}"


@dataclass(frozen=True)
class MatchRecord:
    """A win counts 1 and a draw a half. `score` is their mean; `low` and `high`, its interval."""

    game: str
    search: str
    constant: int  # The opponent's guess.
    scale: Scale
    score: float = nan  # Until the match has been played to its end.
    low: float = nan
    high: float = nan
    wins: int = 0
    draws: int = 0
    losses: int = 0
    by_side: Mapping[str, float] = field(default_factory=dict)
    lost_game: LostGame | None = None
    misjudged: tuple[Misjudged, ...] = ()
    solved: int = 0  # The positions in which a misjudgement was looked for.

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def columns(self) -> dict[str, str]:
        """For the grader's CSV."""
        figures = {"score": self.score, "low": self.low, "high": self.high}
        return {name: f"{figure:.3f}" if self.games else "" for name, figure in figures.items()}

    @property
    def headline(self) -> str:
        if not self.games:
            return "no match was finished"
        return f"a score of {self.score:.3f} (95% interval {self.low:.3f} to {self.high:.3f})"

    @property
    def account(self) -> str:
        if not self.games:
            return ""
        sides = " and ".join(f"{score:.2f} as {side}" for side, score in self.by_side.items())
        return (
            f"Its search ({self.search}) played {self.games} games of {self.game} against the same "
            f"search with a constant guess of {self.constant}. It won {self.wins}, drew "
            f"{self.draws} and lost {self.losses}, and scored {sides}. {self.scale}"
        )

    @property
    def judgement(self) -> str:
        if not self.solved:
            return ""
        return (
            f"Of {self.solved} solved positions in which the guess matters, it misjudged "
            f"{len(self.misjudged) or 'none'}. These do not count in the mark."
        )

    @property
    def examples(self) -> tuple[Misjudged, ...]:
        return self.misjudged[:3]

    def __str__(self) -> str:
        lines = [self.account, str(self.lost_game or ""), self.judgement]
        return "\n".join(filter(None, [*lines, *(f"- {each}" for each in self.examples)]))


def _where(node: Node) -> str:
    return f"{'/'.join(text_of(node).splitlines())} with {side_name(node.turn)} to move"
