"""Shapes and lettering in data coordinates, merged into one patch per colour.

An artist for each mark and label would make a 300-node tree take seconds. Drawn this way,
lettering also scales with the boards, so that it cannot overlap them.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from numpy.typing import NDArray

from ttt.plots.style import palette
from ttt.trees.shapes import TYPED_EMS, Point, columns_of


def polygon(corners: Sequence[Point]) -> Path:
    return Path([*corners, corners[0]], closed=True)


def moved(shape: Path, centre: Point, scale: float | Point = 1) -> Path:
    return Path(np.asarray(shape.vertices) * scale + centre, shape.codes)


SQUARE = polygon([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_BAR = np.array([(-0.34, -0.23), (-0.23, -0.34), (0.34, 0.23), (0.23, 0.34)])
_CIRCLE = np.array([(np.cos(a), np.sin(a)) for a in np.linspace(0, 2 * np.pi, 20, endpoint=False)])
MARKS = {
    # Both bars run the same way round so that they add; the ring's inside runs against it.
    "X": Path.make_compound_path(polygon(_BAR.tolist()), polygon((_BAR * (-1, 1))[::-1].tolist())),
    "O": Path.make_compound_path(
        polygon((_CIRCLE * 0.35).tolist()), polygon((_CIRCLE * 0.2)[::-1].tolist())
    ),
}
_TYPESETTER = TextToPath()


class Paint(NamedTuple):
    layer: float
    fill: str
    stroke: str = ""
    pen: float = 0  # In data coordinates, like everything else.
    dashed: bool = False


class _Patch(PathPatch):
    """Its pen scales with the picture, whose size is known only when it is drawn."""

    def __init__(self, path: Path, paint: Paint, colours: dict[str, str]) -> None:
        super().__init__(path, facecolor=colours[paint.fill], edgecolor=colours[paint.stroke])
        self.set(zorder=2 + paint.layer / 10, joinstyle="round")
        self.set_linestyle((0, (4, 4)) if paint.dashed else "solid")
        self._pen = paint.pen

    def draw(self, renderer: RendererBase) -> None:
        (left, _), (right, _) = self.get_transform().transform([(0, 0), (self._pen, 0)])
        self.set_linewidth((right - left) / renderer.points_to_pixels(1))
        super().draw(renderer)


class Canvas:
    """Collects shapes, coloured by names in `style.Palette`. Higher layers cover lower ones."""

    def __init__(self) -> None:
        self._stamps: dict[Paint, list[tuple[Path, Point, float | Point]]]
        self._stamps = defaultdict(list)

    def stamp(
        self, shape: Path, centre: Point, scale: float | Point, colour: str, layer: int
    ) -> None:
        self._stamps[Paint(layer, colour)].append((shape, centre, scale))

    def outline(
        self,
        shape: Path,
        at: Point,
        fill: str,
        stroke: str,
        pen: float,
        dashed: bool = False,
    ) -> None:
        """Bare lines cover filled shapes, and thick lines cover thin ones."""
        layer = 4 if fill else 8 + pen / 10
        self._stamps[Paint(layer, fill, stroke, pen if stroke else 0, dashed)].append(
            (shape, at, 1)
        )

    def write(
        self, text: str, centre: Point, size: float, colour: str, room: float, bold: bool = False
    ) -> None:
        """One line of text, shrunk if it would be wider than `room`."""
        shape, width = _lettering(text, bold)
        if width:
            self.stamp(shape, centre, min(size, room / width), colour, layer=9)

    def type(self, text: str, centre: Point, size: float, colour: str) -> None:
        """One line in letters of one width. Its spaces count, so lines of one length align."""
        if shape := _typed(text):
            self.stamp(shape, centre, size, colour, layer=9)

    def paint(self, ax: Axes) -> None:
        colours = {**palette(ax).by_css_name(), "": "none"}
        for paint, stamps in self._stamps.items():
            points: list[NDArray[np.float64]] = [
                np.asarray(shape.vertices) * scale + centre for shape, centre, scale in stamps
            ]
            codes = np.concatenate([np.asarray(shape.codes) for shape, _, _ in stamps])
            path = Path(np.concatenate(points), codes)
            patch = _Patch(path, paint, colours)
            patch.set_in_layout(False)
            ax.add_artist(patch)  # add_patch would measure every curve to update the limits.


@lru_cache(maxsize=4096)
def _typed(text: str) -> Path | None:
    outline, codes = _TYPESETTER.get_text_path(FontProperties(family="DejaVu Sans Mono"), text)
    if not len(outline):
        return None
    points = np.asarray(outline) / _TYPESETTER.FONT_SCALE
    return Path((points - (columns_of(text) * TYPED_EMS / 2, 0.36)) * (1, -1), codes)


@lru_cache(maxsize=4096)
def _lettering(text: str, bold: bool) -> tuple[Path, float]:
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")
    outline, codes = _TYPESETTER.get_text_path(font, text)
    if not len(outline):  # Spaces, seen or unseen.
        return SQUARE, 0
    points = np.asarray(outline) / _TYPESETTER.FONT_SCALE
    inked = points[np.asarray(codes) != Path.CLOSEPOLY, 0]
    left, right = float(inked.min()), float(inked.max())
    return Path((points - ((left + right) / 2, 0.36)) * (1, -1), codes), right - left
