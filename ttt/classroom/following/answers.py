"""Finding the move in what the first call gave back, which may hold a value or more besides."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, permutations
from typing import Any, NamedTuple

from ttt.board import Position
from ttt.checks import is_number, is_whole, without_numpy
from ttt.classroom.following.calls import parts
from ttt.classroom.following.readings import Reading
from ttt.classroom.following.recorder import Recorder
from ttt.node import Move, Moves, moves_of

MAX_PROBES = 6

Probe = Callable[[Position], Recorder]  # Records the same search from another position.


class Choice(NamedTuple):
    written: Any
    move: Move  # None if it names none. It may be a cell that is taken.
    is_sure: bool  # It cannot have been meant as anything but the move.


class Answer:
    """`way` is how the calls below were read. If `recurs`, the first call is one of their kind."""

    def __init__(self, recorder: Recorder, way: Reading | None, recurs: bool) -> None:
        self.root, self.reader, self.given = recorder.root, recorder.reader, recorder.answer
        self.way, self.recurs = way, recurs
        self.marked = self._move_to(self.given)
        if self.marked is None:
            self.marked = self._move_to(self.root.left_as)
        self.move_at = self.reader.form.move_at if self.reader.form else None

    @property
    def is_bare(self) -> bool:
        """One number, or None, which may be a value or a move."""
        is_declared = self.marked is not None or self.move_at is not None
        return not is_declared and (self.given is None or is_number(self.given))

    def is_the_value(self, part: Any) -> bool:
        """Whether this is the best of its calls' results, in either side's view."""
        if not self.way or not is_number(part):
            return False
        way, children = self.way, self.root.children
        sizes = [abs(way.best(self.root))]
        if len({child.move for child in children}) < len(children):  # Any round may have given it.
            sizes = [abs(way.value(child)) for child in children]
        return abs(part - way.centre) in sizes

    def choices(self) -> list[Choice]:
        """Each move that it may have meant. If they are sure, it offers them all."""
        given, found = self.given, parts(self.root.result)
        if self.marked is not None:
            return [Choice(self.reader.spelling(self.marked), self.marked, True)]
        if self.reader.form and self.move_at is not None:
            return [self._choice(self.reader.form.move_in(given), True)]
        is_several = isinstance(given, list | set | Moves)
        if len(found) == 1:
            choice = self._choice(found[0], True)
            is_plain = choice.move is not None or is_number(given) or _means_none(given)
            may_be_scores = is_several and self.is_the_value(found[0])
            return [choice._replace(is_sure=is_plain and not may_be_scores)]
        if self.recurs and self.way:
            rests = [_without(found, self.way.slot)]
        else:
            values = [at for at, part in enumerate(found) if self.is_the_value(part)]
            rests = [_without(found, at) for at in values]
            if self._is_spelt_as_a_move(found) or all(map(_means_none, found)):
                return self._whole(rests)
            if is_several or not rests:
                is_sure = is_several and not rests
                return [self._choice(part, is_sure) for part in found]
        written = [each for rest in rests for each in _pieces(rest)]
        written = [each for each in written if self._is_spelt_as_a_move(each)] or written
        is_one = len(written) == 1 and (not isinstance(given, dict) or len(found) == 2)
        return [self._choice(each, is_one and self._must_be_a_move(each)) for each in written]

    def sure_choice(self) -> Choice | None:
        """Its one move, if the result can be nothing else."""
        may_be_a_value = self.recurs or not self.way or self.is_the_value(self.given)
        if self.is_bare and (may_be_a_value or self.given is None):
            return None
        choices = self.choices()
        return choices[0] if len(choices) == 1 and choices[0].is_sure else None

    def _whole(self, rests: list[tuple[Any, ...]]) -> list[Choice]:
        """A pair is (row, column), unless it might be a value and a cell's number."""
        whole = self._choice(self.root.result, not isinstance(self.given, dict))
        others = {self._choice(rest[0], False).move for rest in rests} - {whole.move}
        may_be_another = not others.isdisjoint(self.ranked_best())
        return [whole._replace(is_sure=False) if may_be_another else whole]

    def ranked_best(self) -> list[Move]:
        way, root = self.way, self.root
        return [c.move for c in root.children if way and way.value(c, root) == way.best(root)]

    def _choice(self, written: Any, is_sure: bool) -> Choice:
        move = self._move_to(written)
        if move is None:
            move = self.reader.move(written, self.root.node)
        return Choice(written, move, is_sure)

    def _move_to(self, board: Any) -> Move:
        """The move that leads to this board or node. A student's board does not show the turn."""
        node, after = self.root.node, self.reader.read(board) or board
        if not hasattr(type(after), "after"):
            return None
        children = ((move, node.after(move)) for move in node.moves)
        shown = getattr(after, "text", after)
        return next((m for m, child in children if getattr(child, "text", child) == shown), None)

    def _is_spelt_as_a_move(self, written: Any) -> bool:
        example = self.reader.spelling(moves_of(self.root.node)[0])
        if isinstance(example, tuple):
            is_alike = isinstance(written, tuple | list) and len(written) == len(example)
            return is_alike and all(map(_are_alike, written, example))
        return _are_alike(written, example)

    def _must_be_a_move(self, written: Any) -> bool:
        """A number beside the value may be a count, unless the last calls have no move there."""
        if _means_none(written) or (not is_whole(written) and self._is_spelt_as_a_move(written)):
            return True
        if not self.recurs or not self.way or not is_whole(written):
            return False
        ends = [call.result for call in self.root.walk() if not call.children and not call.is_hit]
        beside = [_without(end, self.way.slot) for end in map(parts, ends) if len(end) == 2]
        return bool(beside) and all(map(_means_none, beside))


def gives_moves(node: Any, probe: Probe) -> bool | None:
    """Whether the search answers with moves in later positions. None if they do not tell."""
    values = 0
    for later in islice(_two_plies_on(node), MAX_PROBES) if isinstance(node, Position) else ():
        again = probe(later)
        answer, below = without_numpy(again.answer), again.root.children
        if again.error or again.trouble or not below or _means_none(answer):
            continue
        sizes = [abs(part) for call in below for part in parts(call.result) if is_number(part)]
        move = again.reader.move(answer, later)
        if not is_number(answer) or abs(answer) not in sizes:
            if move in later.moves:
                return True
        elif move is None:
            return False
        else:
            values += 1
    return False if values == MAX_PROBES else None


def _two_plies_on(position: Position) -> Iterator[Position]:
    """In an order that soon varies both moves."""
    pairs = permutations(position.moves, 2)
    for first, second in sorted(pairs, key=lambda pair: (pair[0] * 5 + pair[1] * 3) % 7):
        with suppress(ValueError):
            later = position.after(first).after(second)
            if not later.is_over:
                yield later


def _without(found: tuple[Any, ...], at: int) -> tuple[Any, ...]:
    return tuple(part for index, part in enumerate(found) if index != at % len(found))


def _pieces(rest: tuple[Any, ...]) -> list[Any]:
    """What is beside the value: each part, and the two together if they may be a pair."""
    return [*rest, rest] if len(rest) == 2 else list(rest)


def _are_alike(written: Any, example: Any) -> bool:
    return is_whole(written) if is_whole(example) else type(written) is type(example)


def _means_none(written: Any) -> bool:
    """None, -1 or (-1, -1): what a best move is set to before any has been found."""
    if isinstance(written, tuple | list):
        return bool(written) and all(map(_means_none, written))
    return written is None or (is_whole(written) and written == -1)
