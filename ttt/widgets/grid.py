"""The grid of buttons that shows a game."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import ipywidgets as widgets

from ttt.board import DRAW, LOSS, WIN, Rules
from ttt.board.cells import labels
from ttt.formats.numbers import number
from ttt.formats.sheet import sheet_of
from ttt.game import Game
from ttt.players.hints import Appraisal
from ttt.search.outcomes import Outcome
from ttt.widgets import parts

SMALL = 56  # In cells narrower than this many pixels, values are abbreviated.


class _Restyled(widgets.DOMWidget):
    looks: Sequence[str] = ()

    def restyle(self, *looks: str) -> None:
        """Swap the classes of the last call for these, in one message or none."""
        with self.hold_sync():
            for name in set(self.looks).difference(looks):
                self.remove_class(name)
            parts.styled(self, *looks)
        self.looks = looks


class _Cell(_Restyled, widgets.Button):
    def open(self) -> None:
        self.restyle("ttt-cell", "ttt-free")  # Before the page is told, so it costs no message.
        super().open()


class Grid(_Restyled, widgets.HBox):
    """Observes `game`, and reports clicks to `on_click`."""

    children: Sequence[widgets.Widget]

    def __init__(self, game: Game, on_click: Callable[[int], None]) -> None:
        super().__init__()
        self.game, self._on_click = game, on_click
        self.buttons: list[_Cell] = []
        self.is_small = False
        self._rules: Rules | None = None
        self._is_held = False
        self._hints: Collection[int] = ()
        self._values: Mapping[int, Appraisal] = {}
        self._follow(game)
        game.observe(self._follow)

    def show_hints(self, cells: Collection[int]) -> None:
        self._hints = cells
        self._paint()

    def show_values(self, values: Mapping[int, Appraisal]) -> None:
        self._values = values
        self._paint()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Paint once at the end, so that a move and a quick reply cost the fewest messages."""
        revision, self._is_held = self.game.revision, True
        try:
            yield
        finally:
            self._is_held = False
            if self.game.revision != revision:
                self._follow(self.game)

    def invite(self, is_open: bool) -> None:
        """Look clickable or inert. Disabling the buttons would be slow, and lose the focus."""
        position = self.game.position
        state = f"ttt-turn-{position.turn}" if is_open else "ttt-inert"
        looks = {"ttt-over": position.is_over, "ttt-small": self.is_small}
        self.restyle("ttt-board", state, *(name for name in looks if looks[name]))

    def close(self) -> None:
        self.game.unobserve(self._follow)
        super().close()

    def _follow(self, game: Game) -> None:
        self._hints, self._values = (), {}
        if self._is_held:
            return
        rules = game.position.rules
        if self._rules is None or rules.shape != self._rules.shape:
            self._build(rules)
        self._paint()

    def _paint(self) -> None:
        position = self.game.position
        names, line, last = labels(position.rules), position.final_line, self.game.moves[-1:]
        marks, tints = position.marks, _tints(self._values)
        for cell in [*last, *range(len(marks))]:  # The newest mark is what the player waits for.
            button, mark = self.buttons[cell], marks[cell]
            # An empty description would leave the old text on the page; a space clears it.
            text, said, classes = mark or " ", [mark or "empty"], [f"ttt-{mark or 'free'}"]
            if cell in self._values:
                appraisal = self._values[cell]
                text = _abbreviated(appraisal) if self.is_small else _in_full(appraisal)
                said.append(_in_full(appraisal).replace("≈", "estimated at"))
                classes.append(tints[cell])
            for name, cells, words in (
                ("ttt-last", last, "last move"),
                ("ttt-line", line, "in the final line"),
                ("ttt-hint", self._hints, "hint"),
            ):
                if cell in cells:
                    classes.append(name)
                    said.append(words)
            tooltip = f"{names[cell]}: {', '.join(said)}"
            if (tooltip, ("ttt-cell", *classes)) != (button.tooltip, button.looks):
                with button.hold_sync():
                    button.description, button.tooltip = text, tooltip
                    button.restyle("ttt-cell", *classes)

    def _build(self, rules: Rules) -> None:
        self._rules, old = rules, self.children
        blocks, layers, rows, columns = rules.grid
        side = _cell_pitch(rules)
        gap = _gap_for(side)
        self.is_small = side < SMALL
        # As large as planned, or as fits the widget's width, but never too small to hit.
        fitting = f"(100cqw - 24px) / {columns} - {gap}px"
        size = f"max(var(--ttt-least) - {gap}px, min({side - gap}px, {fitting}))"
        across, down = f"repeat({columns}, {size})", f"repeat({rows}, {size})"

        # One layout and one style for all: each widget costs a message.
        shared = {"layout": widgets.Layout(), "style": widgets.ButtonStyle()}
        self.buttons = [
            _Cell(description=" ", tooltip=f"{name}: empty", **shared) for name in labels(rules)
        ]
        for cell, button in enumerate(self.buttons):
            button.on_click(lambda _, cell=cell: self._on_click(cell))

        sheet = sheet_of(rules)
        letters = _axis(sheet.column_names, f"18px / {across}", gap)
        numbers = _axis(sheet.row_names, f"{down} / 18px", gap)
        layout = widgets.Layout(
            grid_template_columns=across, grid_template_rows=down, grid_gap=f"{gap}px"
        )
        made = []
        for layer in sheet.layers:
            cells = [self.buttons[cell] for cell in layer.cells]
            pieces = [
                parts.html(value=f'<div class="ttt-layer-title">{layer.title}</div>{letters}'),
                parts.html(value=numbers),
                widgets.GridBox(cells, layout=layout),
            ]
            made.append(widgets.GridBox(pieces).add_class("ttt-layer"))
        widest = f"min(100cqw, {layers} * ({columns} * ({size} + {gap}px) + 32px))"
        self.layout.max_width = widest if blocks > 1 else None
        self.children = made
        for layer_box in old:
            parts.close_parts(layer_box)
            layer_box.close()


