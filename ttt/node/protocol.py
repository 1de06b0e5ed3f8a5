"""What every game has. `members` and `face` list what it may have besides."""

from collections.abc import Callable, Hashable, Iterable
from numbers import Number
from typing import Any, Protocol, Self

from ttt.checks import quote, without_numpy

Move = Any  # Anything hashable but None, which stands for no move.
Heuristic = Callable[[Any], float]  # A guess at what a node is worth to the side to move.


class Node(Protocol):
    """A moment in a game of two sides. Equal nodes have equal futures; `str(node)` labels one."""

    @property
    def turn(self) -> Hashable:
        """The side to move. A side may move twice running."""

    @property
    def moves(self) -> Iterable[Move]:
        """The legal moves: at least one, unless the game is over."""

    def after(self, move: Move, /) -> Self:
        """A new node, with that move made."""

    @property
    def is_over(self) -> bool: ...

    @property
    def utility(self) -> float:
        """What a finished game is worth to the side to move."""


class Moves(tuple[Move, ...]):
    """A tuple known to hold several moves, so that (1, 2) is never taken for one."""

    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Moves(found) if isinstance(index, slice) else found


def moves_of(node: Node) -> tuple[Move, ...]:
    """Of a game that is not over, where a side has to choose."""
    given = node.moves
    moves = tuple(in_steady_order(given) if isinstance(given, (set, frozenset)) else given)
    if not moves:
        raise ValueError(f"{quote(node)} has no moves, so its is_over must be true.")
    if None in moves:
        raise ValueError(f'{quote(node)} has None as a move. Give it a name, such as "pass".')
    if node.turn == "CHANCE":  # Only a textbook's tree has these; see search/tree.py.
        raise ValueError(f"This search takes no chance nodes, such as {node}. Use run on a Tree.")
    return moves


def in_steady_order(moves: Iterable[Move]) -> list[Move]:
    """Sorted, if they can be. A set of strings has another order in every process."""
    try:
        return sorted(moves, key=lambda move: (type(move).__name__, move))
    except TypeError:
        return list(moves)


def utility_of(node: Node) -> float:
    """Of a game that is over."""
    if type(utility := node.utility) is int:
        return utility
    utility = without_numpy(utility)  # Minus numpy's unsigned 1 is 255.
    if not isinstance(utility, int | float | Number) or utility != utility:
        raise ValueError(f"The utility of {quote(node)} is {quote(utility)}; it must be a number.")
    return utility
