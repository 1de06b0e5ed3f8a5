"""The Game tree tab: the game's future, to be walked without playing it."""

from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
import traitlets

from ttt.board import Position
from ttt.engine import Cost, cost, remembering
from ttt.game import Controller
from ttt.node import face_of, is_same
from ttt.trees.layout import most_in_a_row, wrapped
from ttt.trees.scene import Gap, Moves, first_side, key
from ttt.trees.svg import svg, word_for
from ttt.trees.walks import Walk
from ttt.widgets import parts
from ttt.widgets.panels import SETTLE
from ttt.widgets.scripted import Scripted
from ttt.widgets.ticker import Ticker
from ttt.work import Errand, inline, running_loop, threaded

AT_ONCE, A_WHILE = 1e-3, 1  # Seconds of thought: for the first picture, and at most for a fuller.
QUIET = 2  # Seconds after a picture, until the page is asked whether it has arrived.
MAX_QUESTIONS = 10  # A page that is closed never answers.


class LiveTree(Scripted):
    """Shows a picture, and sends its width, or the moves of the node or stub that is chosen.

    Pictures are numbered. A view says which one it has when it starts, when it finds a gap, and
    when it is asked; if that is not the latest, it is sent the latest whole.
    """

    script = "walking.js"
    # The first picture of the present walk. A new view starts from it.
    content = traitlets.Dict(
        {"caption": "Working it out…", "parts": [], "key": "", "serial": 0}
    ).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.shown: dict[str, Any] = self.content
        self._questions, self._asking = 0, Ticker(self._ask, QUIET)
        self.on_msg(self._hear)

    def show(self, picture: dict[str, Any]) -> None:
        """Within one walk, a part that the views have already is sent as its place."""
        before, picture = self.shown, {**picture, "serial": self.shown["serial"] + 1}
        if picture.get("root") == before.get("root"):
            places = {part: place for place, part in enumerate(before["parts"])}
            self.send({**picture, "parts": [places.get(part, part) for part in picture["parts"]]})
        else:
            self.content = picture
        self.shown, self._questions = picture, 0
        self._asking.stop()
        self._asking.start()

    def _ask(self) -> bool:
        self.send({"isQuestion": True})
        self._questions += 1
        return self._questions < MAX_QUESTIONS and self.comm is not None

    def _hear(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if message.get("has") == self.shown["serial"]:
            self._asking.stop()
        elif "has" in message:
            self.send(self.shown)


class TreeTab(widgets.VBox):
    def __init__(self, controller: Controller, send: parts.Send, *controls: widgets.Widget) -> None:
        self.controller, self.errand = controller, Errand(self._fail)
        game = controller.game
        self.walk = Walk(game.position, maximiser=first_side(game.start))
        self._walks = 0  # Tells this walk's pictures from those of an earlier position.
        self._width, self._is_due = 620, True
        self.picture = LiveTree()
        self.picture.on_msg(self._hear)
        self.back = parts.button("Back to the game", partial(self._change, line=(), opened=None))
        self.play = parts.button(
            "Play from here",
            partial(send, self._play),
            "Make the moves that lead to the chosen node. Undo takes them back.",
        )
        self.unfold = parts.toggle(
            "Unfold mirror images",
            lambda: self._change(is_folded=not self.unfold.value),
            "Show each move that is only a rotation or reflection of another",
        )
        self.back.disabled = self.play.disabled = True
        tools = parts.row([self.back, self.play, self.unfold, *controls])
        parts.set_visible(self.unfold, isinstance(game.start, Position))
        style = parts.html("ttt-hidden", value=f"<style>{parts.asset('walking.css')}</style>")
        super().__init__([style, tools, self.picture])
        self.add_class("ttt-stack")

    def refresh(self) -> None:
        """Catch up with the game. It costs nothing if there is nothing new."""
        self._follow()
        # Without a loop there is no kernel, and so nobody to see it.
        if self._is_due and running_loop():
            self._draw(AT_ONCE, SETTLE)

    def rest(self) -> None:
        """Leave the processor to others until the next `refresh`."""
        self._follow()
        self._is_due |= self.errand.watch is not None
        self.errand.cancel()

    def _follow(self) -> None:
        game = self.controller.game
        position, maximiser = game.position, first_side(game.start)
        if not is_same(position, self.walk.root) or maximiser != self.walk.maximiser:
            self.walk = Walk(position, is_folded=self.walk.is_folded, maximiser=maximiser)
            self._walks += 1
            self._is_due = True
            self.errand.cancel()
            self.add_class("ttt-stale")
            parts.set_visible(self.unfold, isinstance(position, Position))

    def _hear(self, _: object, message: dict[str, Any], buffers: object) -> None:
        if "width" in message:  # From a view that is new or resized.
            self._width = message["width"]
            self._change()
        elif message.get("root") == self._walks:  # Or else it was aimed at an old picture.
            words = message["moves"].split()
            if words[-1:] == [word_for(Gap.MORE)]:
                self._change(opened=self._line(words[:-1]))
            else:
                opened = self.walk.opened if message["keepOpen"] else None
                self._change(line=self._line(words), opened=opened)

    def _line(self, words: list[str]) -> Moves:
        """The moves that the page means."""
        node, line = self.walk.root, []
        for word in words:
            line.append(next(move for move in self.walk.moves_at(node) if word_for(move) == word))
            node = node.after(line[-1])
        return tuple(line)

    def _change(self, **changes: Any) -> None:
        self.walk = replace(self.walk, **changes)
        if not self._is_due or "line" in changes:
            self._draw(AT_ONCE)

    def _play(self) -> None:
        self._follow()
        self.controller.play_line(self.walk.line)

    def _draw(self, seconds: float, delay: float = 0) -> None:
        self._is_due = False
        job = partial(
            remembering(self.controller.game.memory)(_content), self.walk, self._width, seconds
        )
        # A small board is drawn in little more time than a thread takes to start.
        is_small = cost(self.walk.root) is Cost.SEARCH
        runner = inline if is_small and not delay else threaded
        self.errand.start(job, partial(self._show, seconds=seconds), delay, runner)

    def _show(self, content: dict[str, Any], seconds: float = 0) -> None:
        self.picture.show({**content, "root": self._walks})
        self.back.disabled = self.play.disabled = not self.walk.line
        self.remove_class("ttt-stale")
        if not content["isWhole"]:
            self._draw(min(A_WHILE, 10 * seconds), delay=AT_ONCE)

    def _fail(self, error: Exception) -> None:
        self._show({"caption": parts.error_html(error), "parts": [], "key": "", "isWhole": True})


def _content(walk: Walk, width: int, seconds: float) -> dict[str, Any]:
    scene, is_whole = walk.sketch(most_in_a_row(walk.root, width), seconds)
    chosen = next(each for each in scene.walk() if each.look == "current")
    kind = "board" if face_of(walk.root).diagram else "position"
    invitation = f" Click a {kind} to follow it." if chosen is scene and scene.children else ""
    return {
        "caption": escape(chosen.hint.splitlines()[0]) + invitation,
        "parts": svg(scene, wrapped(scene, width)).split("\n")[:-1],
        "key": escape(key(scene)),
        "isWhole": is_whole,
    }
