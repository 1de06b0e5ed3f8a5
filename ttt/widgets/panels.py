"""The panels that follow the game: what they share, an explanation and a review."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from typing import NamedTuple

import ipywidgets as widgets
from matplotlib.axes import Axes

from ttt.analysis.hindsight.explain import explain
from ttt.analysis.hindsight.review import Review, review
from ttt.checks import TooLargeError
from ttt.game import Controller, Game, wording
from ttt.game.faults import failure_in_search
from ttt.node import Move, mark_to_move, move_name
from ttt.plots import render, reviews
from ttt.widgets import parts, scoreboard
from ttt.work import Errand, running_loop

SETTLE = 0.15  # Seconds of quiet before drawing, so that the board always answers first.
PATIENCE = 10  # Seconds for an explanation or a review.
WIDTH = 6.2  # Inches, where there is room.


class Slip(NamedTuple):
    """The move that threw a game away."""

    number: int
    value: float | None  # For its maker, before it. None if only the loss after it is proved.


class Content(NamedTuple):
    html: str
    png: bytes = b""
    move: int | None = None  # The number of one that is worth explaining.
    slip: Slip | None = None


class Panel(widgets.VBox):
    """Redraws off the kernel's loop, only while its tab is open and only if something changed."""

    def __init__(self, controller: Controller, *controls: widgets.Widget) -> None:
        self.controller = controller
        self.errand = Errand(self._fail)
        self.width = WIDTH
        self.text = parts.html(value=note("Working it out, whenever no player is thinking…"))
        self.image, self.progress = parts.picture(), parts.html("ttt-note")
        self.stop = parts.button("Stop", self._hurry, "Show what is proved so far")
        self._busy = parts.row([self.stop, self.progress], "ttt-row", "ttt-hidden")
        self._shown: object = None
        children = [*controls, self._busy, self.text, self.image]
        super().__init__(children)
        self.add_class("ttt-stack")

    def job(self) -> Callable[[], Content]:
        """The drawing to do. It runs on another thread, so it takes copies of what it needs."""
        raise NotImplementedError

    def subject(self) -> object:
        """Whatever the content depends on."""
        return self.controller.game.revision, self.width

    def refresh(self) -> None:
        # Without a loop there is no kernel, and so nobody to see it.
        if self.subject() != self._shown and running_loop():
            self._shown = self.subject()
            self.add_class("ttt-stale")
            self.errand.start(self.job(), self._show, SETTLE)

    def rest(self) -> None:
        if self.subject() != self._shown:
            self.add_class("ttt-stale")
        if self.errand.watch:
            self.errand.cancel()
            self._shown = None
            self.report()

    def report(self) -> None:
        """Show how far a proof has come."""
        watch = self.errand.watch
        said = scoreboard.progress(watch) if watch and watch.progress else ""
        self.progress.value = escape(said)
        parts.set_visible(self._busy, said)

    def plot(self, text: str, draw: Callable[[Axes], object], height: float = 4) -> Content:
        return Content(text, render.png(draw, (self.width, height)))

    def _hurry(self) -> None:
        if self.errand.watch:
            self.errand.watch.hurried = True

    def _show(self, content: Content) -> None:
        self.text.value, self.image.value = content.html, content.png
        parts.set_visible(self.image, content.png)
        self.remove_class("ttt-stale")
        self.report()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, TimeoutError):
            said = f"No proof before Stop or the limit of {PATIENCE} s. Try a later move."
            self._show(Content(note(said)))
        elif isinstance(error, TooLargeError):
            self._show(Content(note("Too many positions follow to prove it. Try a later move.")))
        else:
            fault = failure_in_search(self.controller.game.position, error)
            self._show(Content(parts.error_html(fault or error)))


class ExplainPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        self.choice = widgets.Dropdown(description="Explain", style={"description_width": "auto"})
        self._listed = -1
        super().__init__(controller, parts.on_change(self.choice, self.refresh))

    def subject(self) -> object:
        return self.controller.game.revision, self.choice.value

    def refresh(self) -> None:
        game = self.controller.game
        if self._listed != game.revision:
            self._listed = game.revision
            self.choice.options = _moves_to_explain(game)
            self.choice.index = 0 if self.choice.options else None
        super().refresh()

    def choose(self, number: int) -> None:
        """Explain the game's move of that number."""
        self.refresh()
        self.choice.index = max(0, len(self.controller.game.moves) - number)

    def job(self) -> Callable[[], Content]:
        if self.choice.value is None:
            return lambda: Content(note("There is no move to explain."))
        ply, move = self.choice.value
        position = self.controller.game.positions[ply]

        def draw() -> Content:
            explanation = explain(position, move, seconds=PATIENCE)
            return Content(replace(explanation, number=ply + 1)._repr_html_())

        return draw


class ReviewPanel(Panel):
    def __init__(
        self,
        controller: Controller,
        on_explain: Callable[[int], None],
        on_try_again: Callable[[Slip], None],
    ) -> None:
        self._move, self._on_try_again = 0, on_try_again
        self._slip: Slip | None = None
        self.explain = parts.button("Explain", lambda: on_explain(self._move), "Open it in Explain")
        self.again = parts.button("Try again", self._try_again, "Go back to before that move")
        self._buttons = parts.row([self.again, self.explain], "ttt-row", "ttt-offers", "ttt-hidden")
        super().__init__(controller, self._buttons)
        self.add_class("ttt-review")

    def job(self) -> Callable[[], Content]:
        game = self.controller.game
        return partial(self._draw, Game(game.start, game.moves))

    def _draw(self, game: Game) -> Content:
        if not game.moves:
            return Content(note("Play some moves, and their true values appear here."))
        reviewed = review(game, seconds=PATIENCE)
        summary = f"<b>{escape(reviewed.summary)}</b>"
        drawn = self.plot(summary, lambda ax: reviews.review(reviewed, ax=ax))
        hasty = [each.number for each in reviewed.hasty_moves]
        move = hasty[0] if hasty else reviewed.turning_point
        return drawn._replace(move=move, slip=_slip_in(reviewed, game))

    def _show(self, content: Content) -> None:
        self._move = content.move or 0
        self.explain.description = f"Explain move {self._move}"
        self._slip = content.slip if content.slip and self._is_a_humans(content.slip) else None
        parts.set_visible(self._buttons, self._move)
        parts.set_visible(self.again, self._slip)
        super()._show(content)

    def _is_a_humans(self, slip: Slip) -> bool:
        """Or a loaded game's, if there is a human to take it up."""
        move = self.controller.history.record.match.moves[slip.number - 1]
        is_computers = move.seats is not None and move.seats[move.side] is not None
        return self.controller.has_human and not is_computers

    def _try_again(self) -> None:
        if self._slip and self._shown == self.subject():  # The page may be a move behind.
            slip, self._slip = self._slip, None
            self._on_try_again(slip)


def _slip_in(reviewed: Review, game: Game) -> Slip | None:
    """None if no move changed the value, as in a game that was lost from the start."""
    number, values = reviewed.turning_point, reviewed.table["value_for_x"].dropna()
    if number is None:
        return None
    if number - 1 not in values.index:
        return Slip(number, None)
    if not reviewed.table.loc[number, "mistake"]:
        return None
    is_x = mark_to_move(game.start, game.positions[number - 1]) == "X"
    return Slip(number, float(values[number - 1]) * (1 if is_x else -1))


def _moves_to_explain(game: Game) -> list[tuple[str, tuple[int, Move]]]:
    """Those made, latest first, and then those that could be: each as words, its ply and itself."""
    options = []
    for ply, move in reversed(list(enumerate(game.moves))):
        node = game.positions[ply]
        words = f"move {ply + 1}: {wording.mover(game, node)} played {move_name(node, move)}"
        options.append((words, (ply, move)))
    node = game.position
    for move in () if node.is_over else node.moves:
        words = f"if {wording.mover(game, node)} plays {move_name(node, move)}"
        options.append((words, (len(game.moves), move)))
    return options


def note(text: str) -> str:
    return f'<span class="ttt-note">{escape(text)}</span>'
