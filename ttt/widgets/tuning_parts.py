"""The workbench's sliders, and its gallery of blunders."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from math import floor, log10

import ipywidgets as widgets

from ttt.analysis.evaluation.audits import WORST_SHOWN, Blunder
from ttt.analysis.hindsight.review import value_name
from ttt.drawing.strips import Card, card_after, strip
from ttt.node import Move, face_of, is_same, move_name
from ttt.widgets import parts

STEPS = 100  # On each side of 0.
MOST_RIGHT_MOVES = 3


class WeightSlider(widgets.HBox):
    """It reaches a little further than `scale` each way, and starts as near to 1 as it can."""

    def __init__(self, name: str, scale: float, on_change: Callable[[], object]) -> None:
        reach = _round_above(scale)
        step = reach / STEPS
        decimals = max(0, -floor(log10(step)))
        self.slider = widgets.FloatSlider(
            min(max(1, step), reach),
            min=-reach,
            max=reach,
            step=step,
            readout_format=f".{decimals}f" if decimals < 6 else ".2e",
        )
        label = parts.html("ttt-weight-name", value=escape(name))
        super().__init__([label, parts.on_change(self.slider, on_change)])
        self.add_class("ttt-weight")

    @property
    def weight(self) -> float:
        return float(f"{self.slider.value:.10g}")  # Three steps of 0.1 are 0.30000000000000004.

    def move_to(self, weight: float) -> None:
        """To the nearest step. The slider grows if it has to."""
        slider = self.slider
        with slider.hold_sync():
            if abs(weight) > slider.max:
                reach = _round_above(abs(weight))
                slider.min, slider.max = -reach, reach
            slider.value = round(weight / slider.step) * slider.step


class Gallery(widgets.VBox):
    """The worst blunders. A click on one shows the move chosen beside the right ones."""

    def __init__(self) -> None:
        self._blunders: Sequence[Blunder] = ()
        self._picked: Blunder | None = None
        self._has_margins = False
        self.heading, self.detail = parts.html(), parts.html("ttt-detail")
        places = range(WORST_SHOWN)
        self.buttons = [parts.button("?", partial(self._pick, place)) for place in places]
        self._pictures = [parts.html() for _ in places]
        pairs = zip(self._pictures, self.buttons, strict=True)
        self._cards = [parts.stack(pair, "ttt-blunder") for pair in pairs]
        super().__init__([self.heading, parts.row(self._cards, "ttt-blunders"), self.detail])
        self.add_class("ttt-stack")

    def show(self, blunders: Sequence[Blunder], has_margins: bool) -> None:
        self._blunders, self._has_margins = blunders, has_margins
        self.heading.value = (
            "<b>The worst blunders.</b> Choose one to see the move beside the right one."
            if blunders
            else "<b>No blunders</b> in these positions."
        )
        for place, blunder in enumerate(blunders):
            state = face_of(blunder.node).state
            self._pictures[place].value = strip([Card(blunder.node, "")], cell_size=18)
            self.buttons[place].description = state
            self.buttons[place].tooltip = f"Blunder {place + 1}, {state}: show the moves"
        for place, card in enumerate(self._cards):
            parts.set_visible(card, place < len(blunders))
        picked = self._picked
        still_there = (each for each in blunders if picked and is_same(each.node, picked.node))
        self._open(next(still_there, None))

    def _pick(self, place: int) -> None:
        if place < len(self._blunders):  # The click may be on a card that has just gone.
            blunder = self._blunders[place]
            self._open(None if blunder is self._picked else blunder)

    def _open(self, picked: Blunder | None) -> None:
        self._picked = picked
        for button, blunder in zip(self.buttons, self._blunders, strict=False):
            parts.set_class(button, "mod-active", blunder is picked)
        self.detail.value = self._moves_html(picked) if picked else ""
        parts.set_visible(self.detail, picked)

    def _moves_html(self, blunder: Blunder) -> str:
        node, chosen, values = blunder
        right = [move for move, value in values.items() if value == max(values.values())]

        def card(move: Move, label: str) -> Card:
            return card_after(node, move, label, value_name(values[move], self._has_margins))

        shown = [card(move, "Right:") for move in right[:MOST_RIGHT_MOVES]]
        others = [move_name(node, move) for move in right[MOST_RIGHT_MOVES:]]
        also = f"Also right: {escape(', '.join(others))}." if others else ""
        return strip([card(chosen, "Chosen:"), *shown], cell_size=20) + also


def _round_above(size: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, in any decade, that is as large."""
    decade = floor(log10(size))
    return next(end for digit in (1, 2, 5, 10) if (end := float(f"{digit}e{decade}")) >= size)
