"""One page, which needs no network, that replays any game of a tournament."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from typing import Any

from ttt.analysis.strength.matches import Played
from ttt.drawing import pages
from ttt.drawing.sheet import sheet_of
from ttt.node import Node, face_of, move_name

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
    diagram = face_of(node).diagram
    return dict(enumerate(diagram.marks)) if diagram else {}


def _places(start: Node) -> list[tuple[float, float]]:
    """Each cell's x and y, with a little room between layers."""
    diagram = face_of(start).diagram
    return sheet_of(diagram.plan, gap=(0.5, 0.5)).places if diagram else []


def _asset(name: str) -> str:
    return (files("ttt.classroom.contest") / name).read_text(encoding="utf-8")
