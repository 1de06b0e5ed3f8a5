"""Saved games: versioned JSON, described in docs/formats.md."""

import json
import os
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from ttt.board import Position, Rules
from ttt.checks import is_whole, quote
from ttt.reading.errors import within
from ttt.reading.files import as_path, as_text
from ttt.reading.notation import other_format

FORMAT = "ttt-lab game"
VERSIONS = (1, 2)  # The last is written. Version 1 lacks gravity and the named games.
MAX_BYTES = 1_000_000  # The longest possible game on a board takes about 5,000.

# Each game's name, and its opening. A file can only choose among these: it names no code.
Named = Mapping[str, Any]


def to_json(start: Any, moves: Sequence[Any], named: Named) -> str:
    if isinstance(start, Position):
        fields = _board_fields(start, moves)
    else:
        fields = _named_fields(start, moves, named)
    fields = {"format": FORMAT, "version": VERSIONS[-1], **fields}
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in fields.items())
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    if len(text) > MAX_BYTES:  # A game that can repeat has no longest.
        raise ValueError(f"Its {len(moves):,} moves are over the limit of {MAX_BYTES:,} bytes.")
    return text


def _board_fields(start: Position, moves: Sequence[int]) -> dict[str, Any]:
    rules = {name: getattr(start.rules, name) for name in ("shape", "k", "misere", "gravity")}
    marks = {"text": start.text, "turn": start.turn}
    return {"rules": rules, "start": marks, "moves": moves}


def _named_fields(start: Any, moves: Sequence[Any], named: Named) -> dict[str, Any]:
    kind = type(start).__name__
    name = next((name for name in named if type(named[name]) is type(start)), None)
    if name is None:
        raise ValueError(
            f"A game of {kind} cannot be saved, since loading it would mean running its code. "
            f"These can: {', '.join(['any board', *named])}."
        )
    if start != named[name]:
        raise ValueError(
            f"A game of {kind} is saved as its moves from the opening, and this one began later."
        )
    node, names = start, []
    for move in moves:
        names.append(node.move_name(move))
        node = node.after(move)
    return {"game": name, "moves": names}


def from_json(data: bytes, named: Named) -> tuple[Any, list[Any]]:
    """The start and the moves."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"It is larger than the limit of {MAX_BYTES:,} bytes.")
    text = as_text(data)
    try:
        saved = json.loads(text)
    except RecursionError:
        raise ValueError("It is nested far deeper than a saved game's 3 levels.") from None
    except ValueError as error:
        is_damaged = "{" in text[:9]
        record = None if is_damaged else other_format(text)
        raise record or ValueError(f"It is damaged, or not JSON: {error}.") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise ValueError(f'It is JSON, but not a saved game: it lacks "format": "{FORMAT}".')
    version, newest = _field(saved, "version", int), max(VERSIONS)
    if version not in VERSIONS:
        advice = " It comes from a newer release: upgrade ttt-lab." if version > newest else ""
        raise ValueError(
            f"It has version {quote(version)}; this release reads up to {newest}.{advice}"
        )
    if version > 1 and "game" in saved:
        return _read_named(saved, named)
    return _read_board(saved, version)


def _read_board(saved: dict[str, Any], version: int) -> tuple[Position, list[int]]:
    rules, start = _field(saved, "rules", dict), _field(saved, "start", dict)
    shape, k = _field(rules, "shape", list), _field(rules, "k", int)
    if version == 1 and rules.get("gravity"):
        raise ValueError('It has "gravity", which needs "version": 2.')
    gravity = version > 1 and _field(rules, "gravity", bool)
    board = Rules(shape, k, misere=_field(rules, "misere", bool), gravity=gravity)
    first = Position.parse(_field(start, "text", str), board, turn=_field(start, "turn", str))
    moves = _field(saved, "moves", list)
    position = first
    for number, move in enumerate(moves, 1):
        if not is_whole(move):
            raise ValueError(f"Move {number} is {quote(move)}, not a cell number.")
        try:
            position = position.after(move)
        except ValueError as error:
            raise ValueError(f"Move {number} is illegal. {error}") from None
    return first, moves


def _read_named(saved: dict[str, Any], named: Named) -> tuple[Any, list[Any]]:
    game = _field(saved, "game", str)
    if game not in named:
        raise ValueError(f"Its game is {quote(game)}. This release knows {', '.join(named)}.")
    node, moves = named[game], []
    for number, name in enumerate(_field(saved, "moves", list), 1):
        legal = {node.move_name(move): move for move in node.moves}
        if not isinstance(name, str) or name not in legal:
            choices = f"Moves: {quote(list(legal))}." if legal else "The game is over."
            raise ValueError(f"Move {number}, {quote(name)}, is illegal. {choices}")
        moves.append(legal[name])
        node = node.after(legal[name])
    return named[game], moves


def read_game(path: str | PathLike[str], named: Named) -> tuple[Any, list[Any]]:
    with as_path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return from_json(data, named)
    except ValueError as error:
        raise within(f"Cannot load {os.fspath(path)!r}.", error) from None


def _field(record: dict[str, Any], name: str, kind: type) -> Any:
    if name not in record:
        raise ValueError(f'"{name}" is missing.')
    if type(record[name]) is not kind:
        raise ValueError(f'"{name}" should be of type {kind.__name__}, not {quote(record[name])}.')
    return record[name]
