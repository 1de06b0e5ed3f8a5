"""The colours of every widget, page and plot, and what each means.

X and O have hues from Okabe and Ito's palette, which colour-blind readers can tell apart.
"""

from typing import NamedTuple


class Palette(NamedTuple):
    """The defaults are for white paper."""

    paper: str = "#FFFFFF"  # The ground, and lettering on a strong colour.
    ink: str = "#1F2933"  # Lettering; as a series, work: visits and tree nodes.
    muted: str = "#5F6B7A"  # Frames, notes, limits and baselines.
    grid: str = "#DDE2E8"
    tile: str = "#E9EDF2"  # A cell of a board.
    hover: str = "#D9E1EA"  # A button under the pointer.
    glow: str = "#FBE7A1"  # Look here.
    x: str = "#0072B2"  # X and its wins, and nothing else.
    o: str = "#BF5200"
    draw: str = "#9AA5B1"
    good: str = "#006B4E"  # For the side to move: a win, a best move.
    bad: str = "#B3261E"  # A loss, a mistake, a cut.
    entries: str = "#7B3FA0"  # What the cache holds.
    hits: str = "#00A6A6"
    misses: str = "#CC79A7"
    positions: str = "#8A6D00"

    def mark(self, mark: str) -> str:
        return self.x if mark == "X" else self.o

    def by_css_name(self) -> dict[str, str]:
        """The names that stylesheets and pictures of trees use."""
        return {**self._asdict(), "path": self.entries, "rule": self.grid}


LIGHT = Palette()
DARK = Palette(
    paper="#111111",
    ink="#E8ECF1",
    muted="#A3AEBB",
    grid="#3B434D",
    tile="#2A3038",
    hover="#39424D",
    glow="#55491A",
    x="#56B4E9",
    o="#FF9A52",
    draw="#737E8A",
    good="#5FD3AB",
    bad="#FF8F87",
    entries="#C9A0F0",
    hits="#2CC7C7",
    misses="#D98AB5",
    positions="#D9B93C",
)


def theme_css() -> str:
    """Sets --ttt-ink and the rest, for a light page and for a dark one."""

    def variables(palette: Palette) -> str:
        colours = palette.by_css_name()
        # Jupyter's theme, where there is one, has the last word on lettering and ground.
        colours["ink"] = f"var(--jp-ui-font-color0, {palette.ink})"
        colours["paper"] = f"var(--jp-layout-color0, {palette.paper})"
        return " ".join(f"--ttt-{name}: {colour};" for name, colour in colours.items())

    return (
        f".ttt {{ {variables(LIGHT)} }}\n"
        f'[data-jp-theme-light="false"] .ttt, .theme-dark .ttt {{ {variables(DARK)} }}\n'
    )
