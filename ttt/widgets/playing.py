"""`ttt.play`: the board with its toolbar and tabs."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any
from weakref import WeakSet

from ttt import engine
from ttt.board import Position, Rules
from ttt.board.rules import Shape
from ttt.drawing.strips import Card, strip
from ttt.game import Controller, Game, wording
from ttt.game.faults import GameError, try_out
from ttt.node import Move, Node, face_of
from ttt.players.answers import Player
from ttt.plots import miniboards, render
from ttt.starts import as_start
from ttt.widgets import parts, scoreboard
from ttt.widgets.advice import Advice
from ttt.widgets.audience import Audience
from ttt.widgets.board_view import BoardView
from ttt.widgets.panels import Slip
from ttt.widgets.second_try import SecondTry
from ttt.widgets.shell import Bundle, Shell
from ttt.widgets.stepper_slot import StepperSlot
from ttt.widgets.stepping import Stepper
from ttt.widgets.stuck_players import StoppableRunner
from ttt.widgets.tabs import Tabs
from ttt.widgets.ticker import Ticker
from ttt.work import Errand, running_loop

_open_views: "WeakSet[PlayView]" = WeakSet()


class _Unsaid(str):
    """A default, which a second view of a game must not force on the first."""


_HUMAN, _BEST = _Unsaid("human"), _Unsaid("best")


def play(
    board: Shape | Rules | Node | Game = 3,
    *,
    k: int | None = None,
    misere: bool = False,
    x: str | Player = _HUMAN,
    o: str | Player = _BEST,
    first: str = "X",
    seed: int | None = None,
) -> "PlayView":
    """A board to play on.

    `board` is a shape, Rules, a name such as "ultimate" or "connect four", a Position or any other
    Node to play from, or a Game to share.
    `x` and `o` are each "human", the name of a player in `ttt.players`, or a player function.
    """
    game = _as_game(board, k, misere, first)
    try_out(game.position)
    for view in _open_views:
        if view.game is game:  # Views of one game share its history, score and players.
            view.send(partial(_seat, view.controller, x, o))
            return PlayView(view.controller)
    view = PlayView(Controller(game, x=x, o=o, seed=seed, paused=True))
    view.send(partial(view.controller.pause, False))
    return view


class PlayView(Shell):
    """Observes `game` and `controller`, and sends the controller every input."""

    def __init__(self, controller: Controller) -> None:
        self.controller, self.game = controller, controller.game
        self._runner = StoppableRunner(controller, lambda text: self._say(escape(text)))
        self._seen = -1  # The revision that the advice and the notice belong to.
        self._notice = ""
        self._ticker = Ticker(self._tick)

        self.board = BoardView(self.game, self._move)
        self.advice = Advice(self.game, self.board, self._say, self._report)
        self._slot = StepperSlot(self.game, self._say)
        self.second_try = SecondTry(controller)
        self.tabs = Tabs(controller, self.send, self._slot.button, self._refresh, self._try_again)
        self.grid, self.hint, self.values = self.board.grid, self.advice.hint, self.advice.values
        self.panels, self.step = self.tabs.panels, self._slot.button
        self.settings, self.files = self.tabs.settings, self.tabs.files

        self.score, self.rules = parts.html(), parts.html("ttt-rules")
        self.status, self.detail = parts.html("ttt-status"), parts.html("ttt-detail", "ttt-note")
        self.moves = parts.html()
        self.undo = parts.button("Undo", partial(self.send, controller.undo), "Undo (U)")
        self.redo = parts.button("Redo", partial(self.send, controller.redo), "Redo (R)")
        self.stop = parts.button("Stop", self._hurry, "Stop thinking and move now")
        self.pause = parts.button("Pause", self._toggle_pause)
        self.swap = parts.button("Play O", partial(self.send, controller.swap_sides), "Swap sides")
        self.new_game = parts.button("New game", self._restart, "Go back to the start")

        buttons = [self.stop, self.pause, self.swap]
        headline = parts.row([self.status, *buttons], "ttt-row", "ttt-headline")
        toolbar = parts.row([self.undo, self.redo, self.new_game, self.hint, self.values])
        above = [self.score, self.rules, headline]
        below = [self.second_try.line, self.detail, toolbar, self.advice.key, self.moves]
        table = parts.stack([*above, *self.board.parts, *below], "ttt-table")
        columns = parts.row([table, self.tabs], "ttt-columns", "ttt-play")
        super().__init__([columns, self._slot], styles=["board.css"])
        self.audience = Audience(self.keyboard)
        self.keyboard.on_msg(self._hear)
        self.keyboard.observe(self._fit, names="width")
        self.keyboard.observe(self._pause_if_deserted, names="views")
        _open_views.add(self)
        controller.observe(self._refresh)
        self._refresh()

    @property
    def stepper(self) -> Stepper | None:
        return self._slot.stepper

    def send(self, command: Callable[[], object]) -> None:
        """Give the controller an input from the page; any thinking goes to a worker thread."""
        # The controller's notification comes last, so the board goes out before the words.
        controller = self.controller
        with controller.using(self._runner), controller.as_one_change(), self.board.held():
            try:
                command()
            except GameError as error:
                self._say(parts.error_html(error))

    def release(self) -> None:
        _open_views.discard(self)
        self._ticker.stop()
        self.board.release()
        self.controller.unobserve(self._refresh)
        if not self._siblings():
            self.controller.close()
        for errand in self._errands():
            errand.cancel()

    # Showing.

    def _refresh(self, _: object = None) -> None:
        with self.game.lock:
            controller, position = self.controller, self.game.position
            if self._seen != self.game.revision:
                self._seen, self._notice = self.game.revision, ""
                self.advice.start_afresh()
                self._pause_if_unseen()
            self.status.value = scoreboard.status(controller)
            self.board.invite(controller.awaits_human)
            self.score.value = scoreboard.score(controller)
            self.rules.value = scoreboard.rules(self.game)
            self.moves.value = scoreboard.moves(controller)
            self._refresh_buttons()
            self._slot.refresh()
            self.second_try.refresh()
            if running_loop():
                engine.prepare(position)
            # A computer with a clock gets the processor to itself.
            has_clock = not engine.cost(position).has_table
            is_busy = controller.thinking and (controller.has_human or has_clock)
            self.tabs.refresh(may_work=not is_busy)
            self._report()

    def _refresh_buttons(self) -> None:
        controller = self.controller
        self.undo.disabled = not controller.can_undo
        self.redo.disabled = not controller.can_redo
        self.pause.description = "Resume" if controller.paused else "Pause"
        can_pause = controller.paused or not controller.has_human
        is_computers_turn = not controller.awaits_human and not self.game.position.is_over
        parts.set_visible(self.pause, can_pause and is_computers_turn)
        computers_side = "X" if controller.players["X"] else "O"
        self.swap.description = f"Play {wording.side_name(self.game, computers_side)}"
        parts.set_visible(self.swap, controller.has_human and any(controller.players.values()))

    def _report(self) -> None:
        """The line under the board: a search's progress, a notice, or the last move."""
        thinking = self.controller.thinking or self.advice.awaited
        watches = [errand.watch for errand in self._errands() if errand.watch]
        loudest = next((watch for watch in watches if watch.compiling), thinking)
        under_way = scoreboard.progress(loudest) if loudest else ""
        said = under_way or scoreboard.last_move(self.controller)
        self.detail.value = self._notice or escape(said)
        is_searching = thinking and (thinking.nodes or thinking.compiling)
        parts.set_visible(self.stop, is_searching or self._runner.is_slow)
        self.tabs.report()
        if thinking or watches:
            self._ticker.start()

    def _tick(self) -> None:
        with self.game.lock:
            self._report()  # It starts the ticker again while there is work to report.

    def _say(self, html: str) -> None:
        self._notice = html
        self._report()

    def _errands(self) -> list[Errand]:
        return [self.advice.errand, self.second_try.errand, *self.tabs.errands]

    def _fit(self, _: object) -> None:
        self.tabs.fit(self.keyboard.width)
        self._refresh()

    # Inputs.

    def _move(self, move: Move) -> None:
        self.send(partial(self.controller.move, move))

    def _try_again(self, slip: Slip) -> None:
        self.send(partial(self.second_try.begin, slip))
        # The focus also brings the board into view, where the tabs lie below it.
        (self.grid.buttons or self.board.choices.buttons)[0].focus()

    def _hear(self, _: object, message: Any, __: object) -> None:
        match message:
            case "undo":
                self.send(self.controller.undo)
            case "redo":
                self.send(self.controller.redo)
            case "hint":
                self.hint.click()
            case {"html": str(html)}:
                self.files.receive_table(html)

    def _hurry(self) -> None:
        for watch in (self.controller.thinking, self.advice.errand.watch):
            if watch:
                watch.hurried = True

    def _restart(self) -> None:
        if self._runner.is_slow:  # On the empty board there is no game to leave, only its player.
            self._hurry()
        self.send(self.controller.restart)

    def _toggle_pause(self) -> None:
        self.audience.unseen.clear()
        self._notice = ""
        self.send(partial(self.controller.pause, not self.controller.paused))

    # Two computers, with nobody watching.

    def _siblings(self) -> "list[PlayView]":
        return [view for view in _open_views if view.controller is self.controller]

    def _pause_if_unseen(self) -> None:
        if self.controller.thinking and not self.controller.has_human:
            self.audience.expect_answer()
            if all(view.audience.is_silent for view in self._siblings()):
                self._toggle_pause()

    def _pause_if_deserted(self, _: object) -> None:
        is_deserted = all(view.audience.has_left for view in self._siblings())
        if is_deserted and not self.controller.has_human:
            self.send(self.controller.pause)

    def still(self) -> Bundle:
        position, status = self.game.position, wording.status(self.controller)
        diagram = face_of(position).diagram
        if diagram is None:
            return {"text/html": strip([Card(position, status)])}
        draw = partial(miniboards.draw_captioned, diagram=diagram, caption=status[:60])
        return {"image/png": render.png(draw, (2, 2.1), fill=True)}

    def __repr__(self) -> str:
        return f"<ttt board {face_of(self.game.position).label}: {wording.status(self.controller)}>"


def _seat(controller: Controller, x: str | Player, o: str | Player) -> None:
    for side, player in (("X", x), ("O", o)):
        if not isinstance(player, _Unsaid):
            controller.set_player(side, player)


def _as_game(board: Any, k: int | None, misere: bool, first: str) -> Game:
    if isinstance(board, Game | Position) and (k is not None or misere or first != "X"):
        raise ValueError(
            f"{board!r} has its own rules and turn, so leave out k, misere and first. "
            "To change them use ttt.Position.parse(text, rules, turn=...)."
        )
    return board if isinstance(board, Game) else Game(as_start(board, k, misere, first))
