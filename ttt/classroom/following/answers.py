"""The second question: is the first call's answer right?

It may be a value, a move, several moves, or a value and a move, and nothing says which. So each way
to take it is a `Claim`, and the verdict is sure only where the claims agree.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, permutations, product
from math import inf
from typing import Any, NamedTuple

from ttt.board import Position
from ttt.checks import is_number, is_whole
from ttt.classroom.following.calls import Call, parts
from ttt.classroom.following.readers import FormReader, ListReader
from ttt.classroom.following.readings import Reading, Truth, View
from ttt.classroom.following.recorder import Recorder
from ttt.classroom.following.values import Values
from ttt.node import Move

USUAL_VALUES = (0, 1, 10, 100)  # Without a search, only these numbers may be values and not cells.
MAX_PROBES = 12

Ask = Callable[[Position], Any]  # The search's answer in another position. It may raise.


class Claim(NamedTuple):
    is_right: bool
    move: Move = None  # The one that it plays, or the one that is at fault.
    reading: Reading | None = None  # In which its value is wrong, if that is the fault.


@dataclass
class Answer:
    recorder: Recorder
    values: Values
    view: View
    truth: Truth
    ask: Ask

    def __post_init__(self) -> None:
        self.root, self.reader = self.recorder.root, self.recorder.reader
        self.given = parts(self.root.result)
        self.recurs = self.root.code in self.values.fitting

    def claims(self) -> list[Claim]:
        if (made := self._move_made()) is not None:
            return [self._as_move(made)]
        if self._may_be_scores() and not self.recurs and not self.reader.has_own_boards:
            return []
        as_value, as_moves = self._as_value(), self._as_moves()
        if as_value is None or as_moves is None:
            return [claim for claim in (as_value, as_moves) if claim]
        is_one_move = self.reader.move(self.root.result, self.root.node) is not None
        if len(self.given) > 1 and (self.recurs or not is_one_move):
            return [as_value]
        if as_value.is_right == as_moves.is_right:
            return [as_value, as_moves]
        if self.recurs and as_value.is_right and not self._root_is_set_apart():
            return [as_value]
        gives_moves = self._gives_moves_elsewhere()
        if gives_moves is None:
            return [as_value] if self.recurs and as_value.is_right else [as_value, as_moves]
        return [as_moves if gives_moves else as_value]

    def keeps_value(self, move: Move) -> bool:
        return _keeps_value(self.root.node, move, self.view, self.truth)

    def namesakes(self, cell: Move) -> list[int]:
        """Lists do not show how their cells are named: what else may that cell be?"""
        if not isinstance(self.reader, ListReader) or self._move_made() is not None:
            return []
        if self.reader.is_flat:
            return [cell - 1]
        row, column = divmod(cell, 3)
        swapped = 3 * column + row
        return [swapped, cell - 4, swapped - 4] if row and column else [swapped]

    def counts_from_one(self) -> bool:
        """Whether its answers in later positions are legal from 1, and not all legal from 0."""
        if not isinstance(self.reader, ListReader) or not self.reader.is_flat:
            return False
        found = [(later.moves, answer) for later, answer in self._elsewhere() if is_whole(answer)]
        fits_from_one = all(answer - 1 in legal for legal, answer in found)
        return fits_from_one and any(answer not in legal for legal, answer in found)

    # As a move.

    def _move_made(self) -> Move:
        """The move that it marked on its board, or that leads to the node that it returned."""
        node = self.root.node
        returned = self.reader.read(self.recorder.answer)
        for after in filter(None, (returned, self.root.left_changed and self.root.left_as)):
            for move in () if node.is_over else node.moves:
                if _marks_of(node.after(move)) == _marks_of(after):
                    return move
        return None

    def _as_moves(self) -> Claim | None:
        node = self.root.node
        is_an_unchecked_value = self.values.doubtful and self.recurs and is_number(self.root.result)
        if node.is_over or is_an_unchecked_value:
            return None
        single = self.reader.move(self.root.result, node)
        if single is not None:
            return self._as_move(single)
        several = [self.reader.move(part, node) for part in self.given]
        if not several or None in several or self._may_be_scores():
            return None
        claims = list(map(self._as_move, several))
        return next((claim for claim in claims if not claim.is_right), claims[0])

    def _as_move(self, move: Move) -> Claim:
        return Claim(self.keeps_value(move), move)

    def _may_be_scores(self) -> bool:
        """A list with a value for each move."""
        sizes = sorted(abs(part) for part in self.given if is_number(part))
        return len(sizes) > 1 and sizes == self._sizes_below()

    def _sizes_below(self) -> list[float]:
        return sorted(abs(self.values.reading.value(child) or 0) for child in self.root.children)

    # As a value, perhaps with a move beside it.

    def _as_value(self) -> Claim | None:
        """The kindest way to take it."""
        if self.values.doubtful:  # Then only a move can be checked.
            beside = self._move_beside(self.values.reading) if self.recurs else None
            return None if beside is None else self._as_move(beside)
        claims = list(self._value_claims())
        return max(claims, key=lambda claim: claim.is_right, default=None)

    def _value_claims(self) -> Iterator[Claim]:
        root = self.root
        for way in self._ways():
            value, move = way.value(root), self._move_beside(way)
            if value is None or not (self.recurs or self._looks_like_a_value(value, move)):
                continue
            alpha, beta = root.window or (-inf, inf)
            # A value on the window's edge is a bound, unless nothing could be better or worse.
            is_exact = alpha < value < beta or way.is_exact(root, self.truth)
            if self.values.drifts or way.fits(root, self.truth):
                yield self._as_move(move) if move is not None and is_exact else Claim(True, move)
            elif self.recurs or (is_number(root.result) and not self.reader.has_own_boards):
                yield Claim(False, reading=way)

    def _ways(self) -> list[Reading]:
        reading = self.values.reading
        if self.recurs:
            return self.values.fitting[self.root.code] or [reading]
        views = product((reading.slot, 0, -1), (self.view, None))
        ways = [reading._replace(slot=slot, view=view, flip=1) for slot, view in views]
        return [reading, *ways]

    def _looks_like_a_value(self, value: float, move: Move) -> bool:
        """A function that does not recur may return anything."""
        root = self.root
        is_a_pair = self.reader.has_own_boards and len(self.given) > 1
        if is_a_pair and self.reader.move(root.result, root.node) is not None:
            is_flat = isinstance(self.reader, FormReader) and self.reader.form.is_flat
            if not is_flat:  # (row, column).
                return False
        if root.is_named_for_a_move and move is None:
            return False
        sizes = self._sizes_below() if root.children else USUAL_VALUES
        return abs(value) in sizes or root.node.is_over

    def _move_beside(self, way: Reading) -> Move:
        """The move that comes with the first call's value, unless it may be a count or a path."""
        root = self.root

        def beside(call: Call) -> Any:
            given = parts(call.result)
            rest = tuple(part for at, part in enumerate(given) if at != way.slot % len(given))
            return rest[0] if len(rest) == 1 else rest

        def names_a_move(call: Call) -> bool:
            return self.reader.move(beside(call), call.node) in list(call.node.moves)

        if len(self.given) < 2 or root.node.is_over:
            return None
        calls = [
            call for call in root.walk() if call.code is root.code and len(parts(call.result)) > 1
        ]
        ends, inner = (
            [c for c in calls if c.node.is_over],
            [c for c in calls if c.children and c.depth],
        )
        ends_have_none = all(any(part is None for part in parts(end.result)) for end in ends)
        is_coordinates = self.reader.has_own_boards and not is_whole(beside(root))
        others_name_moves = len(inner) > 2 and all(map(names_a_move, inner))
        if root.is_named_for_a_move or is_coordinates or ends_have_none or others_name_moves:
            return self.reader.move(beside(root), root.node)
        return None

    # A number that is right as a value and wrong as a cell, or the reverse.

    def _root_is_set_apart(self) -> bool:
        """By an argument that no other call has, such as top=True or depth=0."""
        below = {each for call in self.root.walk() if call.depth for each in call.settings}
        return not below.issuperset(self.root.settings)

    def _gives_moves_elsewhere(self) -> bool | None:
        """Ask it in some later positions. None if its answers there do not tell either."""
        reading = self.values.reading
        if len(self.given) > 1:
            return None
        sizes = {abs(reading.value(call) or 0) for call in self.root.walk() if call.depth}
        never_moves = None
        for later, answer in self._elsewhere():
            if not is_number(answer):
                continue
            if self.reader.move(answer, later) not in later.moves:
                never_moves = True
            elif abs(answer) not in {*sizes, *USUAL_VALUES}:
                is_a_value = reading.is_exact(Call(None, later, result=answer), self.truth)
                if not (is_a_value and self.recurs):
                    return True
        return False if never_moves else None

    def _elsewhere(self) -> Iterator[tuple[Position, Any]]:
        node = self.root.node
        for later in islice(_two_plies_on(node), MAX_PROBES) if isinstance(node, Position) else ():
            try:
                answer = self.ask(later)
            except Exception:  # It need not cope with a position that we made up.
                continue
            yield later, answer


def _keeps_value(node: Any, move: Move, view: View, truth: Truth) -> bool:
    if node.turn == "CHANCE":
        return True
    if move not in tuple(node.moves):
        return False
    child = node.after(move)
    return view(child) * truth(child) == view(node) * truth(node)


def _marks_of(node: Any) -> Any:
    """A student's board does not say whose turn it is."""
    return getattr(node, "text", node)


def _two_plies_on(position: Position) -> Iterator[Position]:
    """In an order that soon varies both moves."""
    pairs = sorted(
        permutations(position.moves, 2), key=lambda pair: (pair[0] * 5 + pair[1] * 3) % 7
    )
    for first, second in pairs:
        with suppress(ValueError):
            later = position.after(first).after(second)
            if not later.is_over:
                yield later
