"""Making sense of a player's answer: a move, several moves, or a weight for each."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import islice
from math import inf
from numbers import Real
from os import PathLike, fspath
from random import Random
from typing import Any

from ttt.board import Position
from ttt.board.cells import read_cell
from ttt.checks import IllegalMoveError, is_whole, quote, without_numpy
from ttt.node import Move, Moves, Node, moves_of, read_move, text_of

Player = Callable[[Any], Any]  # From a node to its answer.
Weights = dict[Move, int | Fraction]  # In the order of the node's moves. Each is above 0.

MAX_OFFERED = 100_000  # An endless generator must not hang the caller.


def name_of(player: str | Player) -> str:
    if isinstance(player, str | PathLike):
        return fspath(player)
    if isinstance(player, partial) and not hasattr(player, "__name__"):
        name = name_of(player.func)
        options = ", ".join(f"{key}={quote(value)}" for key, value in player.keywords.items())
        return f"{name}({options})" if options else name
    return str(getattr(player, "__name__", type(player).__name__))


def weighted_moves(player: Player, node: Node) -> Weights:
    """The legal moves that `player` may choose here, and how it likes each; or an error."""
    answer = player(node)
    if isinstance(answer, Mapping) and _holds_weights(answer):
        weights = _read_weights(answer, player, node)
        return {move: weights[move] for move in _legal(weights, player, node)}
    return dict.fromkeys(_legal(_moves_in(answer, player, node), player, node), 1)


def offered_moves(player: Player, node: Node) -> tuple[Move, ...]:
    return tuple(weighted_moves(player, node))


def draw_move(weights: Mapping[Move, int | Fraction], chance: Random) -> Move:
    moves = list(weights)
    if len(set(weights.values())) == 1:
        return chance.choice(moves)
    heaviest = max(weights.values())  # Scaled by it, no weight is too large or small for a float.
    [move] = chance.choices(moves, [float(weight / heaviest) for weight in weights.values()])
    return move


def _holds_weights(answer: Mapping[Any, Any]) -> bool:
    """A dict with no numbers in it, such as `ttt.evaluate` gives, offers its keys equally."""
    return not answer or any(map(_is_numeric, answer.values()))


def _is_numeric(value: Any) -> bool:
    return isinstance(without_numpy(value), Real)


def _read_weights(answer: Mapping[Any, Any], player: Player, node: Node) -> Weights:
    weights: Weights = {}
    for key, given in answer.items():
        weight = without_numpy(given)
        if not _is_numeric(weight) or not 0 <= weight < inf:
            raise IllegalMoveError(
                f"{name_of(player)} gave {quote(key)} the weight {quote(weight)} for "
                f"{text_of(node)}. A weight must be a finite number, 0 or more."
            )
        if weight > 0:
            move = read_move(node, key)
            exact = weight if is_whole(weight) else Fraction(weight)
            weights[move] = weights.get(move, 0) + exact
    if not weights:
        raise IllegalMoveError(
            f"{name_of(player)} gave no move a weight above 0 for {text_of(node)}."
        )
    return weights


def _legal(moves: Iterable[Move], player: Player, node: Node) -> list[Move]:
    """The moves in the node's own order, each once."""
    offered = set(moves)
    if not offered:
        raise IllegalMoveError(f"{name_of(player)} offered no move for {text_of(node)}.")
    legal = [move for move in moves_of(node) if move in offered] if not node.is_over else []
    if len(legal) < len(offered):
        node.after(min(offered.difference(legal)))  # A board raises, and says why.
    return legal


def _moves_in(answer: Any, player: Player, node: Node) -> Iterable[Move]:
    if isinstance(node, Position):
        return _cells_in(answer, player, node)
    legal = moves_of(node)
    if isinstance(answer, Moves) and set(answer).issubset(legal):
        return answer
    answer = without_numpy(answer)
    is_a_move = isinstance(answer, Hashable) and answer in legal
    return [read_move(node, each) for each in ([answer] if is_a_move else _items_of(answer))]


def _items_of(answer: Any) -> Iterable[Any]:
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return [answer]
    return islice(answer, MAX_OFFERED)


# On a board, (1, 2) may be two cells or the coordinates of one.


def _cells_in(answer: Any, player: Player, position: Position) -> Iterable[int]:
    if isinstance(answer, Moves):
        return answer
    answer = without_numpy(answer)
    if _is_a_vector(answer, position):
        raise IllegalMoveError(
            f"{name_of(player)} gave {quote(answer)}, a number for each cell, for {position.text}. "
            "A list means a choice of cells. To give weights, return {cell: vector[cell] for cell "
            "in position.moves}; to play the largest, max(position.moves, key=vector.__getitem__)."
        )
    if _is_numeric(answer) and abs(answer) == position.win_value >= position.rules.size:
        raise IllegalMoveError(
            f"{name_of(player)} gave {quote(answer)} for {position.text}, which is the value of a "
            "won or lost game. A player has to return a cell: the move whose value is best."
        )
    if _means_coordinates(answer, player, position):
        return [read_cell(position.rules, answer)]
    cells = [read_cell(position.rules, cell) for cell in _items_of(answer)]
    taken = [cell for cell in cells if cell not in position.moves]
    is_a_list = isinstance(answer, list) and len(answer) > 1
    if taken and is_a_list and _may_be_coordinates(tuple(answer), position):
        raise IllegalMoveError(
            f"Cell {position.move_name(taken[0])} is taken. A list such as {answer} means a "
            f"choice of cells; write coordinates as a tuple, {tuple(answer)}."
        )
    return cells


def _is_a_vector(answer: Any, position: Position) -> bool:
    """Whether this has a number for each cell, and is one-hot or holds fractions."""
    if not isinstance(answer, list | tuple) or len(answer) != position.rules.size:
        return False
    if not all(map(_is_numeric, answer)):
        return False
    is_one_hot = len(answer) > 2 and sorted(answer) == [0] * (len(answer) - 1) + [1]
    return is_one_hot or not all(map(is_whole, answer))


def _means_coordinates(answer: Any, player: Player, position: Position) -> bool:
    if not _may_be_coordinates(answer, position):
        return False
    if not _may_be_cells(answer, position):
        return True
    if position[answer] is not None:  # As coordinates, it would be a taken cell.
        return False
    return _speaks_in_coordinates(player, position)


def _may_be_coordinates(answer: Any, position: Position) -> bool:
    if not isinstance(answer, tuple) or isinstance(answer, Moves):
        return False
    return all(map(is_whole, answer)) and answer in position.rules.coordinates


def _may_be_cells(answer: tuple[int, ...], position: Position) -> bool:
    """Whether these are several different cells, all free."""
    are_different = len(set(answer)) == len(answer)
    return len(answer) > 1 and are_different and set(answer).issubset(position.moves)


def _speaks_in_coordinates(player: Player, position: Position) -> bool:
    """Ask again with the low-numbered cells taken, where no tuple can be read both ways."""
    for probe in (position, position.rules.start(position.turn)):
        for cell in range(max(position.rules.shape)):
            if cell in probe.moves:
                probe = probe.after(cell)
        if not probe.is_over:
            with suppress(Exception):  # The player need not cope with a position we made up.
                return _may_be_coordinates(player(probe), probe)
    return True
