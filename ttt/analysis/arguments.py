"""What the exhaustive analyses share: where to start, and when to refuse."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any, TypeVar

from ttt.board import Position, Rules, as_rules
from ttt.board.rules import Shape
from ttt.checks import TooLargeError, quote
from ttt.game import Game
from ttt.node import Node, face_of, is_same, name_of_game
from ttt.starts import as_start

MAX_START_LETTERS = 40

Item = TypeVar("Item")
Start = Node | Game | Rules | Shape | None


def start_of(game: Start, k: int | None = None, misere: bool = False) -> Any:
    """The node itself, a variant by its name, or the empty board of these rules with X to move."""
    game = game.position if isinstance(game, Game) else game
    if isinstance(game, Position) and as_rules(game.rules, k, misere) != game.rules:
        raise ValueError(f"{game.text} has its rules, {game.rules}. Leave out k and misere.")
    return as_start(game, k, misere)


def about(start: Node, *more: str) -> str:
    """The line under a chart's title: the game, where it starts, and who played or searched."""
    if not isinstance(start, Position):
        return ", ".join([game_and_start(start), *more])
    board = str(start.rules)
    if start.ply:
        board += f" from {start.text if start.rules.size <= 30 else f'ply {start.ply}'}"
    return ", ".join([board if start.turn == "X" else f"{board}, O to move", *more])


def rules_or_name(start: Node) -> Rules | str:
    return start.rules if isinstance(start, Position) else game_and_start(start)


def game_and_start(start: Node) -> str:
    """ "Wild", or "Nim from 21": on one line, and short."""
    name = name_of_game(start)
    if face_of(start).diagram and _is_the_default(start):
        return name
    text = "/".join(str(start).splitlines())
    if len(text) > MAX_START_LETTERS:
        return f"{name} from a given position"
    return text if text.startswith(f"{name}(") else f"{name} from {text}"


def _is_the_default(start: Node) -> bool:
    try:
        return is_same(start, type(start)())
    except Exception:  # Its class needs arguments, or makes no sense without them.
        return False


def listed(name: str, items: Iterable[Item], most: int = 10_000) -> list[Item]:
    is_many = isinstance(items, Iterable) and not isinstance(items, str)
    found = list(islice(items, most + 1)) if is_many else []
    if len(found) > most:
        raise TooLargeError(f"{name} may list {most:,} at most, and {quote(items)} is longer.")
    if not found:
        raise ValueError(f"{name} must be a list of one or more, not {quote(items)}.")
    return found
