"""`follow`: somebody's own search, recorded, and each of its calls held against its own calls."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from ttt.board import Position
from ttt.checks import quote
from ttt.classroom.containers import filled, rows_of
from ttt.classroom.following.judge import Judge
from ttt.classroom.following.linking import Linker
from ttt.classroom.following.readers import FormReader, Reader
from ttt.classroom.following.recorder import Recorder
from ttt.classroom.following.replay import Replay
from ttt.classroom.following.wording import Verdict
from ttt.classroom.form_players import lent_in_place
from ttt.classroom.notation import Notation
from ttt.classroom.running.silence import silenced
from ttt.engine import remembering
from ttt.node import OTHER, Node, check_node, max_side
from ttt.reading.legality import refuse_floating
from ttt.search.trace import Stats, Trace, Visit

HOW_TO_DESCRIBE = (
    "Describe your empty board and your marks, as in ttt.Form([[0] * 3] * 3, x=1, o=2)"
    ".follow(search, board). If the board is no argument, add where it is, as in "
    "kept_in='self.board'."
)


@dataclass(frozen=True)
class Followed:
    verdict: Verdict
    why: str
    first_wrong: Visit | None  # Or the call in which the search failed.
    stats: Stats
    trace: Trace
    root: Node
    maximiser: Hashable  # The side that its code maximises for.
    suspect: Visit | None = None  # `first_wrong`, or else the call that it cannot tell about.
    scores: Mapping[Visit, float] = field(default_factory=dict)  # The number in each result.

    def __repr__(self) -> str:
        return self.why


def follow(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Followed:
    """Run a search of your own, record its calls, and find the first whose result is wrong.

    One argument is where it starts: a `Position`, a `Tree`, another `Node`, or 3x3 lists of "X",
    "O" and one kind of blank. For any other way of writing a board, use `ttt.Form`.
    """
    _check_function(function)
    given = [*arguments, *keywords.values()]
    owner = getattr(function, "__self__", None)  # The search may be a method of its node.
    for each in (*given, owner):
        if hasattr(type(each), "after") and hasattr(each, "moves"):
            return _follow(Reader(check_node(each)), function, arguments, keywords)
    for form in filter(None, map(_default_form, given)):
        followed = follow_in(form, function, arguments, keywords)
        return replace(followed, why=f"{followed.why} The board was read as {form}.")
    raise ValueError(
        f"There is nothing to search among {quote(given)}. Pass a Position, a Tree such as "
        f'Tree([[3, 12], [2, 4]]), or a 3x3 board as lists of "X" and "O". {HOW_TO_DESCRIBE}'
    )


def follow_in(
    form: Notation, function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> Followed:
    _check_function(function)
    return _follow(FormReader(form), function, arguments, keywords)


def _check_function(function: Any) -> None:
    if not callable(function):
        raise ValueError(
            f"{quote(function)} is not a function. Write follow(search, tree), not "
            "follow(search(tree))."
        )


def _default_form(board: Any) -> Notation | None:
    """That of nine cells, each "X", "O" or the one blank, with every setting at its default."""
    with suppress(ValueError, TypeError):
        cells = [cell for row in rows_of(board, are_marks_letters=False) for cell in row]
        [blank] = set(cells) - {"X", "O"} or {None}
        if len(cells) == 9 and (blank is None or not str(blank).isalpha()):
            return Notation(filled(board, [blank] * 9))
    return None


@remembering()
def _follow(
    reader: Reader, function: Any, arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> Followed:
    def probe(position: Position) -> Recorder:
        """The same call, with another board in place of its own."""
        board = reader.form.board(position) if reader.form else position
        again = Recorder(FormReader(reader.form) if reader.form else Reader(position))

        def swapped(value: Any) -> Any:
            return value if reader.read(value) is None else deepcopy(board)

        named = {name: swapped(value) for name, value in keywords.items()}
        with silenced(), lent_in_place(recorder.start_board, board):
            again.run(function, list(map(swapped, arguments)), named)
        return again

    recorder = Recorder(reader)
    recorder.run(function, arguments, keywords)
    if isinstance(reader, FormReader):
        _check_board(reader, recorder)
    Linker(recorder).link()
    finding, trial = Judge(recorder, probe).verdict()

    root, replay = recorder.root.node, Replay(recorder.root, trial.way, trial.played)
    minimises = isinstance(root, Position) and trial.way.side and trial.way.sign(root) < 0
    maximiser = OTHER[root.turn] if minimises else max_side(root)
    suspect = replay.visits.get(finding.call, replay.trace.root) if finding.call else None
    wrong = None if finding.verdict == "unsure" else suspect
    recorded = replay.stats, replay.trace, root
    return Followed(
        finding.verdict, finding.why, wrong, *recorded, maximiser, suspect, replay.scores
    )


def _check_board(reader: FormReader, recorder: Recorder) -> None:
    """Refuse a form that does not describe what the search was seen to have."""
    root, form = recorder.root.node, reader.form
    if root is None and recorder.trouble:
        raise ValueError(f"Nothing was recorded: {recorder.trouble}.")
    if root is None:
        raise recorder.error or ValueError(f"No call had a board of {form}. {HOW_TO_DESCRIBE}")
    if form.kept_in and not reader.has_found_kept_board and not recorder.trouble:
        raise ValueError(f"No call had a board in kept_in={form.kept_in!r}. {HOW_TO_DESCRIBE}")
    if not isinstance(root, Position):
        raise ValueError(f"No game reaches {root}: both sides have a line.")
    if not root.rules.gravity:
        return
    try:
        refuse_floating(root.rules, root.marks)
    except ValueError as error:
        raise ValueError(f"{error} bottom_up says whether the first row is the lowest.") from None
