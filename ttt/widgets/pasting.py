"""Making a game of what was pasted, and saying what went wrong in the words of the page."""

import re
from contextlib import suppress
from typing import NamedTuple

from ttt.board import Position, Rules
from ttt.game import Game
from ttt.game.wording import side_name
from ttt.node import Node, name_of_game, opening_of
from ttt.reading.doubts import doubt_about_k, doubts_about_labels, refuse_unknown_k
from ttt.reading.errors import MissingCellsError, Need, ReadError
from ttt.reading.moves import looks_like_moves
from ttt.reading.notation import parse, parse_whole
from ttt.widgets.settings import usual_k

ADVICE: dict[Need | None, str] = {
    "rules": "Choose its board in Settings, or type it as in XO./.X./..O.",
    "k": "Choose its rules in Settings first: Connect Four, say, or its size and k.",
    "marks": "Write the marks as X and O, with a dot for each free cell.",
    "gravity": "Choose Connect Four in Settings first.",
    "turn": "Choose who starts in Settings.",
    "cells": "Type it with a dot for each free cell, as in XO./.X./..O.",
    "moves": "Write moves as in b2 a1 c3.",
    "saved game": "Type its file's name below, and press Load.",
    None: "",
}


class Pasted(NamedTuple):
    game: Game
    remark: str


def in_the_pages_words(error: Exception) -> object:
    """A reader's own advice speaks of arguments, and quotes the text that is there to be seen."""
    if isinstance(error, ReadError):
        return f"{error.cause} {ADVICE[error.needs]}".strip()
    return error


def read_pasted(text: str, start: Node, first: str) -> Pasted:
    """`start` is that of the present game, and `first` the side that starts."""
    if listed := _from_the_move_list(text, start):
        return listed
    if not isinstance(start, Position):
        return _moves_of_another_game(text, start)
    rules = start.rules
    if looks_like_moves(text, rules):
        game, kind = Game(rules.start(first), text), "moves"
    else:
        game, kind = Game(_read_position(text, rules, first)), "position"
    now = game.start.rules
    said: list[object] = [f"Playing from the pasted {kind}, on {now}."]
    if now.shape != rules.shape:
        said.append(f"The text cannot say k, so {now.k} in a row was assumed.")
    elif now.k == min(now.shape) and (doubt := doubt_about_k(game.position)):
        said.append(doubt)
    if not game.moves:
        said += doubts_about_labels(text, game.position)
    return Pasted(game, " ".join(map(str, said)))


def _from_the_move_list(text: str, start: Node) -> Pasted | None:
    """The list that the page prints, such as "1. X b2 2. O a1". It counts from the game's start."""
    marks = {side_name(Game(start), mark): mark for mark in "XO"}
    sides = "|".join(map(re.escape, marks))
    before, *entries = re.split(rf"(?<!\S)[0-9]+\.\s+({sides})\s+", text)
    if before.strip() or not entries:
        return None
    movers, names = entries[::2], entries[1::2]
    first = marks[movers[0]]
    opening = opening_of(start, first)
    if first != Game(start).side_to_move:
        start = opening
    game = Game(start)
    for number, (side, name) in enumerate(zip(movers, names, strict=True), 1):
        if not game.position.is_over and marks[side] != game.side_to_move:
            raise ValueError(f"Move {number} is given to {side}, whose turn it is not.")
        try:
            game.push(" ".join(name.split()))
        except ValueError as error:
            raise ValueError(f"Move {number} cannot be played. {error}") from None
    origin = "" if start == opening else ", after this game's first position"
    return Pasted(game, f"Playing {name_of_game(start)} from the pasted moves{origin}.")


def _moves_of_another_game(text: str, start: Node) -> Pasted:
    name = name_of_game(start)
    try:
        return Pasted(Game(start, text), f"Playing {name} from the pasted moves.")
    except ValueError as error:
        advice = f"{name} is pasted as its moves. For a position, choose a board in Settings."
        raise ValueError(f"{error} {advice}") from None


def _read_position(text: str, rules: Rules, first: str) -> Position:
    try:  # Text cannot say k, misère or gravity, so a board that fits keeps them.
        position = parse(text, rules, None)
    except MissingCellsError:
        raise
    except ValueError:
        shown = parse_whole(text, None, None).rules
        shape = shown.shape
        if shape == rules.shape:
            raise
        refuse_unknown_k(shown, None)
        position = parse(text, Rules(shape, usual_k(shape), misere=rules.misere), None)
    if position.ply % 2 == 0:  # With as many marks each, the side that starts is to move.
        with suppress(ValueError):
            return parse(text, position.rules, first)
    return position