def _cell_pitch(rules: Rules) -> int:
    """Pixels from one cell to the next, where there is room."""
    blocks, layers, rows, columns = rules.grid
    if len(rules.shape) > 2:
        fitting = min(560 // (layers * columns), 420 // (blocks * rows))
        return max(26, min(52, fitting))
    board_width = max(344, min(460, 60 * columns))
    fitting = min(board_width // columns, 460 // rows)
    return max(24, min(114, fitting))


def _gap_for(pitch: int) -> int:
    if pitch > 70:
        return 6
    return 3 if pitch > 34 else 2


def _axis(names: Iterable[str], template: str, gap: int) -> str:
    spans = "".join(f"<span>{name}</span>" for name in names)
    style = f"grid-template: {template}; gap: {gap}px"
    return f'<div class="ttt-axis" aria-hidden="true" style="{style}">{spans}</div>'


def _tints(values: Mapping[int, Appraisal]) -> dict[int, str]:
    """Each cell's class. Estimates are ranked among themselves, in four shades."""
    estimates = [appraisal for appraisal in values.values() if not isinstance(appraisal, Outcome)]
    low, high = min(estimates, default=0), max(estimates, default=0)

    def tint(appraisal: Appraisal) -> str:
        if isinstance(appraisal, Outcome):
            return {WIN: "ttt-wins", DRAW: "ttt-draws", LOSS: "ttt-loses"}[appraisal.value]
        shade = 3 * (appraisal - low) // max(1, high - low)
        return f"ttt-shade-{shade}"

    return {cell: tint(appraisal) for cell, appraisal in values.items()}


def _in_full(appraisal: Appraisal) -> str:
    return str(appraisal) if isinstance(appraisal, Outcome) else f"≈ {number(appraisal)}"


def _abbreviated(appraisal: Appraisal) -> str:
    if not isinstance(appraisal, Outcome):
        return number(appraisal)
    return {WIN: "W", LOSS: "L"}.get(appraisal.value, "D") + str(appraisal.plies or "")
