"""The readable search.

Read `ttt.node.protocol` and `textbook` first. `searcher` holds `run`, which puts the loops of
`algorithms` behind the cache of `layers`.
"""

from typing import TYPE_CHECKING, Any

from ttt.node import Node
from ttt.search.cache import Cache
from ttt.search.heuristics import open_lines
from ttt.search.playouts import mcts
from ttt.search.searcher import run
from ttt.search.tree import Tree

if TYPE_CHECKING:
    from ttt.classroom.following import follow

__all__ = ["Cache", "Node", "Tree", "follow", "mcts", "open_lines", "run"]


def __getattr__(name: str) -> Any:
    # The classroom is built on this package, so `follow` is fetched only when it is asked for.
    if name == "follow":
        from ttt.classroom.following import follow

        return follow
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
