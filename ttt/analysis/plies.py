"""Walking a game a ply at a time. Of a board, only two plies are ever in memory."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from operator import add
from typing import Any, TypeVar

from ttt.board import Position
from ttt.node import ByNode, Move, Node, key_of

Load = TypeVar("Load")


def walk(
    start: Node,
    load: Load,
    onward: Callable[[Any, Load], Iterable[tuple[Move, Load]]],
    join: Callable[[Load, Load], Load] = lambda first, _: first,
    fold: bool = False,
) -> Iterator[ByNode[Load]]:
    """Each ply's positions, with what was carried to each: a chance, say, or a line of play.

    `onward` gives the moves to follow from an unfinished position, each with its load. Where
    lines of play meet, their loads `join`. With `fold`, one of each set of twins stands for all.
    In a game other than a board a position may recur at a later ply, and is then left out.
    """
    level = _joined([(start, load)], join)
    met: set[Hashable] = set()
    while level:
        yield level
        arrivals = (
            (position.after(move), carried)
            for position, held in level.items()
            if not position.is_over
            for move, carried in onward(position, held)
        )
        if not isinstance(start, Position):
            met.update(map(key_of, level))
            arrivals = ((node, held) for node, held in arrivals if key_of(node) not in met)
        level = _joined(arrivals, join)
        if fold:
            firsts: dict[Position, Position] = {}
            twins = ((firsts.setdefault(at.canonical()[0], at), held) for at, held in level.items())
            level = _joined(twins, join)


def with_parents(start: Position, fold: bool = False) -> Iterator[ByNode[list[Position]]]:
    """Each ply's positions, with those that lead to each."""
    no_parents: list[Position] = []
    return walk(start, no_parents, lambda at, _: [(move, [at]) for move in at.moves], add, fold)


def _joined(
    arrivals: Iterable[tuple[Node, Load]], join: Callable[[Load, Load], Load]
) -> ByNode[Load]:
    level = ByNode[Load]()
    for position, load in arrivals:
        met = level.get(position)
        level[position] = load if met is None else join(met, load)
    return level
