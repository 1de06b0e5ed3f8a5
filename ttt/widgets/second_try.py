"""Try again: back before the move that lost, with a verdict on the move that takes its place."""

from functools import partial
from html import escape
from typing import NamedTuple

from ttt import engine
from ttt.analysis.hindsight.review import value_name
from ttt.checks import TooLargeError
from ttt.engine import remembering
from ttt.game import Controller, Game
from ttt.game.faults import failure_in_search
from ttt.game.record import Match
from ttt.node import Move, Node, move_name, sign_for
from ttt.widgets import parts
from ttt.widgets.panels import PATIENCE, Slip
from ttt.work import Errand


class _Attempt(NamedTuple):
    match: Match
    slip: Slip
    before: tuple[Move, ...]
    old_move: Move


class SecondTry:
    """The game goes on as a new match, so the one that was lost stays on the score."""

    def __init__(self, controller: Controller) -> None:
        self._controller, self._game = controller, controller.game
        self.line = parts.html("ttt-second-try", "ttt-spoken", "ttt-hidden")
        self.errand = Errand(self._fail)
        self._attempt: _Attempt | None = None
        self._shown: tuple[Move, ...] | None = None  # The new move, if it has been made.

    def begin(self, slip: Slip) -> None:
        game = self._game
        before, old_move = game.moves[: slip.number - 1], game.moves[slip.number - 1]
        self._controller.load(Game(game.start, before))
        self._attempt = _Attempt(self._controller.history.record.match, slip, before, old_move)
        self._shown = None

    def refresh(self) -> None:
        attempt, game = self._attempt, self._game
        if not (attempt and self._is_under_way(attempt)):
            self.errand.cancel()
            self._shown = None
            return self._say("")
        ply = attempt.slip.number - 1
        new_move, node = game.moves[ply : ply + 1], game.positions[ply]
        if new_move == self._shown:
            return
        self._shown = new_move
        self.errand.cancel()
        if not new_move:
            value = attempt.slip.value
            aim = "does not lose" if value is None else f"keeps {value_name(value)}"
            old = move_name(node, attempt.old_move)
            return self._say(escape(f"Move {ply + 1} was {old}. Find one that {aim}."))
        name = move_name(node, new_move[0])
        self._say(escape(f"Checking {name}…"))
        job = partial(remembering(game.memory)(_value_of_move), node, new_move[0])
        self.errand.start(job, partial(self._judge, attempt.slip, name))

    def _is_under_way(self, attempt: _Attempt) -> bool:
        """Undo may have gone back past the move in question, and play on along other lines."""
        if self._controller.history.record.match is not attempt.match:
            return False
        return self._game.moves[: len(attempt.before)] == attempt.before

    def _judge(self, slip: Slip, name: str, value: float) -> None:
        by_margin = slip.value is not None and value != slip.value and value * slip.value > 0
        result = value_name(value, by_margin)
        if value >= (slip.value or 0):
            verdict, rest = f"Yes, {name} holds", f"with best play it is {result}."
        else:
            verdict = f"No, {name} does not hold"
            rest = f"with best play it is {result}. Undo to try another."
        self._say(f"<b>{escape(verdict)}:</b> {escape(rest)}")

    def _fail(self, error: Exception) -> None:
        if isinstance(error, TimeoutError | TooLargeError):
            return self._say(f"Whether the new move holds was not proved within {PATIENCE} s.")
        self._say(parts.error_html(failure_in_search(self._game.position, error) or error))

    def _say(self, html: str) -> None:
        self.line.value = html
        parts.set_visible(self.line, html)


def _value_of_move(node: Node, move: Move) -> float:
    after = node.after(move)
    solution = engine.look_up_or_solve(after, seconds=PATIENCE)
    return sign_for(node.turn, after) * solution.value
