"""Saved games: versioned JSON, described in docs/formats.md."""

import json
import os
from collections.abc import Sequence
from os import PathLike
from typing import Any

from ttt.board import Position, Rules
from ttt.checks import is_whole, quote
from ttt.formats.files import as_path
from ttt.formats.notation import other_format

FORMAT, VERSION = "ttt-lab game", 1
MAX_BYTES = 1_000_000  # The longest possible game takes about 5,000.


def to_json(start: Position, moves: Sequence[int]) -> str:
    if not isinstance(start, Position):
        raise ValueError(f"A game of {type(start).__name__} cannot be saved; only a board's can.")
    rules = start.rules
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "rules": {"shape": rules.shape, "k": rules.k, "misere": rules.misere},
        "start": {"text": start.text, "turn": start.turn},
        "moves": moves,
    }
    lines = (f'  "{name}": {json.dumps(value)}' for name, value in fields.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def from_json(data: bytes) -> tuple[Position, list[int]]:
    if len(data) > MAX_BYTES:
        raise ValueError(f"It is larger than the limit of {MAX_BYTES:,} bytes.")
    try:
        saved = json.loads(data)  # From bytes, json also detects UTF-16 and byte-order marks.
    except RecursionError:
        raise ValueError("It is nested far deeper than a saved game's 3 levels.") from None
    except ValueError as error:
        is_damaged = b"{" in data[:9]
        advice = None if is_damaged else other_format(data[:99].decode("ascii", "ignore"))
        raise ValueError(advice or f"It is damaged, or not JSON: {error}.") from None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise ValueError(f'It is not a saved game: it lacks "format": "{FORMAT}".')
    version = _field(saved, "version", int)
    if version != VERSION:
        advice = " It comes from a newer release: upgrade ttt-lab." if version > VERSION else ""
        raise ValueError(f"It has version {quote(version)}; this release reads {VERSION}.{advice}")

    rules, start = _field(saved, "rules", dict), _field(saved, "start", dict)
    shape, k = _field(rules, "shape", list), _field(rules, "k", int)
    board = Rules(shape, k, misere=_field(rules, "misere", bool))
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


def read_game(path: str | PathLike[str]) -> tuple[Position, list[int]]:
    with as_path(path).open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        return from_json(data)
    except ValueError as error:
        raise ValueError(f"Cannot load {os.fspath(path)!r}. {error}") from None


def _field(record: dict[str, Any], name: str, kind: type) -> Any:
    if name not in record:
        raise ValueError(f'"{name}" is missing.')
    if type(record[name]) is not kind:
        raise ValueError(f'"{name}" should be of type {kind.__name__}, not {quote(record[name])}.')
    return record[name]
