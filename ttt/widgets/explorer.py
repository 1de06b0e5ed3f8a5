"""`explore`: choose a board and the search's options, and a plot and its numbers follow."""

from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from ttt.analysis.arguments import Start, start_of
from ttt.board import Position, Rules, as_rules
from ttt.checks import TooLargeError
from ttt.engine import cost
from ttt.starts import boards_only
from ttt.widgets import parts
from ttt.widgets.explorer_views import INCHES, VIEWS, Answer, answer
from ttt.widgets.shell import Shell
from ttt.widgets.ticker import Ticker
from ttt.work import Errand, Runner, inline, threaded

BOARDS = ("2x3 k=3", "3x3 k=3", "3x4 k=3", "4x4 k=3", "4x4 k=4", "4x4 k=4 gravity")
SWITCHES = {"prune": "Prune", "symmetry": "Use symmetry", "order": "Order moves"}
YOUR_POSITION = "Your position"
FIRST_SEARCH = "Cache size in the first search"


class Explorer(Shell):
    """The controls are `board`, `misere`, `view`, `switches` and `numbers`. The rest follow."""

    def __init__(self, start: Position) -> None:
        self._given, rules = start, start.rules
        self._was_left = False  # Its work was dropped when no page showed it.
        is_empty = start == rules.start()
        board = str(Rules(rules.shape, rules.k, gravity=rules.gravity))
        board = board if is_empty else YOUR_POSITION
        narrow = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}
        boards = list(dict.fromkeys([*BOARDS, board]))
        self.board = widgets.Dropdown(description="Board", options=boards, value=board, **narrow)
        self.misere = widgets.Checkbox(rules.misere, description="Misère", indent=False)
        self.view = widgets.Dropdown(description="Plot", options=list(VIEWS), **narrow)
        if not is_empty:
            self.view.value = FIRST_SEARCH
        self.switches = {
            option: widgets.Checkbox(description=label, indent=False)
            for option, label in SWITCHES.items()
        }
        self.numbers = parts.toggle("Numbers", self._arrange, "Show this plot's numbers as a table")
        self.note, self.picture = parts.html("ttt-note"), parts.picture()
        self.code, self.table_code = parts.html("ttt-code"), parts.html("ttt-code")
        self.table = parts.html("ttt-numbers")
        self._stop = parts.button("Stop", self._give_up, "Give up on this plot")
        self._again = parts.button("Start again", self._refresh, "Work on this plot once more")
        self._is_stopped = False
        self._errand, self._ticker = Errand(self._refuse), Ticker(self._report)

        controls = [self.board, self.misere, self.view, *self.switches.values()]
        rows = [
            parts.row([*controls, self.numbers]),
            parts.row([self._stop, self._again, self.note]),  # A growing note would move them.
        ]
        results = [self.picture, self.code, self.table, self.table_code]
        super().__init__([*rows, *results], "ttt-explorer", styles=["explorer.css"])
        for control in controls:
            parts.on_change(control, self._refresh)
        self.keyboard.observe(self._follow_the_page, names="views")
        self.keyboard.observe(self._follow_the_width, names="width")
        self._refresh(inline)  # So that a saved notebook has a picture.

    @property
    def start(self) -> Position:
        if self.board.value == YOUR_POSITION:
            return self._given
        return as_rules(self.board.value, misere=self.misere.value).start()

    @property
    def rules(self) -> Rules:
        return self.start.rules

    def _refresh(self, runner: Runner = threaded) -> None:
        view = VIEWS[self.view.value]
        parts.set_visible(self.misere, self.board.value != YOUR_POSITION)  # It has its own rules.
        for box in self.switches.values():
            box.disabled = view.analysis == "census"
        options = {
            name: True for name, box in self.switches.items() if box.value and not box.disabled
        }
        self.note.value, self._is_stopped = "Working…", False
        self.picture.layout.visibility = "hidden"  # A stale answer would pass for the new one.
        self.code.value = self.table.value = self.table_code.value = ""
        self._width = parts.inches(self.keyboard.width, INCHES[0])
        self.picture.width = round(100 * self._width)
        job = partial(answer, view, self.start, options, self._width)
        self._errand.start(job, self._show, runner=runner)
        self._arrange()
        self._ticker.start()

    def _report(self) -> bool:
        watch = self._errand.watch
        if watch and watch.progress:
            self.note.value = f"Working… {escape(str(watch.progress))}"
        return watch is not None

    def _follow_the_page(self, _: object) -> None:
        """When its cell is rerun or cleared, a search should not go on behind it."""
        if not self.keyboard.views and self._errand.watch:
            self._was_left = True
            self._give_up()
        elif self.keyboard.views and self._was_left:
            self._was_left = False
            self._refresh()

    def _follow_the_width(self, _: object = None) -> None:
        """The numbers are remembered, so only the drawing is done again."""
        is_shown = self.picture.value and not self._errand.watch
        if is_shown and self._width != parts.inches(self.keyboard.width, INCHES[0]):
            self._refresh()

    def _way_out(self) -> str:
        """With every switch on, a search of up to 16 cells finishes. Fewer may not be enough."""
        unticked = [
            box.description for box in self.switches.values() if not (box.value or box.disabled)
        ]
        if unticked and cost(self.start).has_table:
            *others, last = unticked
            switches = f"{', '.join(others)} and {last}" if others else last
            return f"Tick {switches}, or choose a smaller Board."
        return "Choose a smaller Board."

    def _refuse(self, error: Exception) -> None:
        why: object = error
        if isinstance(error, TooLargeError):  # Its own advice is for someone who writes code.
            is_census = VIEWS[self.view.value].analysis == "census"
            job = "count" if is_census else "search this way"
            why = f"{self.rules} is too large to {job}. {self._way_out()}"
        self._show(Answer(parts.error_html(why)))

    def _give_up(self) -> None:
        self._errand.cancel()
        self._is_stopped = True
        self._show(Answer(f"Stopped. {self._way_out()}"))

    def _show(self, found: Answer) -> None:
        self.picture.value, self.picture.layout.visibility = found.picture, "visible"
        self.code.value, self.table_code.value = found.code, found.table_code
        self.note.value, self.table.value = found.note, found.table
        self._arrange()
        self._follow_the_width()

    def _arrange(self) -> None:
        parts.set_visible(self._stop, self._errand.watch)
        parts.set_visible(self._again, self._is_stopped)
        for part in (self.picture, self.code):
            parts.set_visible(part, self.picture.value)
        for part in (self.table, self.table_code):
            parts.set_visible(part, self.numbers.value and self.table.value)

    def release(self) -> None:
        self._errand.cancel()

    def still(self) -> dict[str, Any]:
        return {"image/png": bytes(self.picture.value)} if self.picture.value else {}

    def __repr__(self) -> str:
        return f"<Explorer of {self.rules}: run this cell in Jupyter to use it>"


def explore(board: Start = None, *, k: int | None = None, misere: bool = False) -> Explorer:
    """A widget that plots a board's games, positions and cache as you change the options.

    Given a position, its searches start there.
    """
    return Explorer(boards_only(start_of(board, k, misere), "explore"))
