"""`explore`: choose a board and the search's options, and a plot and its numbers follow."""

from functools import lru_cache, partial
from html import escape
from typing import Any, NamedTuple

import ipywidgets as widgets

from ttt import analysis, plots
from ttt.analysis.arguments import Start, start_of
from ttt.analysis.counts import GAMES, VALUES, counts_html
from ttt.board import Rules, as_rules
from ttt.checks import TooLargeError
from ttt.engine.tables import MAX_TABLE_CELLS
from ttt.plots.render import png
from ttt.widgets import parts
from ttt.widgets.shell import Shell
from ttt.widgets.ticker import Ticker
from ttt.work import Errand, Runner, inline, threaded

BOARDS = ("2x3 k=3", "3x3 k=3", "3x4 k=3", "4x4 k=3", "4x4 k=4")
SWITCHES = {"prune": "Prune", "symmetry": "Use symmetry", "order": "Order moves"}
INCHES = (8, 4.4)


class Chart(NamedTuple):
    """Both what is shown and the code that is printed for it come from this."""

    analysis: str  # The function of ttt.analysis.
    show: str | None  # What its plot is told to show.
    table: str | None  # The attribute of its result that holds the numbers, if not the result.
    columns: list[str] | None
    meaning: str


VIEWS = {
    "Games by ply and result": Chart(
        "census", "games", "by_ply", GAMES,
        "A game is one order of moves, played to the end. Many games end in the same position.",
    ),
    "Positions by ply": Chart(
        "census", "positions", "by_ply", ["tree_nodes", "positions", "classes", "finished"],
        "A position counts once, and a tree node once for each order of moves that leads to it.",
    ),
    "Positions by ply and result": Chart(
        "census", "values", "by_ply", VALUES,
        "These are positions, not games: each counts once, under what best play would make of it.",
    ),
    "Work with and without a cache": Chart(
        "cache_profile", "work", "work", None,
        "A cold cache starts empty. A warm one has seen the same search before.",
    ),
    "Cache size in the first search": Chart(
        "cache_profile", "size", "sizes", None,
        "Each visit probes the cache, and each new position leaves an entry.",
    ),
    "Cache size over ten matches": Chart(
        "cache_history", None, None, None,
        "The search plays X against random moves, and keeps one cache throughout.",
    ),
    "Hits and misses by ply": Chart(
        "cache_profile", "probes", "by_ply", ["probes", "hits", "misses"],
        "A hit is answered by the cache. A miss has to be searched.",
    ),
    "Exact entries and bounds": Chart(
        "cache_profile", "entries", "by_ply", ["exact", "lower", "upper"],
        "A search that is cut short learns only a bound, so there are none without Prune.",
    ),
    "Work against capacity": Chart(
        "cache_capacity", None, None, None,
        "A full cache evicts the entry used longest ago, and may have to work it out again.",
    ),
}  # fmt: skip


@lru_cache(maxsize=32)  # Several views share one result.
def _result(name: str, board: str, **options: Any) -> Any:
    return getattr(analysis, name)(board, **options)


def _answer(view: Chart, board: str, options: dict[str, Any]) -> tuple[bytes, str, str, str]:
    """The picture and its code; the numbers and theirs."""
    plot, shown = view.analysis, [view.show] if view.show else []
    if view.analysis == "cache_history":
        plot, options = "cache", {"matches": 10, "seed": 0, **options}
    result = _result(view.analysis, board, **options)
    arguments = [repr(board), *(f"{name}={value}" for name, value in options.items())]
    code = f"ttt.analysis.{view.analysis}({', '.join(arguments)})"
    plot_code = f"ttt.plots.{plot}({', '.join([code, *map(repr, shown)])})"
    table = result
    if view.table:
        table, code = getattr(table, view.table), f"{code}.{view.table}"
    if view.columns:
        table, code = table[view.columns], f"{code}[{view.columns}]"
    picture = png(lambda ax: getattr(plots, plot)(result, *shown, ax=ax), INCHES)
    return picture, plot_code, counts_html(table, total=view.table == "by_ply"), code


