"""The stepper that a board opens beneath itself, on the search of its present position."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

import ipywidgets as widgets

from ttt.game import Game
from ttt.game.faults import failure_in_search
from ttt.search.node import Node
from ttt.widgets import parts
from ttt.widgets.stepping import Stepper

STEP_THROUGH = "Step through the search"
MAX_PLIES = 9  # A game with no more left than this is searched to its end.
MANY_MOVES = 225  # With more moves than this, two plies would hold the page up for seconds.


class StepperSlot(widgets.VBox):
    """`button` opens and closes the stepper. `say` takes an error as HTML."""

    children: Sequence[widgets.Widget]

    def __init__(self, game: Game, say: Callable[[str], None]) -> None:
        super().__init__()
        self._game, self._say = game, say
        self.stepper: Stepper | None = None
        self.button = parts.button(STEP_THROUGH, self._toggle)
        self.refresh()

    def refresh(self) -> None:
        self.button.description = "Close the stepper" if self.stepper else STEP_THROUGH
        parts.set_visible(self, self.stepper)
        if self.stepper:
            is_current = self.stepper.root == self._game.position
            self.stepper.mark_stale(None if is_current else self._open)

    def _toggle(self) -> None:
        if self.stepper:
            self._hold(None)
        else:
            self._open()

    def _open(self) -> None:
        position = self._game.position
        try:
            self._hold(Stepper(position, _options_for(position)))
        except Exception as error:  # The game may be the user's own.
            self._say(parts.error_html(failure_in_search(position, error) or error))

    def _hold(self, stepper: Stepper | None) -> None:
        old, self.stepper = self.stepper, stepper
        self.children = [stepper] if stepper else []
        if old:
            old.close()
        self.refresh()


def _options_for(node: Node) -> dict[str, Any]:
    if node.is_over or getattr(node, "plies_left", inf) <= MAX_PLIES:
        return {"prune": True}
    depth = 1 if len(tuple(node.moves)) > MANY_MOVES else 2
    options = {"prune": True, "depth": depth, "order": hasattr(node, "promising_moves")}
    return options if hasattr(node, "guess") else {**options, "heuristic": _no_guess}


def _no_guess(node: Node) -> int:
    return 0
