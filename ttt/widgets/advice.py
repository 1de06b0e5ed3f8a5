"""Hint and Show values, which share one appraisal of the position."""

from collections.abc import Callable
from functools import partial
from html import escape

from ttt import engine
from ttt.engine import remembering
from ttt.game import Game, wording
from ttt.game.faults import failure_in_search
from ttt.players.hints import SECONDS, hint
from ttt.widgets import parts, values
from ttt.widgets.board_view import BoardView
from ttt.widgets.values import Values
from ttt.work import Errand, Watch


class Advice:
    """`say` takes a notice as HTML, and `report` is called when an appraisal has begun."""

    def __init__(
        self, game: Game, board: BoardView, say: Callable[[str], None], report: Callable[[], None]
    ) -> None:
        self._game, self._board, self._say, self._report = game, board, say, report
        self.errand = Errand(self._fail)
        self.hint = parts.button("Hint", self._ask_for_hint, "Mark the best moves")
        self.values = parts.toggle("Show values", self._show, "What each move leads to")
        self.key = parts.html("ttt-note", "ttt-hidden")
        self._appraisal: Values = {}
        self._wants_hint = False

    @property
    def awaited(self) -> Watch | None:
        """The appraisal, while somebody is waiting for a hint from it."""
        return self.errand.watch if self._wants_hint else None

    def start_afresh(self) -> None:
        """The position has changed."""
        self._appraisal, self._wants_hint = {}, False
        self.errand.cancel()
        self.hint.disabled = self._game.position.is_over
        self._show()

    def _ask_for_hint(self) -> None:
        self._wants_hint = True
        self._show()

    def _receive(self, appraisal: Values) -> None:
        self._appraisal = appraisal
        self._show()

    def _show(self) -> None:
        """As much as is wanted and known. What is wanted and not known is asked for."""
        position = self._game.position
        wants_values = self.values.value and not position.is_over
        shown = self._appraisal if wants_values else {}
        parts.set_visible(self.key, wants_values)
        if shown or self.key.value:
            self._board.show_values(shown)
            self.key.value = escape(self._key_to(shown)) if wants_values else ""
        if self._appraisal and self._wants_hint:
            moves, sentence = hint(position, self._appraisal)
            self._board.show_hints(moves)
            self._say(escape(sentence))
        elif (wants_values or self._wants_hint) and not (self._appraisal or self.errand.watch):
            if not position.is_over:
                appraise = remembering(self._game.memory)(engine.appraise)
                self.errand.start(partial(appraise, position, SECONDS), self._receive)
            self._report()

    def _key_to(self, shown: Values) -> str:
        board = self._board
        key = values.key(shown, wording.mover(self._game, self._game.position), board.grid.is_small)
        if board.face.diagram and board.face.diagram.plan.gravity:
            return f"{key} · one for each column"
        return f"{key} · a cell shows its best move" if board.has_shared_cells else key

    def _fail(self, error: Exception) -> None:
        self._say(parts.error_html(failure_in_search(self._game.position, error) or error))
