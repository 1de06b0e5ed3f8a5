"""What a search needs to know about a game, and what else it asks for.

A node may also have any of these, for searching. `Position` has them all.

    canonical()        its stand-in among its twins, and a mapping from its moves to that one's
    promising_moves()  its moves, likeliest first, for `order=True`
    guess()            what it may be worth to the side to move, for `depth=`
    plies_left         the most plies that can follow it
    win_value          the utility of a win, which no guess should reach
    move_name(move)    a move in words
    picture            a `Position` to draw in place of `str(node)`

And these, to be drawn as a grid. The first paragraph of its class's docstring states its rules.

    rows               rows of short strings: "" is a free cell, and "x" or "o" a faded mark
    place(move)        the (row, column) at which that move is made
    blocks             rows of short strings, one for each equal block of cells: who has won it
"""

from collections.abc import Callable, Hashable, Iterable
from math import inf
from numbers import Number
from typing import Any, Protocol, Self

from ttt.board import OTHER, Position
from ttt.board.cells import Cells, read_cell
from ttt.checks import IllegalMoveError, quote, without_numpy
from ttt.formats.branches import TURNS

Move = Any  # Anything hashable but None, which stands for no move.
MEMBERS = ("turn", "moves", "after", "is_over", "utility")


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


def as_choice(node: Node, moves: Iterable[Move]) -> tuple[Move, ...]:
    """A player's answer: these moves, all liked equally."""
    return Cells(moves) if isinstance(node, Position) else Moves(moves)


def check_node(node: Any) -> Node:
    """The node, or an error that says what is most likely wrong with a newly written game."""
    if isinstance(node, Position):
        return node
    _check_members(node)
    _check_first_moves(node)
    checked: Node = node
    return checked


def _check_members(node: Any) -> None:
    # dir() runs no property, and `utility` need not work before the game is over.
    lacking = [name for name in MEMBERS if name not in dir(node) and not hasattr(node, name)]
    if lacking or isinstance(node, type):
        fault = f"it lacks {', '.join(lacking)}" if lacking else "it is a class, not a node"
        raise ValueError(
            f"Cannot search {quote(node)}: {fault}. Pass a Position such as ttt.Rules(3).start(), "
            "a Tree such as ttt.search.Tree([[3, 12], [2, 4]]), or any hashable object with "
            "turn, moves, after(move), is_over and utility."
        )
    for name in ("turn", "moves", "is_over", "utility"):
        if callable(getattr(type(node), name, None)):
            raise ValueError(f"{type(node).__name__}.{name} is a method. Put @property above it.")
    try:
        hash(node)
    except TypeError:
        raise ValueError(
            f"Cannot search {quote(node)}: it lacks __hash__. Make it a NamedTuple or a frozen "
            "dataclass, with tuples in place of lists."
        ) from None


def _check_first_moves(node: Node) -> None:
    sides = {side_of(node)}
    for _ in range(2):  # Two moves are enough to meet a third side.
        move = None if node.is_over else next(iter(node.moves), None)
        if move is None:
            break
        if not isinstance(move, Hashable):
            raise ValueError(f"The move {quote(move)} is not hashable. Use a tuple for a list.")
        child = node.after(move)
        if child is node or not hasattr(child, "after"):
            raise ValueError(f"after({quote(move)}) must return a new node, not {quote(child)}.")
        sides.add(side_of(child))
        node = child
    if len(sides) > 2:
        raise ValueError(f"turn must name one of two sides, but it takes each of {quote(sides)}.")


def moves_of(node: Node) -> tuple[Move, ...]:
    """Of a game that is not over, where a side has to choose."""
    moves = tuple(node.moves)
    if not moves:
        raise ValueError(f"{quote(node)} has no moves, so its is_over must be true.")
    if None in moves:
        raise ValueError(f'{quote(node)} has None as a move. Give it a name, such as "pass".')
    if node.turn == "CHANCE":
        raise ValueError(f"This search takes no chance nodes, such as {node}. Use run on a Tree.")
    return moves


def utility_of(node: Node) -> float:
    """Of a game that is over."""
    if type(utility := node.utility) is int:
        return utility
    utility = without_numpy(utility)  # Minus numpy's unsigned 1 is 255.
    if not isinstance(utility, int | float | Number) or utility != utility:
        raise ValueError(f"The utility of {quote(node)} is {quote(utility)}; it must be a number.")
    return utility


def win_value(node: Node) -> float:
    """The most that a game can be worth. Infinite, if the game does not say."""
    value: float = without_numpy(getattr(node, "win_value", None)) or inf
    return value


def own_guess(root: Node) -> Callable[[Any], float] | None:
    """The game's own heuristic, if it has one."""
    return _ask_for_guess if hasattr(root, "guess") else None


def _ask_for_guess(node: Any) -> float:
    guess: float = node.guess()
    return guess


def move_name(node: Node, move: Move) -> str:
    if hasattr(node, "move_name"):
        return str(node.move_name(move))
    return str(move)


def text_of(node: Node) -> str:
    """A node as a message writes it."""
    return node.text if isinstance(node, Position) else str(node)


def side_name(turn: Hashable) -> str:
    """A bare number would pass for a value."""
    return turn if isinstance(turn, str) else f"side {turn}"


def side_of(node: Node) -> Hashable:
    """Whose view a node's value is in: its mover's, or MAX's where chance moves."""
    return "MAX" if node.turn == "CHANCE" else node.turn


def sign_for(side: Hashable, node: Node) -> int:
    """1 or -1: what turns a value at `node` into `side`'s view, and back."""
    return 1 if side_of(node) == side else -1


def max_side(root: Node) -> Hashable:
    """Who MAX is. Where the game does not say, it is the side that moves at the root."""
    return "MAX" if root.turn in TURNS else root.turn


def mark_to_move(start: Node, node: Node) -> str:
    """ "X" or "O". Where a game's sides have other names, X is the one that moves at `start`."""
    first = "O" if start.turn == "O" else "X"
    return first if node.turn == start.turn else OTHER[first]


def winning_mark(start: Node, node: Node) -> str | None:
    """The mark of the side that has won a game from `start`, if one has."""
    if not node.is_over or node.utility == 0:
        return None
    mover = mark_to_move(start, node)
    return mover if node.utility > 0 else OTHER[mover]


def read_move(node: Node, given: Any) -> Move:
    """The move that is meant: itself, or its name. A board also takes coordinates."""
    if isinstance(node, Position):
        return read_cell(node.rules, given)  # If it is taken, `after` says by whom.
    if node.is_over:
        raise IllegalMoveError(f"Cannot play {quote(given)}: the game is over.")
    moves = moves_of(node)
    if isinstance(given, Hashable) and given in moves:
        return moves[moves.index(given)]
    by_name = {move_name(node, move): move for move in moves}
    if isinstance(given, str) and given.strip() in by_name:
        return by_name[given.strip()]
    raise IllegalMoveError(f"{quote(given)} is not a move here. Moves: {quote(list(by_name))}.")


def opening_of(start: Node, first: str = "X") -> Node:
    """Where a fresh game begins: the empty board, or for any other game its own `start`."""
    return start.rules.start(first) if isinstance(start, Position) else start
