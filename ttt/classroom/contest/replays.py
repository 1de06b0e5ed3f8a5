"""One page, which needs no network, that replays any game of a tournament."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Any

from ttt.analysis.matches import Played
from ttt.board import Position
from ttt.formats import pages
from ttt.formats.grids import rows_of
from ttt.formats.sheet import sheet_of
from ttt.search.node import Node, move_name

BODY = """<main class="ttt">
<h1>Games of the tournament</h1><p>{about}</p>
<div class="ttt-row"><label>Player <select name="player"></select></label>
<label>Game <select name="game"></select></label></div>
<p class="ttt-status" role="status"></p>
<div class="ttt-replay"></div>
<div class="ttt-row"><button name="back">Back</button><button name="forward">Forward</button>
<input type="range" name="ply" aria-label="Move" value="0"></div>
<p class="ttt-sentence"></p>
</main>"""


def replay_page(games: Sequence[Played], start: Node, about: str) -> str:
    names = list(dict.fromkeys(name for game in games for name in game.pair))
    numbers = {name: number for number, name in enumerate(names)}
    data = {
        "names": names,
        "places": _places(start),
        "games": [[*map(numbers.get, game.pair), *_record(game)] for game in games],
    }
    script = f"{_asset('replay.js')}\nreplay({pages.as_script(data)});"
    body = BODY.format(about=escape(about))
    return pages.page("Games of the tournament", body, _asset("replay.css"), script)


def move_names(game: Played) -> list[str]:
    node, names = game.start, []
    for move in game.moves:
        names.append(move_name(node, move))
        node = node.after(move)
    return names


def _record(game: Played) -> list[Any]:
    """Each ply is its move's name, and the cells that it changed."""
    node, plies = game.start, []
    before = _marks(node)
    for name, move in zip(move_names(game), game.moves, strict=True):
        node = node.after(move)
        now = _marks(node)
        plies.append([name, {cell: now[cell] for cell in now if now[cell] != before[cell]}])
        before = now
    return [game.winner, game.forfeit, game.opening_plies, plies]


def _marks(node: Node) -> dict[int, str]:
    if isinstance(node, Position):
        return {cell: mark or "" for cell, mark in enumerate(node.marks)}
    return dict(enumerate(mark for row in rows_of(node) or () for mark in row))


def _places(start: Node) -> list[tuple[float, float]]:
    """Each cell's x and y, with a little room between layers or blocks."""
    if isinstance(start, Position):
        return sheet_of(start.rules, gap=(0.5, 0.5)).places
    rows, blocks = rows_of(start) or [], getattr(start, "blocks", [[""]])
    side = len(rows) // len(blocks)
    return [
        (x + x // side / 4, y + y // side / 4)
        for y, row in enumerate(rows)
        for x in range(len(row))
    ]


def _asset(name: str) -> str:
    return (files("ttt.classroom.contest") / name).read_text(encoding="utf-8")
