"""The game's own `guess()` is the heuristic lab's answer, so a student's function gets 0 from it.

It does in the copy of a game that is handed out, too, so the mark is the same there as here.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any
from unittest.mock import patch

from ttt.node import Heuristic, Node

FLAG = "evaluate calls the game's own guess(), which gives 0 in this lab"


@contextmanager
def guess_withheld(evaluate: Heuristic, flags: list[str]) -> Iterator[Heuristic]:
    """`evaluate`, but any `guess()` that it calls gives 0, and is noted in `flags`."""
    # Others still get the real one: a board in the same notebook may be thinking meanwhile.
    is_evaluating = ContextVar("is_evaluating", default=False)
    games: set[type] = set()

    def in_place_of(real: Callable[[Node], float]) -> Callable[[Node], float]:
        def guess(node: Node) -> float:
            if not is_evaluating.get():
                return real(node)
            if FLAG not in flags:
                flags.append(FLAG)
            return 0

        return guess

    def unaided(node: Node) -> float:
        game: Any = type(node)  # A game may have a class for each of its phases.
        if game not in games and hasattr(game, "guess"):
            games.add(game)
            patches.enter_context(patch.object(game, "guess", in_place_of(game.guess)))
        token = is_evaluating.set(True)
        try:
            return evaluate(node)
        finally:
            is_evaluating.reset(token)

    with ExitStack() as patches:
        yield unaided
