"""What keeps a recorded run from being a tree of calls that can be checked."""

from itertools import pairwise
from typing import Any

from ttt.board import Position
from ttt.checks import is_number
from ttt.classroom.following.calls import Call, parts
from ttt.classroom.following.recorder import Recorder
from ttt.classroom.following.wording import Finding, Wording
from ttt.classroom.form_players import marked_cell
from ttt.node import Move


def unfinished(recorder: Recorder, words: Wording) -> Finding | None:
    root = recorder.root
    if recorder.trouble:
        return Finding("unsure", f"Cannot tell: {recorder.trouble}.")
    if recorder.error:
        return words.failure(next(call for call in root.walk() if call.has_failed), recorder.error)
    if root.node.is_over:
        over = words.doubt(root, "and the game is already over. Start earlier")
        return over if root.stray is None else words.strayed(root)
    return None


def mishandled_board(recorder: Recorder, words: Wording) -> Finding | None:
    """A call may spoil a copy that nobody uses again, and the first may play its move."""
    root = recorder.root
    strays = [call for call in root.walk() if call.stray is not None]
    for call in root.walk():
        is_changed = call.left_as is not None and _marks(call.left_as) != _marks(call.node)
        may_play = call is root and call.stray is None
        if call.foreign_marks and (call.children or call.depth):
            return words.left_foreign_mark(call)
        if is_changed and strays and not may_play:
            return words.left_changed(call)
    left = root.left_as
    has_marked = isinstance(left, Position) and marked_cell(root.node, left.marks) is not None
    if has_marked and root.result is None and recorder.reader.move_to(left, root.node) is None:
        return words.marked_illegally()
    return words.strayed(strays[0]) if strays else None


def unseen_calls(recorder: Recorder, words: Wording, played: Move) -> Finding | None:
    root, calls = recorder.root, list(recorder.root.walk())
    searching = recorder.recursive & {call.code for call in calls}
    unread = [call for code, call in recorder.unread.items() if code in searching]
    unread = [call for call in unread if call.parent and call.stops_short]
    if unread or (recorder.recurs_unseen and not root.children):
        said = "and went on to boards that could not be read. A Form has to describe those"
        return words.doubt([*unread, root][0], said)
    for call in calls:
        if any(_are_for_different_moves(*pair) for pair in pairwise(call.children)):
            said = "and its calls seem to get the board before their move. Make the move first"
            return words.doubt(call, said)

    # A dict may have answered, unless the game's end or a depth that has run out explains the stop.
    ends_the_game = played is not None and root.node.after(played).is_over
    if not root.children and recorder.caches.can_recur and not ends_the_game:
        return words.unexplained_stop(root)
    stops = [call for call in calls if call.is_at_horizon and not call.is_spent]
    has_recurred = any(child.children for child in root.children)
    could_recur = recorder.caches.can_recur & {child.code for child in root.children}
    if stops and (words.filled_dict or (could_recur and not has_recurred)):
        return words.unexplained_stop(stops[0])
    return None


def no_number(root: Call, words: Wording) -> Finding:
    blank = (call for call in root.walk() if not any(map(is_number, parts(call.result))))
    said = "which is no number. To be checked, every call has to return a score, and not raise"
    return words.doubt(next(blank, root), said)


def _marks(node: Any) -> Any:
    """A student's board does not say whose turn it is."""
    return (node.x_bits, node.o_bits) if isinstance(node, Position) else node


def _are_for_different_moves(call: Call, following: Call) -> bool:
    """Two calls in a row on one node, which differ in an argument such as a cell."""
    is_alike = (call.move, call.depths) == (following.move, following.depths)
    return is_alike and repr(call.unknowns) != repr(following.unknowns)
