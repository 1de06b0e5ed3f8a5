"""`ttt.play`: the board with its toolbar and panels."""

from collections.abc import Callable
from functools import partial
from html import escape
from time import monotonic
from typing import Any
from weakref import WeakSet

import ipywidgets as widgets

from ttt import engine
from ttt.board import Position, Rules, as_rules
from ttt.board.rules import Shape
from ttt.engine.tables import MAX_TABLE_CELLS
from ttt.formats.sheet import sheet_of
from ttt.game import Controller, Game, wording
from ttt.players.answers import Player
from ttt.players.hints import SECONDS, Appraisal, hint
from ttt.plots import miniboards, render
from ttt.widgets import panels, parts, scoreboard
from ttt.widgets.cache_panel import CachePanel
from ttt.widgets.files import Files
from ttt.widgets.grid import Grid
from ttt.widgets.settings import Settings
from ttt.widgets.shell import Shell
from ttt.widgets.stepping import Stepper
from ttt.widgets.stuck_players import StoppableRunner
from ttt.widgets.ticker import Ticker
from ttt.widgets.walking import TreeTab
from ttt.work import Errand, running_loop

UNSEEN = 5  # Two computers pause after this many moves, and seconds, that no page has seen.
STEP_THROUGH = "Step through the search"
MANY_MOVES = 225  # With more moves than this, two plies would hold the page up for seconds.
_open_views: "WeakSet[PlayView]" = WeakSet()


class _Unsaid(str):
    """A default, which a second view of a game must not force on the first."""


_HUMAN, _BEST = _Unsaid("human"), _Unsaid("best")