def _code_html(code: str) -> str:
    return "<code>" + escape(code.replace("'", '"')) + "</code>"


class Explorer(Shell):
    """The controls are `board`, `misere`, `view`, `switches` and `numbers`. The rest follow."""

    def __init__(self, rules: Rules) -> None:
        board = str(Rules(rules.shape, rules.k))
        narrow = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}
        boards = list(dict.fromkeys([*BOARDS, board]))
        self.board = widgets.Dropdown(description="Board", options=boards, value=board, **narrow)
        self.misere = widgets.Checkbox(rules.misere, description="Misère", indent=False)
        self.view = widgets.Dropdown(description="Plot", options=list(VIEWS), **narrow)
        self.switches = {
            option: widgets.Checkbox(description=label, indent=False)
            for option, label in SWITCHES.items()
        }
        self.numbers = parts.toggle("Numbers", self._arrange, "Show this plot's numbers as a table")
        self.note, self.picture = parts.html("ttt-note"), parts.picture()
        self.picture.width = 100 * INCHES[0]
        self.code, self.table_code = parts.html("ttt-code"), parts.html("ttt-code")
        self.table = parts.html("ttt-numbers")
        self._stop = parts.button("Stop", self._give_up, "Give up on this plot")
        self._errand, self._ticker = Errand(self._refuse), Ticker(self._report)

        controls = [self.board, self.misere, self.view, *self.switches.values()]
        rows = [parts.row([*controls, self.numbers]), parts.row([self.note, self._stop])]
        results = [self.picture, self.code, self.table, self.table_code]
        super().__init__([*rows, *results], "ttt-explorer", styles=["explorer.css"])
        for control in controls:
            parts.on_change(control, self._refresh)
        self._refresh(inline)  # So that a saved notebook has a picture.

    @property
    def rules(self) -> Rules:
        return as_rules(self.board.value, misere=self.misere.value)

    def _refresh(self, runner: Runner = threaded) -> None:
        view, board = VIEWS[self.view.value], str(self.rules)
        for box in self.switches.values():
            box.disabled = view.analysis == "census"
        options = {
            name: True for name, box in self.switches.items() if box.value and not box.disabled
        }
        self.note.value = "Working…"
        self.picture.layout.visibility = "hidden"  # A stale answer would pass for the new one.
        self.code.value = self.table.value = self.table_code.value = ""
        job = partial(_answer, view, board, options)
        self._errand.start(job, lambda answer: self._show(view.meaning, *answer), runner=runner)
        self._arrange()
        self._ticker.start()

    def _report(self) -> bool:
        watch = self._errand.watch
        if watch and watch.progress:
            self.note.value = f"Working… {escape(str(watch.progress))}"
        return watch is not None

    def _way_out(self) -> str:
        unticked = [
            box.description for box in self.switches.values() if not (box.value or box.disabled)
        ]
        return f"Tick {' or '.join(unticked)}, or choose" if unticked else "Choose"

    def _refuse(self, error: Exception) -> None:
        why: object = error
        if isinstance(error, TooLargeError):  # Its own advice is for someone who writes code.
            is_census = VIEWS[self.view.value].analysis == "census"
            job = f"count, having over {MAX_TABLE_CELLS} cells" if is_census else "search this way"
            why = f"{self.rules} is too large to {job}. {self._way_out()} a smaller Board."
        self._show(parts.error_html(why))

    def _give_up(self) -> None:
        self._errand.cancel()
        self._show(f"Stopped. {self._way_out()} a smaller Board, to make it quicker.")

    def _show(
        self, note: str, image: bytes = b"", code: str = "", table: str = "", table_code: str = ""
    ) -> None:
        self.picture.value, self.picture.layout.visibility = image, "visible"
        self.code.value, self.table_code.value = _code_html(code), _code_html(table_code)
        self.note.value, self.table.value = note, table
        self._arrange()

    def _arrange(self) -> None:
        parts.set_visible(self._stop, self._errand.watch)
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
    """A widget that plots a board's games, positions and cache as you change the options."""
    return Explorer(start_of(board, k, misere).rules)
