"""What grading found, as data that displays itself."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ttt.board import Position
from ttt.board.cells import list_cells
from ttt.classroom.grading import key

ADVICE = {
    "a mutated board": "Copy every row before you mark a cell: list(board) still shares its rows.",
    "wrong sign": "One side is playing to lose. Check whose view each value is in, "
    "and which side takes the maximum.",
    "a missed diagonal": "Check both diagonals, a1 to c3 and c1 to a3.",
    "columns never checked": "Check the three columns as well as the rows and the diagonals.",
    "three empty cells taken for a line": "Three empty cells are equal too. "
    "Make sure that a line holds a mark before you return.",
    "a list where a set is asked for": "actions has to return a set of (row, col) tuples.",
    "a move given as [row, col]": "Write the tuple (row, col). A list cannot go in a set, "
    "and from a player it means a choice of cell numbers.",
    "a last-move win taken for a draw": "Look for a line first, and only then for a full board.",
    "a bound cached as a value": "After a cut-off, alpha-beta knows only a bound. "
    "Store which kind it is, or cache only the values strictly inside the window.",
}
_ASK_WINNER = ("terminal", "utility", "minimax")  # They inherit its mistakes.


def printable(text: str) -> str:
    """Text from a student with its control characters spelled out, fit for a terminal or a file."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


@dataclass(frozen=True)
class Finding:
    """A failure or a slower win. One that concerns no board has the empty one as its position."""

    position: Position
    function: str
    kind: str
    message: str
    move: int | None = None  # The legal move that is at fault, if one is.
    error: str | None = field(default=None, repr=False)  # The type of the exception, if any,
    place: str | None = field(default=None, repr=False)  # and where in the student's code.

    @property
    def right_moves(self) -> tuple[int, ...]:
        return key.right_moves(self.position)

    @property
    def refutation(self) -> tuple[int, ...]:
        """The move at fault, then best play by both sides to the end."""
        if self.move is None:
            return ()
        return (self.move, *key.best_line(self.position.after(self.move)))

    @property
    def has_board(self) -> bool:
        return self.kind != "missing" and self.function not in ("file", "initial_state")

    @property
    def difficulty(self) -> tuple[int, int]:
        """Sorts the easiest to check by hand first: few marks to read, or few moves to try."""
        if self.move is None:
            return 0, self.position.ply
        return len(self.position.moves), len(self.refutation)

    def __str__(self) -> str:
        where = f"On {self.position.text}, " if self.has_board else ""
        return f"{where}{self.function} {self.message}"


@dataclass(frozen=True, repr=False)
class Report:
    name: str
    right: int  # Of the unfinished positions, those in which the move kept the value.
    asked: Mapping[str, int]  # How many positions each function was given.
    failures: tuple[Finding, ...]  # By function, and then the simplest first.
    slower_wins: tuple[Finding, ...]
    causes: tuple[str, ...]
    side: str | None = None  # The only side whose moves were graded.

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def failed(self) -> Counter[str]:
        """How many positions each function failed on."""
        return Counter(failure.function for failure in self.failures)

    @property
    def score(self) -> str:
        total, whose = len(key.unfinished(self.side)), f" as {self.side}" if self.side else ""
        return f"a right move in {self.right:,} of {total:,} positions{whose}"

    @property
    def note(self) -> str:
        if not self.slower_wins:
            return ""
        return f"Positions won more slowly than they could be: {len(self.slower_wins):,}."

    def mistakes(self) -> dict[Finding, str]:
        """Each mistake once: its simplest failure, and a sentence on how often it shows."""
        unseen = {each.position: each for each in self.failures if each.function == "winner"}
        groups = defaultdict(list)
        for failure in self.failures:
            follows = failure.function in _ASK_WINNER and failure.position in unseen
            origin = unseen[failure.position] if follows else failure
            groups[_mistake_behind(origin)].append(failure)
        return {group[0]: _how_often(group) for group in groups.values()}

    def examples(self, most: int = 3) -> Sequence[Finding]:
        """A failure for each mistake; if all are wrong moves, a few that are not twins."""
        if any(failure.move is None for failure in self.failures):
            return list(self.mistakes())
        chosen: dict[object, Finding] = {}
        for failure in self.failures:
            chosen.setdefault(failure.position.canonical()[0], failure)
        return list(chosen.values())[:most]

    def __repr__(self) -> str:
        lines = [f"{self.name} {'passed' if self.passed else 'failed'}: {self.score}."]
        lines += [f"Likely cause: {cause}. {ADVICE[cause]}" for cause in self.causes]
        counts = self.mistakes()
        for failure in self.examples():
            line = list_cells(key.RULES, failure.refutation[1:])
            then = f" Then: {line}." if line else ""
            lines.append(f"- {failure}{then} {counts.get(failure, '')}".rstrip())
        return "\n".join([*lines, self.note]).rstrip()

    def _repr_html_(self) -> str:
        from ttt.classroom.grading.display import as_html

        return as_html(self)


def _mistake_behind(failure: Finding) -> object:
    """Errors of one type from one line are one mistake, whichever function ran into it."""
    if failure.place:
        return failure.error, failure.place
    return failure.function, failure.kind


def _how_often(failures: Sequence[Finding]) -> str:
    _, *others = dict.fromkeys(failure.function for failure in failures)
    boards = len({failure.position for failure in failures})
    count = f"It shows in {boards:,} positions." if boards > 1 else ""
    return count + (f" It also fails {', '.join(others)}." if others else "")
