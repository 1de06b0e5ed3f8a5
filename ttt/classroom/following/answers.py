"""The first call's answer, which may be a move, a value, or a result that holds more."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, permutations
from random import Random
from typing import Any

from ttt.board import Position
from ttt.checks import is_number, is_whole, without_numpy
from ttt.classroom.following.calls import parts
from ttt.classroom.following.readings import Reading
from ttt.classroom.following.recorder import Recorder
from ttt.node import Move, Moves, moves_of

MAX_PROBES = 6

Probe = Callable[[Position], Recorder]  # Records the same search from another position.


class Answer:
    """`way` is how the calls below were read, if there were any."""

    def __init__(self, recorder: Recorder, way: Reading | None) -> None:
        self.root, self.reader, self.given = recorder.root, recorder.reader, recorder.answer
        self.way, self._parts = way, parts(self.root.result)
        self.recurs = self.root.code in recorder.recursive  # The first call is one of their kind.
        form, self._declared = self.reader.form, []
        marked = self.reader.move_to(self.given, self.root.node)
        if marked is None:
            marked = self.reader.move_to(self.root.left_as, self.root.node)
        if marked is not None:
            self._declared = [self.reader.spelling(marked)]
        elif form and form.move_at is not None:
            self._declared = [form.move_in(self.given)]
        # One number, or None, may be a value or a move.
        self.is_bare = not self._declared and (self.given is None or is_number(self.given))

    def candidates(self) -> list[Any]:
        """Each part that may be its move, as it was written."""
        if self._declared or len(self._parts) < 2 or means_none(self._parts):
            return self._declared or [self._parts[0] if len(self._parts) == 1 else self.given]
        beside = self._beside_the_value()
        options = beside if self.recurs else [self._parts, *beside]
        return list(filter(self._is_spelt_as_a_move, options)) or beside or list(self._parts)

    def is_plain(self) -> bool:
        """Whether there is one candidate, which can have been meant as nothing but the move."""
        if self._declared or self.is_bare or means_none(self.given):
            return True
        written, *others = self.candidates()
        is_several = isinstance(self.given, dict | list | set | Moves) and not self.recurs
        if others or (is_several and written != self._parts):
            return False
        if len(self._parts) == 1:
            return self.move(written) is not None
        if not is_whole(written) or means_none(written):
            return means_none(written) or self._is_spelt_as_a_move(written)
        # A number may be a count, unless the calls that have no move to give leave it blank.
        ends = [parts(c.result) for c in self.root.walk() if not c.children and not c.is_hit]
        return self.recurs and all(len(end) == 2 and any(map(means_none, end)) for end in ends)

    def move(self, written: Any) -> Move:
        """None if it names none. It may be a cell that is taken."""
        move = self.reader.move_to(written, self.root.node)
        return self.reader.move(written, self.root.node) if move is None else move

    def legal_move(self) -> Move:
        move = self.move(self.candidates()[0])
        return move if move in self.root.node.moves else None

    def is_the_value(self, part: Any) -> bool:
        """Whether this is the best of its calls' results, in either side's view."""
        if not self.way or not is_number(part):
            return False
        way, children = self.way, self.root.children
        sizes = [abs(way.best(self.root))]
        if len({child.move for child in children}) < len(children):  # Any round may have given it.
            sizes = [abs(way.value(child)) for child in children]
        return abs(part - way.centre) in sizes

    def _is_spelt_as_a_move(self, written: Any) -> bool:
        return _are_alike(written, self.reader.spelling(moves_of(self.root.node)[0]))

    def _may_be_the_value(self, at: int) -> bool:
        """It is the best of its calls' results, or that of the move which stands next to it."""
        way, part, move = self.way, self._parts[at], self.move(self._parts[at - 1])
        calls = [call for call in self.root.children if call.move == move and is_number(part)]
        return self.is_the_value(part) or any(way and abs(way.score(c)) == abs(part) for c in calls)

    def _beside_the_value(self) -> list[Any]:
        """Each other part; and two of them together, as a row and a column."""
        if self.recurs and self.way:
            places = [self.way.slot]
        else:
            places = [at for at in range(len(self._parts)) if self._may_be_the_value(at)]
        found: list[Any] = []
        for at in places:
            rest = list(self._parts)
            del rest[at]
            found += [*rest, tuple(rest)] if len(rest) == 2 else rest
        return found


def gives_moves(node: Any, probe: Probe) -> bool | None:
    """Whether the search answers with moves in later positions. None if they do not tell."""
    values = 0
    for later in islice(_two_plies_on(node), MAX_PROBES) if isinstance(node, Position) else ():
        again = probe(later)
        answer, below = without_numpy(again.answer), again.root.children
        if again.error or again.trouble or not below or means_none(answer):
            continue
        sizes = [abs(part) for call in below for part in parts(call.result) if is_number(part)]
        move = again.reader.move(answer, later)
        if not is_number(answer) or abs(answer) not in sizes:
            if move in later.moves:
                return True
        elif answer != 0:  # It may be the first cell every time, or stand for no move.
            if move is None:
                return False
            values += 1
    return False if 2 * values >= MAX_PROBES else None


def means_none(written: Any) -> bool:
    """None, -1 or (-1, -1): what a best move is set to before any has been found."""
    if isinstance(written, tuple | list):
        return bool(written) and all(map(means_none, written))
    return written is None or (is_whole(written) and written == -1)


def _two_plies_on(position: Position) -> Iterator[Position]:
    """Shuffled, so that both moves soon vary."""
    pairs = list(permutations(position.moves, 2))
    for first, second in Random(0).sample(pairs, len(pairs)):
        with suppress(ValueError):
            later = position.after(first).after(second)
            if not later.is_over:
                yield later


def _are_alike(written: Any, example: Any) -> bool:
    if isinstance(example, tuple):
        is_as_long = isinstance(written, tuple | list) and len(written) == len(example)
        return is_as_long and all(map(_are_alike, written, example))
    return is_whole(written) if is_whole(example) else type(written) is type(example)
