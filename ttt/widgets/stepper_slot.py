"""The stepper that a board opens beneath itself, on the search of its present position."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from ttt.game import Game
from ttt.game.faults import failure_in_search
from ttt.node import is_same
from ttt.widgets import parts
from ttt.widgets.stepping import Stepper, stepper_beside

STEP_THROUGH = "Step through the search"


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
            is_current = is_same(self.stepper.root, self._game.position)
            self.stepper.mark_stale(None if is_current else self._open)

    def _toggle(self) -> None:
        if self.stepper:
            self._hold(None)
        else:
            self._open()

    def _open(self) -> None:
        position = self._game.position
        try:
            self._hold(stepper_beside(self._game))
        except Exception as error:  # The game may be the user's own.
            self._say(parts.error_html(failure_in_search(position, error) or error))

    def _hold(self, stepper: Stepper | None) -> None:
        old, self.stepper = self.stepper, stepper
        self.children = [stepper] if stepper else []
        if old:
            old.close()
        self.refresh()
