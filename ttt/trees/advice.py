"""What to play once a search is done. It scores all wins alike, and all losses; a player cannot."""

from itertools import count

from ttt.node import Move, Node
from ttt.search.deepening import deepen

MAX_VISITS = 20_000  # A count and no clock, so that a step reads the same on any machine.


def moves_by_distance(root: Node) -> list[Move]:
    """The quickest wins or the slowest losses. Empty if they are too dear to find."""
    asked = count(step=100)  # The search asks once in so many visits.
    for findings in deepen(root, lambda _: 0, lambda: next(asked) > MAX_VISITS):
        if findings.is_final:
            return findings.moves
    return []
