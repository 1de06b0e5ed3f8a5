"""One turn of a computer player, packed so that it can run on any thread."""

from dataclasses import dataclass
from typing import NamedTuple

from ttt.board import Position
from ttt.players.calling import Player, offered_moves
from ttt.players.perfect import shared_cache
from ttt.search.watch import Cancelled, Watch, watching


@dataclass(frozen=True)
class Reply:
    moves: tuple[int, ...] = ()
    error: Exception | None = None
    hits: int = 0  # In the players' shared cache, during this turn.
    misses: int = 0


class CacheSample(NamedTuple):
    """The players' shared cache just after a move."""

    match: int
    size: int
    hits: int
    misses: int


def think(player: Player, position: Position, watch: Watch) -> Reply:
    hits, misses = shared_cache.hits, shared_cache.misses
    try:
        with watching(watch):
            watch.check()
            moves = offered_moves(player, position)
    except Cancelled:
        return Reply()
    except Exception as error:
        return Reply(error=error)
    except SystemExit as error:  # It would end a worker thread in silence.
        return Reply(error=RuntimeError(f"The player called exit({error.code!r})."))
    return Reply(moves, None, shared_cache.hits - hits, shared_cache.misses - misses)
