"""What the stepper plays, live or saved."""

import re
from collections.abc import Mapping
from typing import NamedTuple, Protocol

from ttt.trees.layout import Layout
from ttt.trees.scene import Sketch

# The pixels that a small laptop leaves for the tree, above the code or beside it.
ABOVE, BESIDE = (930, 330), (600, 530)
LEAST_ZOOM = 2 / 3  # A tree shrinks so far to stay whole, from text of 14 px. Then it scrolls.
SINGULARS = {
    "visits": "visit",
    "leaves": "leaf",
    "cut-offs": "cut-off",
    "hits": "hit",
    "playouts": "playout",
    "visits to the parent, N": "visit to the parent, N",
}


class Step(NamedTuple):
    """One moment of a search. All of its words are plain text."""

    scene: Sketch
    layout: Layout  # Of one size throughout, so that the picture does not jump.
    lit: str  # The name of the line of code that has just run.
    sentence: str
    counters: Mapping[str, int]  # By the words to show with each.
    caption: str  # How to read the picture.

    @property
    def is_wide(self) -> bool:
        """True if the tree comes out larger above the code than beside it."""
        return zoom(self.layout, ABOVE) > zoom(self.layout, BESIDE)

    @property
    def unbroken_sentence(self) -> str:
        """No line may break inside "α = 3 ≥ β = 2" or "≤ 2"."""
        spaces = r"(?<=[=≥≤≈>]) |(?<=\b[αβp]) (?==)| (?=[≥>] β)"
        return re.sub(spaces, "\N{NO-BREAK SPACE}", self.sentence)


class Story(Protocol):
    """A search from its first step to its last. Steps are made on demand, in any order."""

    @property
    def code(self) -> Mapping[str, str]:
        """Lines by name; one name may cover several."""

    @property
    def way_out(self) -> str:
        """A sentence on how to get fewer steps, if there are too many to save."""

    def __len__(self) -> int: ...

    def __getitem__(self, step: int, /) -> Step: ...

    def jumps(self, step: int, /) -> Mapping[str, int]:
        """The buttons beside Forward, the same at every step, and the step that each leads to."""


def words_for(count: int, counter: str) -> str:
    return SINGULARS.get(counter, counter) if count == 1 else counter


def counted(count: int, counter: str) -> str:
    return f"{count:,} {words_for(count, counter)}"


def zoom(layout: Layout, room: tuple[float, float]) -> float:
    return min(room[0] / layout.width, room[1] / layout.height)
