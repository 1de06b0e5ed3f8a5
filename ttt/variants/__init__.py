"""Four relatives of tic-tac-toe. Each is a `Node`, written as you would write your own."""

from ttt.node import Node
from ttt.variants.disappearing import Disappearing
from ttt.variants.notakto import Notakto
from ttt.variants.ultimate import Ultimate
from ttt.variants.wild import Wild

__all__ = ["Disappearing", "Notakto", "Ultimate", "Wild"]

NAMED: dict[str, Node] = {
    "ultimate": Ultimate(),
    "disappearing": Disappearing(),
    "wild": Wild(),
    "notakto": Notakto(),
}
