"""The few shapes that a picture of a tree is made of. A painter needs to know nothing else.

The unit is a CSS pixel and y points down. A colour is the name of a `--ttt-*` variable.
"""

from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from ttt.node import Diagram

Point = tuple[float, float]

FONT, LINE = 14, 17  # The size of all text, and the height of a line of it.
TYPED_EMS = 0.602  # The width of a letter in the usual monospaced fonts.


class Text(NamedTuple):
    x: float  # Of its centre, as for every shape.
    y: float
    text: str
    colour: str = "ink"
    bold: bool = False
    typed: bool = False  # In letters of one width, with its spaces kept.


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str = ""
    stroke: str = ""
    pen: float = 1.5
    radius: float = 4


class Line(NamedTuple):
    points: tuple[Point, ...]
    stroke: str
    pen: float = 1.5
    fill: str = ""  # A filled line is closed.
    dashed: bool = False
    curved: bool = False  # A cubic curve through four points, and then straight on to a fifth.


class MiniBoard(NamedTuple):
    x: float
    y: float
    diagram: Diagram
    cell: float  # A cell's side.
    lit: tuple[int, ...] = ()
    faint: bool = False


Drawable = Text | Box | Line | MiniBoard


def columns_of(text: str) -> int:
    """The room that typed text takes, in letters."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


@lru_cache(maxsize=4096)
def text_width(text: str, bold: bool = False) -> float:
    """No font is at hand, so this errs on the wide side of the usual sans-serif ones."""
    return sum(map(_ems, text)) * FONT * (1.1 if bold else 1)


def _ems(letter: str) -> float:
    if letter in " .,:;'!|()iIjlft/":
        return 0.36
    if letter in "mwMW@%…★" or east_asian_width(letter) in "WF":
        return 1
    if letter in "≥≤≈×−+∞<>=#&":
        return 0.84
    return 0.76 if letter.isupper() else 0.64
