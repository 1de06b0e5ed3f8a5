"""What grading found, as data that displays itself."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ttt.classroom.grading import key, marks
from ttt.classroom.grading.match_record import MatchRecord
from ttt.node import Move, canonical, key_of, move_name, text_of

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
    "a board in another form": "Say how you write a board, and it is graded in that form.",
    "a value where a cell is wanted": "A player returns a move. Work out the value after each "
    "move, and return the move whose value is best.",
    "cells counted from 1": "Ours go from 0. Subtract 1, or give a Form first_cell=1.",
    "not the CS50 form": "For another form, name the function that chooses a move and describe "
    "its board, as in --player best_move --form \"ttt.Form([[' '] * 3] * 3)\".",
    "a depth off by one": "At depth 0 return (heuristic(node), None). Each child gets depth - 1.",
    "the heuristic asked of a finished game": "Test node.is_over before the depth, and return "
    "node.utility there.",
    "a move chosen on a bound": "After a cut-off a child's value is only a bound, and may equal "
    "the best so far. Take a new move only if its value is strictly greater.",
    "a wrong window": "A child's window is (-beta, -alpha) where the other side moves, and "
    "(alpha, beta) where the same side moves again.",
    "a guess cut to a whole number": "The heuristic gives fractions. Return its value as it is.",
    "the sides taken to alternate": "A side may move twice. Negate a child's value only if "
    "child.turn != node.turn.",
    "a best value that starts too high": "Every move may be bad, or lose. Start from -math.inf.",
    "the move 0 taken for no move": "0 is a move, and counts as false. Test `move is None`.",
    "a cut at the first win": "In this game some wins are worth more than others.",
    "a table that is trusted too far": "Reuse an entry only for the same heuristic and depth. "
    "After a cut, or where no move beat alpha, the value is only a bound: store which kind it is.",
    "no pruning": "Raise alpha to each new best value, and stop once it reaches beta.",
    "too little pruning": "Hand the narrowed window on to each later child, at the root too.",
}
_ASK_WINNER = ("terminal", "utility", "minimax")  # They inherit its mistakes.


@dataclass(frozen=True)
class Finding:
    """A failure or a slower win. One that concerns no board has the empty one as its position."""

    position: Any  # A Position, or a node of the game that was set.
    function: str
    kind: str
    message: str
    move: Move = None  # The legal move that is at fault, if one is.
    error: str | None = field(default=None, repr=False)  # The type of the exception, if any,
    place: str | None = field(default=None, repr=False)  # and where in the student's code.
    is_slip: bool = field(default=False, repr=False)  # The answer is right in substance.
    search: Any = field(default=None, repr=False, compare=False)  # In the search lab.

    @property
    def arguments(self) -> tuple[Any, ...]:
        """In the search lab, the node, the depth and the heuristic of the search that failed."""
        return tuple(self.search.arguments) if self.search else ()

    @property
    def right_moves(self) -> tuple[Move, ...]:
        return key.right_moves(self.position)

    @property
    def refutation(self) -> tuple[Move, ...]:
        """The move at fault, then best play by both sides to the end."""
        if self.move is None:
            return ()
        return (self.move, *key.best_line(self.position.after(self.move)))

    @property
    def has_board(self) -> bool:
        is_of_the_whole = self.kind in ("missing", "weak")
        return not is_of_the_whole and self.function not in ("file", "initial_state")

    @property
    def difficulty(self) -> tuple[int, int]:
        """Sorts the easiest to check by hand first: few marks to read, or few moves to try."""
        if not key.is_classic(self.position):  # Its refutation would take a proof.
            return 0 if self.move is None else len(list(self.position.moves)), 0
        if self.move is None:
            return 0, self.position.ply
        return len(self.position.moves), len(self.refutation)

    @property
    def then(self) -> str:
        """The rest of the refutation, in words."""
        node, names = self.position, []
        for move in self.refutation:
            names.append(move_name(node, move))
            node = node.after(move)
        return f" Then: {', '.join(names[1:])}." if names[1:] else ""

    def __str__(self) -> str:
        board = "/".join(text_of(self.position).splitlines())
        where = f"On {board}, " if self.has_board else ""
        return f"{where}{self.function} {self.message}"


@dataclass(frozen=True, repr=False)
class Report:
    name: str = ""
    right: int = 0  # Of the `total` positions, those in which the move kept the value.
    asked: Mapping[str, int] = field(default_factory=dict)  # The positions put to each function.
    failures: tuple[Finding, ...] = ()  # By function, and then the simplest first.
    slower_wins: tuple[Finding, ...] = ()
    causes: tuple[str, ...] = ()
    side: str | None = None  # The only side whose moves were graded.
    total: int = 0
    goal: str = "move"  # What had to be right,
    scope: str = "positions"  # and in what. It says so if they are a sample.
    credit: Mapping[str, float] = field(default_factory=dict)  # For each function, from 0 to 1.
    weights: Mapping[str, float] = field(default_factory=dict)
    hint: str = ""  # The line of code that would let the work be graded.
    flags: tuple[str, ...] = ()  # For the teacher to look into. They cost no points.
    match: MatchRecord | None = None  # In the heuristic lab.

    @property
    def points_by_function(self) -> dict[str, tuple[float, float]]:
        """What each function earned, and out of how much."""
        return marks.points_by_function(self.credit, self.weights)

    @property
    def points(self) -> float:
        """From 0 to 100."""
        return marks.rounded(sum(earned for earned, _ in self.points_by_function.values()))

    @property
    def passed(self) -> bool:
        return not self.failures

    @property
    def failed(self) -> Counter[str]:
        """How many positions each function failed on."""
        return Counter(failure.function for failure in self.failures)

    @property
    def score(self) -> str:
        if self.match:
            return self.match.headline
        whose = f" as {self.side}" if self.side else ""
        return f"a right {self.goal} in {self.right:,} of {self.total:,} {self.scope}{whose}"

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
            node = failure.position
            chosen.setdefault(key_of(canonical(node)), failure)
        return list(chosen.values())[:most]

    def __repr__(self) -> str:
        lines = [f"{self.name} {'passed' if self.passed else 'failed'}: {self.score}."]
        lines += [f"Likely cause: {cause}. {ADVICE[cause]}" for cause in self.causes]
        counts = self.mistakes()
        for failure in self.examples():
            lines.append(f"- {failure}{failure.then} {counts.get(failure, '')}".rstrip())
        lines.append(str(self.match or ""))
        lines += [self.hint, self.note, *(f"Flagged: {flag}." for flag in self.flags)]
        return "\n".join(filter(None, lines))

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
