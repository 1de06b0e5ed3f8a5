"""`ttt.step_through`: the trace of a real search, one step at a time."""

from collections.abc import Callable, Hashable
from functools import partial
from os import PathLike
from typing import Any

import ipywidgets as widgets

from ttt.classroom.following import Followed
from ttt.game import Game
from ttt.node import has_own_order, has_twins, own_guess, plies_left
from ttt.search import Cache, Node, Tree, run
from ttt.search.playouts import Tally
from ttt.search.searcher import Result
from ttt.search.trace import Trace
from ttt.trees.depths import Depths
from ttt.trees.followed import Witness
from ttt.trees.narration import Narrator
from ttt.trees.next_plies import FEW
from ttt.trees.playouts import Playouts
from ttt.trees.replay import Replay
from ttt.trees.scene import first_side
from ttt.trees.steps import Story
from ttt.trees.svg import svg
from ttt.widgets import handouts, parts
from ttt.widgets.handouts import PACE
from ttt.widgets.scripted import Scripted
from ttt.widgets.shell import Shell
from ttt.widgets.ticker import Ticker
from ttt.work import Errand

SWITCHES = {
    "prune": "Pruning",
    "cache": "Cache",
    "symmetry": "Symmetry",
    "order": "Ordering",
    "deepen": "Deepening",
}
MANY_MOVES = 225  # With more moves than this, two plies would hold the page up for seconds.


def step_through(root: Any, **options: Any) -> "Stepper":
    """Step through the search of `root`. The options are those of `ttt.search.run`.

    In place of a root, pass what `run` or `mcts` returned with `trace=True`, or what `follow` did.
    """
    return Stepper(root, options)


def stepper_beside(game: Game) -> "Stepper":
    """For the board: alpha-beta from where the game stands, in the same view as its Game tree."""
    node = game.position
    options: dict[str, Any] = {"prune": True}
    if not node.is_over and plies_left(node) > FEW:
        options["depth"] = _depth_to_show(len(list(node.moves)))
        options["order"] = has_own_order(node) and not isinstance(node, Tree)
        if own_guess(node) is None:
            options["heuristic"] = lambda _: 0
    return Stepper(node, options, first_side(game.start))


def _depth_to_show(moves: int) -> int:
    if moves > MANY_MOVES:
        return 1
    return 2 if moves > FEW else 4


class Clicker(Scripted):
    """Sends the stride of each key that is pressed, and works the Full screen button."""

    script = "stepper.js"


