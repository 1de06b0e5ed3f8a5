"""Estimates for one position, from ever deeper runs of the compiled alpha-beta search."""

from collections.abc import Iterable
from math import tanh
from typing import Any

import numpy as np

from ttt.board import WIN, Position, Rules
from ttt.engine import arrays, shapes, weights
from ttt.engine.arrays import DECISIVE, HIGHEST, LOGIT, NO_CELL, PLY, SLICE, UNBOUNDED
from ttt.engine.loading import Kernel
from ttt.work import Task, current_watch

MEMORY_SLOTS = 1 << 17


class Guesser:
    """`move` and `depth` describe the best move so far, whenever the search is paused."""

    def __init__(self, position: Position) -> None:
        self.move: int | None = None
        self.depth = self.score = 0
        self._position, rules = position, position.rules
        _, links, starts, ranked = shapes.neighbourhood(rules)
        traits = shapes.traits(min(rules.k, shapes.LONGEST_RUN))
        self._ahead = ahead = arrays.new(arrays.LOOKAHEAD, **weights.ESTIMATE, **weights.SEARCH)
        arrays.fill(ahead, free=len(position.moves), banned=False, scores=0, history=0)
        arrays.fill(ahead, rank=ranked.argsort(), ranked=ranked, starts=starts)
        self._frames = np.zeros(HIGHEST, arrays.LOOKAHEAD_FRAME)
        self._tables = links, traits, np.zeros(MEMORY_SLOTS, arrays.MEMORY)
        self._rewind()

    def deepen(self) -> Task[None]:
        """Look for the best move until the game's end, or a win or a loss, comes into view."""
        for depth in range(1, min(2 * len(self._position.moves), HIGHEST)):
            root = self._frames[0]
            for _ in self._search(depth, scores_all=False):
                # The old favourite is tried first, so a half-finished depth can only improve on
                # it. When every move loses it stays: it held out longest in the shallower search.
                if root["tried"] > 0 and (root["best"] > -DECISIVE or self.move is None):
                    self.move = int(root["best_cell"])
                yield
            self.depth = current_watch().depth = depth
            self.score = int(root["best"])
            if abs(self.score) >= DECISIVE:
                return

    def ban(self, cells: Iterable[int]) -> None:
        """Rule these moves out. Call `deepen` again for the best of the rest."""
        self._ahead["banned"][list(cells)] = True
        self.move = None

    def score_all(self, depth: int) -> Task[int]:
        """Score every move at this depth, for `estimates`."""
        yield from self._search(depth, scores_all=True)
        self.depth = current_watch().depth = depth
        return depth

    def estimates(self) -> dict[int, int]:
        """Each move's latest score, squeezed to lie strictly between a loss and a win."""
        scores = self._ahead["scores"].tolist()
        return {
            move: round((WIN - 1) * tanh(scores[move] / (2 * LOGIT)))
            for move in self._position.moves
        }

    def state(self) -> tuple[Any, ...]:
        """The kernel's arguments."""
        return self._board, self._ahead, self._frames, *self._tables

    def _rewind(self) -> None:
        """Put the board at the root."""
        rules, traits = self._position.rules, self._tables[1]
        self._board = arrays.board_of(self._position, self._position.turn)
        windows = shapes.windows(rules, self._board["owner"][: rules.size])
        sums = traits[windows].sum(2)
        arrays.fill(self._ahead, windows=windows.reshape(2, -1), sums=sums, height=0)

    def _search(self, depth: int, scores_all: bool) -> Task[None]:
        if self._ahead["height"]:  # The search before was abandoned.
            self._rewind()
        favourite, root = NO_CELL if self.move is None else self.move, self._frames[0]
        arrays.fill(self._ahead, favourite=favourite, scores_all=scores_all)
        arrays.fill(root, depth=PLY * depth, tried=-1, alpha=-UNBOUNDED, beta=UNBOUNDED)
        is_finished, slices = False, arrays.slices()
        while not is_finished:
            is_finished = LOOK_AHEAD(*self.state(), next(slices))
            arrays.report(current_watch(), self._board, self._ahead)
            yield


LOOK_AHEAD = Kernel("lookahead", "look_ahead", lambda: (*Guesser(Rules().start()).state(), SLICE))
