"""Saying what a file is, once it has turned out to hold no positions that we can read."""

import json
import re

from ttt.reading.game_lists import Line

SAMPLE = 20  # Lines.


def what_else(text: str, lines: list[Line]) -> ValueError | None:
    if _is_json(text):
        return ValueError(
            "It is JSON, which is not read. Load it with json.load, and give each board to "
            "ttt.Position.parse."
        )
    rows = [line for _, line in lines[:SAMPLE] if re.match(r'"?[0-9]', line)]
    if rows and all(map(_is_a_game_of_cells, rows)):
        return ValueError(
            "It seems to hold games, as the numbers of the cells played, and not positions. "
            "Read it with the csv module, and give each row to ttt.Game(moves=...), counting "
            "cells from 0."
        )
    if rows and all(re.fullmatch(r"[1-9]*[3-9][1-9]*(\s+-?[0-9]+)?", row) for row in rows):
        return ValueError(
            'It seems to hold games, as the columns played. Give the rules, as in "connect four".'
        )
    if rows and all(re.fullmatch(r"[0-6]*[3-6][0-6]*(\s+-?[0-9]+)?", row) for row in rows):
        return ValueError(
            "It seems to hold games, as the columns played, counted from 0. Add 1 to each, and "
            'give the rules, as in "connect four".'
        )
    return None


def _is_json(text: str) -> bool:
    """One document, or one on each line."""
    if not text.lstrip().startswith(("{", "[")):
        return False
    try:
        first, end = json.JSONDecoder().raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        return False
    return isinstance(first, dict) or not text.lstrip()[end:].strip()


def _is_a_game_of_cells(row: str) -> bool:
    """A game never plays a cell twice, where a board repeats its marks. A result may follow."""
    numbers = re.findall(r"(?<![\w.-])[0-9]+(?![\w.])", row)
    moves = numbers if len(set(numbers)) == len(numbers) else numbers[:-1]
    return len(moves) >= 3 and len(set(moves)) == len(moves)