class Stepper(Shell):
    def __init__(self, source: Any, options: dict[str, Any], maximiser: Hashable = None) -> None:
        self._maximiser = maximiser
        is_finished = isinstance(source, Result | Followed | Tally)
        if is_finished and options:
            raise ValueError(
                f"This search has already run, so {', '.join(options)} cannot change it. "
                "Pass the result alone, or its root with the options."
            )
        if is_finished and source.trace is None:
            raise ValueError("This search kept no trace to step through. Run it with trace=True.")
        self._options = {**options, "trace": True}
        self.result = source if is_finished else run(source, **self._options)
        self.root, self.story = self.result.root, self._story_of(self.result)
        self._own_order, self._own_cache = options.get("order"), options.get("cache")
        self._ticker = Ticker(self._advance, PACE)
        self._is_adjusting = False
        self._searching = Errand(self._refuse)
        self._catch_up: Callable[[], object] = lambda: None

        self.slider = widgets.IntSlider(readout=False).add_class("ttt-slider")
        parts.on_change(self.slider, self._show)
        self.play = parts.toggle("Play", self._toggle_play, "Step on by itself")
        self.switches = {
            option: widgets.Checkbox(description=SWITCHES[option], indent=False)
            for option in ([] if is_finished else _switches_for(self.root, options))
        }
        for option, switch in self.switches.items():
            parts.on_change(switch, partial(self._switch, option))
        self._jumps = {
            words: parts.button(words, partial(self.jump, words)) for words in self.story.jumps(0)
        }
        controls = [
            parts.button("Back", partial(self._stride, -1), "Back (←, Page Up)"),
            parts.button("Forward", partial(self._stride, 1), "Forward (→, Page Down)"),
            *self._jumps.values(),
            self.play,
            self.slider,
            *self.switches.values(),
            parts.button("Full screen", lambda: None).add_class("ttt-fill"),
        ]
        clicker = Clicker().add_class("ttt-hidden")
        clicker.on_msg(lambda _, stride, __: self._stride(stride))
        moved_on = parts.html(value="The game has moved on since this search.")
        catch_up = parts.button("Search the new position", lambda: self._catch_up())
        self.notice = parts.row([moved_on, catch_up], "ttt-row", "ttt-notice", "ttt-hidden")
        # Each widget costs a message, so all that shows is in one. Screen readers get the other.
        self.view, self.sentence = parts.html("ttt-view"), parts.html("ttt-spoken")
        self._verdict_step = None  # Of a student's search: where its verdict is told.
        if isinstance(source, Followed):
            self._verdict_step = (source.suspect or source.trace.root).left
        self._begin_at(self._verdict_step or 0)
        style = parts.html("ttt-hidden", value=handouts.TREE_STYLE)
        children = [style, clicker, self.notice, parts.row(controls), self.view, self.sentence]
        super().__init__(children, "ttt-stepper", styles=["stepper.css"])

    @property
    def trace(self) -> Any:
        return self.result.trace

    def go_to(self, step: int) -> None:
        with self.slider.hold_sync():  # The view is sent first.
            self.slider.value = max(0, min(step, self.slider.max))

    def jump(self, button: str) -> None:
        self.go_to(self.story.jumps(self.slider.value)[button])

    def step_over(self) -> None:
        self.jump(next(iter(self.story.jumps(0))))

    def save(self, path: str | PathLike[str]) -> None:
        """Write every step as a page that works offline (.html), as slides (.pdf), or as a .gif."""
        handouts.save(self.story, path)

    def mark_stale(self, catch_up: Callable[[], object] | None) -> None:
        """Say that the game has left the root, with a button for `catch_up`; None unsays it."""
        self._catch_up = catch_up or self._catch_up
        parts.set_visible(self.notice, catch_up)

    def release(self) -> None:
        self.play.value = False
        self._searching.cancel()

    def _story_of(self, search: Any) -> Story:
        if isinstance(search, Tally):
            return Playouts(search)
        if isinstance(search, Followed):
            return Replay(Witness(search))
        return self._replay_of(search.trace)

    def _replay_of(self, trace: Trace) -> Replay | Depths:
        if trace.shallower:
            return Depths(trace, self._maximiser)
        return Replay(Narrator(trace, self._maximiser))

    def _stride(self, steps: int) -> None:
        self.go_to(self.slider.value + steps)

    def _begin_at(self, step: int) -> None:
        self._is_adjusting = True
        self.slider.max = len(self.story) - 1
        self.slider.value = step
        for option, switch in self.switches.items():
            is_on = self.trace.cache if option == "cache" else self._options.get(option)
            switch.value = bool(is_on)
        for words, button in self._jumps.items():
            parts.set_visible(button, words in self.story.jumps(0))
        self._is_adjusting = False
        self._show()

    def _show(self, instead: str = "") -> None:
        if not self._is_adjusting:
            sentence, self.view.value = handouts.step_html(self.story, self.slider.value, instead)
            self.sentence.value = sentence

    def _switch(self, changed: str) -> None:
        if self._is_adjusting:
            return
        options = self._options | {option: each.value for option, each in self.switches.items()}
        if changed == "cache" and not options["cache"]:  # Symmetry is a kind of cache key.
            options["symmetry"] = False
        if options.get("order"):
            options["order"] = self._own_order or True
        if options.get("cache") and isinstance(self._own_cache, Cache):
            # A warm one would hide the search.
            options["cache"] = Cache(self._own_cache.capacity, self._own_cache.policy)
        self.play.value = False
        self._show("Searching…")
        self._searching.start(partial(run, self.root, **options), partial(self._load, options))

    def _load(self, options: dict[str, Any], result: Result) -> None:
        assert result.trace is not None and isinstance(self.story, Replay | Depths)
        story = self._replay_of(result.trace)
        step = story.same_place(*self.story.place(self.slider.value))
        self._options, self.result, self.story = options, result, story
        self._begin_at(step)

    def _refuse(self, error: Exception) -> None:
        self._begin_at(self.slider.value)
        self._show(parts.error_html(error))

    def _toggle_play(self) -> None:
        self.play.description = "Pause" if self.play.value else "Play"
        self._ticker.stop()
        if self.play.value and self._advance():
            self._ticker.start()
            self.play.value = self._ticker.is_running

    def _advance(self) -> bool:
        """Take a step, from the end back to the start. Returns whether there are more."""
        self.go_to((self.slider.value + 1) % len(self.story))
        if self.slider.value == self.slider.max:
            self.play.value = False
        return bool(self.play.value)

    def still(self) -> dict[str, Any]:
        last = self.story[self._verdict_step or self.slider.max]
        on_paper = '<svg style="background:white;font-family:sans-serif"'  # An image has no theme.
        return {"image/svg+xml": svg(last.scene, last.layout).replace("<svg", on_paper, 1)}

    def __repr__(self) -> str:
        return f"<ttt stepper: {self.story}>"


def _switches_for(root: Node, options: dict[str, Any]) -> list[str]:
    """Those that can change the search of `root`, and those that were asked for."""
    turns = {node.turn for node in root.walk() if node.children} if isinstance(root, Tree) else None
    matters = {
        "prune": turns is None or {"MAX", "MIN"} <= turns,
        "cache": turns is None or options.get("symmetry"),  # No node of a Tree comes up twice.
        "symmetry": has_twins(root),
        "order": has_own_order(root),
    }
    asked = [option for option, value in options.items() if value not in (False, None)]
    return [option for option in SWITCHES if matters.get(option) or option in asked]
