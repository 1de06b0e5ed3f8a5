"""One turn of a computer player, packed so that it can run on any thread."""

from typing import NamedTuple

from ttt.engine import Memory, remembering
from ttt.node import Node
from ttt.players.answers import Player, Weights, weighted_moves
from ttt.players.memory import Usage, lending
from ttt.search import Cache
from ttt.work import current_watch

MAX_SAMPLES = 100  # Enough for a smooth curve.


class Reply(NamedTuple):
    moves: Weights
    remark: str
    usage: Usage


def think(player: Player, position: Node, cache: Cache, memory: Memory) -> Reply:
    """Ask `player` for its move, with `cache` on loan, and note what it did with a cache."""
    watch = current_watch()
    growth: list[tuple[int, int]] = []  # Visits so far, and the size of the cache then.

    def usage() -> Usage:
        if loan.used is not None:
            return Usage(len(loan.used), loan.hits, loan.misses, store=loan.used)
        if watch.table:
            return Usage(*watch.table, store="engine")
        return Usage()

    def sample() -> tuple[int, int]:
        return watch.nodes, usage().size

    with lending(cache) as loan, remembering(memory):
        watch.on_check = lambda: growth.append(sample())
        moves = weighted_moves(player, position)
    stride = 1 + len(growth) // MAX_SAMPLES
    curve = (*growth[::stride], sample())
    return Reply(moves, watch.remark, usage()._replace(growth=curve))
