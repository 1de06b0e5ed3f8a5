"""What the explorer can show: each view's analysis, its picture, and the code that makes both."""

from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from ttt import analysis, plots
from ttt.analysis.counting.census import GAMES, VALUES, counts_html
from ttt.board import Position
from ttt.plots.render import png
from ttt.plots.style import NARROW

INCHES = (8, 4.4)
FROM_THE_EMPTY_BOARD = ("census", "cache_history")  # These analyses take no position.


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


class Answer(NamedTuple):
    """A view, worked out. All but the picture are HTML."""

    note: str
    picture: bytes = b""
    code: str = ""
    table: str = ""
    table_code: str = ""


def answer(view: Chart, start: Position, options: dict[str, Any], width: float) -> Answer:
    plot, shown, note = view.analysis, [view.show] if view.show else [], view.meaning
    if view.analysis == "cache_history":
        plot, options = "cache", {"matches": 10, "seed": 0, **options}
    board: Position | str = str(start.rules)
    board_code = repr(board)
    if start != start.rules.start():
        if view.analysis in FROM_THE_EMPTY_BOARD:
            note += " This plot is of the empty board; the plots of one search use the position."
        else:
            board = start
            board_code = f"ttt.Position.parse({start.text!r}, {board_code}, turn={start.turn!r})"

    result = _result(view.analysis, board, **options)
    arguments = [board_code, *(f"{name}={value}" for name, value in options.items())]
    code = f"ttt.analysis.{view.analysis}({', '.join(arguments)})"
    plot_code = f"ttt.plots.{plot}({', '.join([code, *map(repr, shown)])})"
    size = width, INCHES[1] + (width < NARROW)  # The legend then lies below.
    picture = png(lambda ax: getattr(plots, plot)(result, *shown, ax=ax), size)

    table = result
    if view.table:
        table, code = getattr(table, view.table), f"{code}.{view.table}"
    if view.columns:
        table, code = table[view.columns], f"{code}[{view.columns}]"
    numbers = counts_html(table, total=view.table == "by_ply")
    return Answer(note, picture, _code_html(plot_code), numbers, _code_html(code))


@lru_cache(maxsize=32)  # Several views share one result.
def _result(name: str, board: Position | str, **options: Any) -> Any:
    return getattr(analysis, name)(board, **options)


def _code_html(code: str) -> str:
    return "<code>" + escape(code.replace("'", '"')) + "</code>"
