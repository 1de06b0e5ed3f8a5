"""Estimates for one position, from ever deeper runs of the compiled alpha-beta search."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import tanh
from typing import Any

import numpy as np

from ttt.board import WIN, Position, Rules
from ttt.engine.boards import arrays, shapes, weights
from ttt.engine.boards.arrays import (
    DECISIVE,
    FAR,
    FIELD,
    HIGHEST,
    LOGIT,
    NO_CELL,
    PLY,
    SLICE,
    UNBOUNDED,
    Record,
)
from ttt.engine.boards.loading import Kernel
from ttt.work import Task, current_watch

MEMORY_SLOTS = 1 << 17


class Guesser(ABC):
    """`move` and `depth` describe the best move so far, whenever the search is paused."""

    def __init__(self, position: Position, kernel: Kernel, ahead: Record, *tables: Any) -> None:
        self.move: int | None = None
        self.depth = self.score = 0
        self._position, self._kernel, self._ahead = position, kernel, ahead
        arrays.fill(ahead, free=position.plies_left, banned=False, scores=0, history=0)
        self._frames = np.zeros(HIGHEST, arrays.LOOKAHEAD_FRAME)
        self._tables = *tables, np.zeros(MEMORY_SLOTS, arrays.MEMORY)
        self._rewind()

    def deepen(self) -> Task[None]:
        """Look for the best move until the game's end, or a win or a loss, comes into view."""
        for depth in range(1, min(2 * self._position.plies_left, HIGHEST)):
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
        self._board = arrays.board_of(self._position, self._position.turn)
        self._ahead["height"] = 0
        self._survey()

    @abstractmethod
    def _survey(self) -> None:
        """Fill in what the kernel knows about the board, and then keeps up to date itself."""

    def _search(self, depth: int, scores_all: bool) -> Task[None]:
        if self._ahead["height"]:  # The search before was abandoned.
            self._rewind()
        favourite, root = NO_CELL if self.move is None else self.move, self._frames[0]
        arrays.fill(self._ahead, favourite=favourite, scores_all=scores_all)
        arrays.fill(root, depth=PLY * depth, tried=-1, alpha=-UNBOUNDED, beta=UNBOUNDED)
        is_finished, slices = False, arrays.slices()
        while not is_finished:
            is_finished = self._kernel(*self.state(), next(slices))
            arrays.report(current_watch(), self._board, self._ahead)
            yield


class ShapeGuesser(Guesser):
    """Judges a position by the shapes that each free cell would make."""

    def __init__(self, position: Position) -> None:
        _, links, starts, ranked = shapes.neighbourhood(position.rules)
        self._traits = shapes.traits(min(position.rules.k, shapes.LONGEST_RUN))
        ahead = arrays.new(arrays.LOOKAHEAD, **weights.ESTIMATE, **weights.SEARCH)
        arrays.fill(ahead, rank=ranked.argsort(), ranked=ranked, starts=starts)
        super().__init__(position, LOOK_AHEAD, ahead, links, self._traits)

    def _survey(self) -> None:
        rules = self._position.rules
        windows = shapes.windows(rules, self._board["owner"][: rules.size])
        arrays.fill(self._ahead, windows=windows.reshape(2, -1), sums=self._traits[windows].sum(2))


class GravityGuesser(Guesser):
    """Judges a position by its open lines, and by who would get each threat in the end."""

    def __init__(self, position: Position) -> None:
        rules, worth = position.rules, weights.GRAVITY
        lines = arrays.geometry(rules).lines
        rows, columns = np.divmod(np.arange(rules.size), rules.shape[1])
        # A cell in row n has n above it, so at the latest it is marked n plies before the end.
        heir = (position.plies_left - 1 - rows) % 2
        is_heir = heir == np.array([[0], [1]])  # [side, cell]
        factors = np.where(is_heir[:, lines].all(2), worth["inherited"], 1).T  # [line, side]
        factors[columns[lines[:, 0]] == columns[lines[:, -1]]] = worth["upright"]
        line_worth = factors[:, :, None] * np.array(worth["line"])
        threat_worth = np.where(is_heir, worth["inherited_threat"], worth["threat"])
        if rules.misere:
            line_worth, threat_worth = -line_worth, -threat_worth
        ahead = arrays.new(arrays.GRAVITY_LOOKAHEAD, heir=heir, threat_worth=threat_worth)
        arrays.fill(ahead, line_worth=line_worth.round())
        super().__init__(position, LOOK_DOWN, ahead)

    def _survey(self) -> None:
        rules, ahead = self._position.rules, self._ahead
        arrays.fill(ahead, landing=NO_CELL, threats=0, lead=0)
        for move in self._position.moves:
            ahead["landing"][move % rules.shape[1]] = move
        states = self._board["state"][: len(rules.lines)]
        for side, sign in enumerate((1, -1)):
            needs = np.minimum((states >> (FIELD * side)) % (1 << FIELD), FAR)
            ahead["lead"] += sign * ahead["line_worth"][np.arange(len(needs)), side, needs].sum()
            np.add.at(ahead["threats"][side], states[needs == 1] >> (2 * FIELD), 1)


LOOK_AHEAD = Kernel(
    "lookahead", "look_ahead", lambda: (*ShapeGuesser(Rules().start()).state(), SLICE)
)
LOOK_DOWN = Kernel(
    "gravity_lookahead",
    "look_down",
    lambda: (*GravityGuesser(Rules(gravity=True).start()).state(), SLICE),
)


def guesser_for(position: Position) -> Guesser:
    return GravityGuesser(position) if position.rules.gravity else ShapeGuesser(position)


def guessing_kernel(rules: Rules) -> Kernel:
    return LOOK_DOWN if rules.gravity else LOOK_AHEAD