def play(
    board: Shape | Rules | Position | Game = 3,
    *,
    k: int | None = None,
    misere: bool = False,
    x: str | Player = _HUMAN,
    o: str | Player = _BEST,
    first: str = "X",
    seed: int | None = None,
) -> "PlayView":
    """A board to play on. `board` is a shape, Rules, a Position to play from, or a Game to share.

    `x` and `o` are each "human", the name of a player in `ttt.players`, or a player function.
    """
    game = _as_game(board, k, misere, first)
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
        self.appraising = Errand(self._complain)  # For both Hint and Show values.
        self._runner = StoppableRunner(controller, lambda text: self._say(escape(text)))
        self.stepper: Stepper | None = None
        self._seen = -1  # The revision that the hint, the values and the notice belong to.
        self._notice = ""
        self._appraisal: dict[int, Appraisal] = {}
        self._wants_hint = False
        self._ticker = Ticker(self._tick)
        self._unanswered: list[float] = []  # When the page was asked whether it is showing.

        self.grid = Grid(self.game, self._click)
        self.score, self.status = parts.html(), parts.html("ttt-status")
        self.detail, self.moves = parts.html("ttt-detail", "ttt-note"), parts.html()
        self.key = parts.html("ttt-note", "ttt-hidden")
        self.undo = parts.button("Undo", partial(self.send, controller.undo), "Undo (U)")
        self.redo = parts.button("Redo", partial(self.send, controller.redo), "Redo (R)")
        self.hint = parts.button("Hint", self._ask_for_hint, "Mark the best moves")
        self.stop = parts.button("Stop", self._hurry, "Stop thinking and move now")
        self.pause = parts.button("Pause", self._toggle_pause)
        self.values = parts.toggle("Show values", self._advise, "What each move leads to")
        self.swap = parts.button("Play O", partial(self.send, controller.swap_sides), "Swap sides")
        self.new_game = parts.button("New game", self._restart, "Go back to the empty board")

        self.settings, self.files = Settings(controller, self.send), Files(controller, self.send)
        self.step = parts.button(STEP_THROUGH, lambda: self._step(is_wanted=not self.stepper))
        self._explanation = panels.ExplainPanel(controller)
        self._drawn = {
            "Cache": CachePanel(controller, self.send),
            "Explain": self._explanation,
            "Review": panels.ReviewPanel(controller, self._explain),
        }
        tree = TreeTab(controller, self.send, self.step)
        self.panels: dict[str, TreeTab | panels.Panel] = {"Game tree": tree, **self._drawn}
        pages = {**self.panels, "Settings": self.settings, "Files": self.files}
        self.tabs = widgets.Tab(list(pages.values())).add_class("ttt-panels")
        for index, title in enumerate(pages):
            self.tabs.set_title(index, title)
        self.tabs.observe(lambda _: self._refresh(), names="selected_index")

        buttons = [self.stop, self.pause, self.swap]
        headline = parts.row([self.status, *buttons], "ttt-row", "ttt-headline")
        toolbar = parts.row([self.undo, self.redo, self.new_game, self.hint, self.values])
        table = [self.score, headline, self.grid, self.detail, toolbar, self.key, self.moves]
        columns = parts.row([parts.stack(table, "ttt-table"), self.tabs], "ttt-columns", "ttt-play")
        super().__init__([columns], styles=["board.css"])
        self.keyboard.on_msg(self._hear)
        self.keyboard.observe(self._fit, names="width")
        self.keyboard.observe(self._pause_if_unseen, names="views")
        _open_views.add(self)
        controller.observe(self._refresh)
        self._refresh()

    def send(self, command: Callable[[], object]) -> None:
        """Give the controller an input from the page; any thinking goes to a worker thread."""
        # The controller's notification comes last, so the board goes out before the words.
        controller = self.controller
        with controller.using(self._runner), controller.as_one_change(), self.grid.held():
            command()

    def release(self) -> None:
        _open_views.discard(self)
        self._ticker.stop()
        self.controller.unobserve(self._refresh)
        if not self._siblings():
            self.controller.close()
        for errand in self._errands():
            errand.cancel()

    def _refresh(self, _: object = None) -> None:
        with self.game.lock:
            controller, position = self.controller, self.game.position
            if self._seen != self.game.revision:
                self._seen, self._notice = self.game.revision, ""
                self._appraisal, self._wants_hint = {}, False
                self.appraising.cancel()
                self._advise()
                self._ask_if_seen()
            self.status.value = scoreboard.status(controller)
            self.grid.invite(controller.awaits_human)
            self.score.value = scoreboard.score(controller)
            self.moves.value = scoreboard.moves(self.game)
            self.undo.disabled = not controller.can_undo
            self.redo.disabled = not controller.can_redo
            self.hint.disabled = position.is_over
            self.pause.description = "Resume" if controller.paused else "Pause"
            can_pause = controller.paused or not controller.has_human
            is_computers_turn = not controller.awaits_human and not position.is_over
            parts.set_visible(self.pause, can_pause and is_computers_turn)
            self.swap.description = "Play X" if controller.players["X"] else "Play O"
            parts.set_visible(self.swap, controller.has_human and any(controller.players.values()))
            self.keyboard.places = sheet_of(position.rules, gap=(0, 0)).places
            is_big = position.rules.size > MAX_TABLE_CELLS
            if is_big and running_loop():
                engine.prepare()
            self.settings.refresh()
            self.files.refresh()
            self.step.description = "Close the stepper" if self.stepper else STEP_THROUGH
            if self.stepper:
                self.stepper.mark_stale(None if self.stepper.root == position else self._step)
            # A computer with a clock gets the processor to itself.
            is_busy = controller.thinking and (controller.has_human or is_big)
            for index, panel in enumerate(self.panels.values()):
                if index == self.tabs.selected_index and not is_busy:
                    panel.refresh()
                else:
                    panel.rest()
            self._report()

    def _report(self) -> None:
        """The line under the board: a search's progress, a notice, or the last move."""
        thinking = self.controller.thinking or (self.appraising.watch if self._wants_hint else None)
        watches = [errand.watch for errand in self._errands() if errand.watch]
        loudest = next((watch for watch in watches if watch.compiling), thinking)
        under_way = scoreboard.progress(loudest) if loudest else ""
        said = under_way or scoreboard.last_move(self.controller)
        self.detail.value = self._notice or escape(said)
        is_searching = thinking and (thinking.nodes or thinking.compiling)
        parts.set_visible(self.stop, is_searching or self._runner.is_slow)
        for panel in self._drawn.values():
            panel.report()
        if thinking or watches:
            self._ticker.start()

    def _tick(self) -> None:
        with self.game.lock:
            self._report()  # It starts the ticker again while there is work to report.

    def _errands(self) -> list[Errand]:
        return [self.appraising, *(panel.errand for panel in self.panels.values())]

    def _click(self, cell: int) -> None:
        if self.controller.awaits_human and cell in self.game.position.moves:
            self.send(partial(self.controller.move, cell))

    def _hear(self, _: object, message: object, __: object) -> None:
        self._unanswered.clear()
        if message == "undo":
            self.send(self.controller.undo)
        elif message == "redo":
            self.send(self.controller.redo)

    def _fit(self, _: object) -> None:
        """A plot is drawn narrower, since shrinking it would shrink its text."""
        for panel in self._drawn.values():
            panel.width = max(3.2, min(panels.WIDTH, self.keyboard.width / 100))
        self._refresh()

    def _hurry(self) -> None:
        for watch in (self.controller.thinking, self.appraising.watch):
            if watch:
                watch.hurried = True

    def _restart(self) -> None:
        if self._runner.is_slow:  # On the empty board there is no game to leave, only its player.
            self._hurry()
        self.send(self.controller.restart)

    def _explain(self, number: int) -> None:
        self.tabs.selected_index = list(self.panels).index("Explain")
        self._explanation.choose(number)

    def _ask_if_seen(self) -> None:
        """A page that is closed or reloaded does not say so, but it stops answering."""
        if self.keyboard.width and self.controller.thinking and not self.controller.has_human:
            self._unanswered.append(monotonic())
            self.keyboard.send("seen?")
            if all(view._is_silent() for view in self._siblings()):
                self._toggle_pause()

    def _is_silent(self) -> bool:
        asked = self._unanswered
        return len(asked) > UNSEEN and monotonic() - asked[0] > UNSEEN

    def _siblings(self) -> "list[PlayView]":
        return [view for view in _open_views if view.controller is self.controller]

    def _pause_if_unseen(self, _: object) -> None:
        """When its cell is rerun, a game between two computers should not go on behind it."""
        if not self.controller.has_human and not any(v.keyboard.views for v in self._siblings()):
            self.send(self.controller.pause)

    def _toggle_pause(self) -> None:
        self._unanswered.clear()
        self._notice = ""
        self.send(partial(self.controller.pause, not self.controller.paused))

    def _ask_for_hint(self) -> None:
        self._wants_hint = True
        self._advise()

    def _advise(self, appraisal: dict[int, Appraisal] | None = None) -> None:
        """Show the hint and the values, as far as they are wanted, from a single appraisal."""
        position = self.game.position
        self._appraisal = appraisal or self._appraisal
        wants_values = self.values.value and not position.is_over
        values = self._appraisal if wants_values else {}
        parts.set_visible(self.key, wants_values)
        if values or self.key.value:
            self.grid.show_values(values)
            key = scoreboard.values_key(values, position.turn, self.grid.is_small)
            self.key.value = key if wants_values else ""
        if self._appraisal and self._wants_hint:
            cells, sentence = hint(position, self._appraisal)
            self.grid.show_hints(cells)
            self._say(escape(sentence))
        elif (wants_values or self._wants_hint) and not (self._appraisal or self.appraising.watch):
            if not position.is_over:
                self.appraising.start(partial(engine.appraise, position, SECONDS), self._advise)
            self._report()

    def _step(self, is_wanted: bool = True) -> None:
        """Replace the stepper with one for the present position, or with none."""
        old, position = self.stepper, self.game.position
        depth = 1 if len(position.moves) > MANY_MOVES else 2
        limits = {"depth": depth, "order": True} if len(position.moves) > 9 else {}
        self.stepper = Stepper(position, {"prune": True, **limits}) if is_wanted else None
        others = [child for child in self.children if child is not old]
        self.children = [*others, self.stepper] if self.stepper else others
        if old:
            old.close()
        self._refresh()

    def _say(self, html: str) -> None:
        self._notice = html
        self._report()

    def _complain(self, error: Exception) -> None:
        self._say(parts.error_html(error))

    def still(self) -> dict[str, Any]:
        position, status = self.game.position, wording.status(self.controller)
        draw = partial(miniboards.draw_captioned, position=position, caption=status[:60])
        return {"image/png": render.png(draw, (2, 2.1), fill=True)}

    def __repr__(self) -> str:
        return f"<ttt board {self.game.position.text}: {wording.status(self.controller)}>"


def _seat(controller: Controller, x: str | Player, o: str | Player) -> None:
    for side, player in (("X", x), ("O", o)):
        if not isinstance(player, _Unsaid):
            controller.set_player(side, player)


def _as_game(board: Any, k: int | None, misere: bool, first: str) -> Game:
    if isinstance(board, Game | Position):
        if k is not None or misere or first != "X":
            raise ValueError(
                f"{board!r} has its own rules and turn, so leave out k, misere and first. "
                "To change them use ttt.Position.parse(text, rules, turn=...)."
            )
        return board if isinstance(board, Game) else Game(board)
    return Game(as_rules(board, k, misere).start(first))
