"""One page, which needs no network, with a tournament's standings and a replay of any game."""

from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from typing import Any

from ttt.analysis.strength.matches import Played
from ttt.drawing import pages
from ttt.drawing.numbers import percent
from ttt.drawing.sheet import sheet_of
from ttt.node import Diagram, Node, Plan, face_of, mark_to_move, side_name

BODY = """<main class="ttt">
<header><h1>The tournament</h1><p>{about}</p></header>
<section><h2>Standings</h2>
<div class="ttt-standings"><table><thead><tr><th><th>Player<th>Score<th>W–D–L</thead>
{standings}</table></div>
<p class="ttt-note">Choose a player to see their games. W–D–L is won, drawn and lost. A draw is
half a win, and under each score is its 95% interval.</p></section>
<section class="ttt-games"><h2>Games of <bdi></bdi></h2>
<select name="game" aria-label="Game"></select>
<div class="ttt-sides"></div>
<p class="ttt-status" role="status"></p>
<div class="ttt-replay"></div>
<div class="ttt-row"><button name="back">Back</button><button name="forward">Forward</button>
<input type="range" name="ply" aria-label="Move" value="0"></div>
<p class="ttt-sentence"></p></section>
</main>"""


def replay_page(games: Sequence[Played], standings: Sequence[Mapping[str, Any]], about: str) -> str:
    """`standings` are the rows of `analysis.standings`."""
    numbers = {row["player"]: number for number, row in enumerate(standings)}
    plans: dict[Plan, int] = {}  # Numbered as they are met: a game's grid may change as it goes.
    records = [_record(game, numbers, plans) for game in games]
    data = {"names": list(numbers), "sheets": list(map(_sheet, plans)), "games": records}
    script = f"{_asset('replay.js')}\nreplay({pages.as_script(data)});"
    first_forfeits = {
        game.pair[game.winner == "X"]: game.forfeit for game in reversed(games) if game.forfeit
    }
    rows = "\n".join(
        _row(number, row, first_forfeits.get(row["player"], ""))
        for number, row in enumerate(standings)
    )
    body = BODY.format(about=escape(about), standings=rows)
    return pages.page("The tournament", body, _asset("replay.css"), script)


def _row(number: int, row: Mapping[str, Any], first_forfeit: str) -> str:
    name = f"<bdi>{escape(row['player'])}</bdi>"
    if row["games"]:
        interval = f"{100 * row['low']:.0f}–{100 * row['high']:.0f}%"
        cells = (
            f'<td>{row["rank"]}<td><button value="{number}">{name}</button>'
            f"<td>{percent(row['score'], 0)}<small>{interval}</small>"
            f"<td>{row['wins']:,}–{row['draws']:,}–{row['losses']:,}"
        )
        note = first_forfeit and f"{first_forfeit} Forfeits: {row['forfeits']:,}."
    else:
        cells, note = f'<td><td colspan="3">{name}', row["note"]
    below = note and f'<tr><td><td colspan="3"><small>{escape(note)}</small>'
    return f"<tbody><tr>{cells}{below}</tbody>"


def _record(game: Played, numbers: Mapping[str, int], plans: dict[Plan, int]) -> dict[str, Any]:
    """A frame for the start, and one for each move. replay.js says what they hold."""
    node, sides = game.start, {"X": "X", "O": "O"}
    frames = [_picture(node, None, plans)]
    for move in game.moves:
        face, side = face_of(node), mark_to_move(game.start, node)
        sides[side] = side_name(node.turn)
        node = node.after(move)
        picture = _picture(node, face.diagram, plans)
        frames.append([*picture, side, face.name_of(move), face.cell_of(move)])
    if not node.is_over:
        sides[mark_to_move(game.start, node)] = side_name(node.turn)
    end = face_of(node).diagram
    return {
        "pair": [numbers[name] for name in game.pair],
        "sides": sides,
        "winner": game.winner,
        "forfeit": game.forfeit,
        "opening": game.opening_plies,
        "line": end.line if end else [],
        "frames": frames,
    }


def _picture(node: Node, before: Diagram | None, plans: dict[Plan, int]) -> list[Any]:
    """Its sheet's number and the marks that have changed; or, with no grid, None and its text."""
    face = face_of(node)
    if (diagram := face.diagram) is None:
        return [None, face.text]
    marks = diagram.marks + diagram.blocks
    were: dict[int, str] = {}
    if before and before.plan == diagram.plan:
        were = dict(enumerate(before.marks + before.blocks))
    changes = {tile: mark for tile, mark in enumerate(marks) if mark != were.get(tile, "")}
    return [plans.setdefault(diagram.plan, len(plans)), changes]


def _sheet(plan: Plan) -> dict[str, Any]:
    """Where the cells, the blocks and the labels go. The unit is one cell."""
    *_, rows, columns = plan.grid
    sheet = sheet_of(plan, gap=(1, 1.5))
    labels = []
    for layer in sheet.layers:
        labels.append([layer.x + columns / 2, layer.y, layer.title, "title"])
        for name, cell in zip(sheet.column_names, layer.cells, strict=False):
            labels.append([sheet.places[cell][0] + 0.5, layer.y, name, "column"])
        for name, cell in zip(sheet.row_names, layer.cells[::columns], strict=False):
            labels.append([layer.x, sheet.places[cell][1] + 0.5, name, "row"])
    blocks: dict[int, list[float]] = {}
    for cell in range(rows * columns) if plan.has_blocks else ():
        blocks.setdefault(plan.block_of(cell), [*sheet.places[cell], *plan.block_shape[::-1]])
    return {
        "size": [sheet.width, sheet.height],
        "cells": sheet.places,
        "blocks": list(blocks.values()),
        "labels": [label for label in labels if label[2]],
    }


def _asset(name: str) -> str:
    return (files("ttt.classroom.contest") / name).read_text(encoding="utf-8")
