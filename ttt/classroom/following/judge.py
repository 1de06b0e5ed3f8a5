"""The verdict on a recorded search.

"Wrong" needs evidence that the student can check, and "right" needs every call to have been
checked. The questions are asked in this order, and the first with a sure answer decides:

    1. Did it finish, undo its moves, and call only on the nodes after a move?
    2. Is each call sound, in some way of reading its results?      soundness.py, readings.py
    3. Is its move legal, and one that its calls rank best?         answers.py
    4. What do the true values say of that move?                    truth.py
    5. Does a sound alpha-beta prune?                               pruning.py
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import Any

from ttt.board import Position
from ttt.checks import is_number, is_whole
from ttt.classroom.following.answers import Answer, Choice, Probe, gives_moves
from ttt.classroom.following.calls import Call, parts
from ttt.classroom.following.linking import Linker
from ttt.classroom.following.pruning import about_pruning
from ttt.classroom.following.readings import Reading, readings
from ttt.classroom.following.recorder import Recorder
from ttt.classroom.following.soundness import Soundness, horizon_of
from ttt.classroom.following.truth import Truth
from ttt.classroom.following.wording import Finding, Wording
from ttt.classroom.form_players import marked_cell
from ttt.classroom.parameters import MOVE
from ttt.node import Move

SAY_WHICH = "Say where it is with a Form's move_at, or return it alone, or try another start"


class Judge:
    """Afterwards, `way` and `played` say how the search was read."""

    def __init__(self, recorder: Recorder, probe: Probe) -> None:
        linker = Linker(recorder)
        linker.link()
        self.recorder, self.root, self.recursive = recorder, recorder.root, linker.recursive
        self.calls, self.horizon = list(self.root.walk()), horizon_of(self.root)
        self.words = Wording(recorder.reader, self.root, recorder.caches.filled_before)
        self.truth = Truth()
        self.gives_moves = cache(partial(gives_moves, self.root.node, probe))
        self.way: Reading | None = None
        self.played: Move = None

    def finding(self) -> Finding:
        if self.recorder.trouble:
            return Finding("unsure", f"Cannot tell: {self.recorder.trouble}.")
        if error := self.recorder.error:
            return self.words.failure(next(call for call in self.calls if call.has_failed), error)
        ways = readings(self.root, self._has_best_move) if self.root.children else []
        self.way = next(iter(ways), None)
        found = self._left_changed() or self._cannot_be_followed()
        if not found and not self.root.children:
            return _caught(self._without_a_search) or self._right_move_alone()
        found = found or self._in_the_kindest(ways)
        return found if found.verdict == "right" else self._with_its_move(found)

    def _answer(self, way: Reading | None = None) -> Answer:
        return Answer(self.recorder, way, self.root.code in self.recursive)

    # Whether there is a tree to check.

    def _left_changed(self) -> Finding | None:
        """A call may spoil a copy that nobody uses again, and the first may play its move."""
        has_strays = any(call.stray is not None for call in self.calls)
        for call in self.calls:
            is_changed = call.left_as is not None and _marks(call.left_as) != _marks(call.node)
            may_play = call is self.root and call.stray is None
            if call.foreign_marks and (call.children or call.depth):
                return self.words.left_foreign_mark(call)
            if is_changed and has_strays and not may_play:
                return self.words.left_changed(call)
        before, after = self.root.node, self.root.left_as
        if isinstance(after, Position) and marked_cell(before, after.marks) is not None:
            is_illegal = self.root.result is None and self._answer().marked is None
            return self.words.marked_illegally() if is_illegal else None
        return None

    def _cannot_be_followed(self) -> Finding | None:
        recorder, root, words = self.recorder, self.root, self.words
        strays = [words.strayed(call) for call in self.calls if call.stray is not None]
        if strays:
            return strays[0]
        if root.node.is_over:
            return words.doubt(root, "and the game is already over. Start earlier")
        unread = [call for code, call in recorder.unread.items() if code in self._searching()]
        unread = [call for call in unread if call.parent and call.stops_short]
        if unread or (recorder.recurs_unseen and not root.children):
            said = "and went on to boards that could not be read. A Form has to describe those"
            return words.doubt([*unread, root][0], said)
        for call in self.calls:
            if any(_are_for_different_moves(*pair) for pair in pairwise(call.children)):
                said = "and its calls seem to get the board before their move. Make the move first"
                return words.doubt(call, said)
        guesses = [call for call in self.horizon if not call.is_spent]
        has_recurred = any(child.children for child in root.children)
        could_recur = recorder.caches.can_recur & {child.code for child in root.children}
        if not root.children and recorder.caches.can_recur:
            return words.unexplained_stop(root)
        if guesses and (words.filled_dict or (could_recur and not has_recurred)):
            return words.unexplained_stop(next(call for call in self.calls if call in guesses))
        if root.children and not self.way:
            blank = [call for call in self.calls if not any(map(is_number, parts(call.result)))]
            return words.doubt([*blank, root][0], "and not every call gives a number to check")
        return None

    def _searching(self) -> set[Any]:
        return self.recursive & {call.code for call in self.calls}

    # A search.

    def _has_best_move(self, way: Reading) -> bool:
        """False if it surely gave a move, and one that its calls do not rank best."""
        answer = self._answer(way)
        if answer.is_bare and not answer.sure_choice():
            return True
        moves = {choice.move for choice in answer.choices()}
        is_tried = any(child.move in moves for child in self.root.children)
        return not is_tried or not moves.isdisjoint(answer.ranked_best())

    def _in_the_kindest(self, ways: list[Reading]) -> Finding:
        """It is wrong only if it is right in no way of reading it; the likeliest says why."""
        likeliest = self._read_as(ways[0])
        if likeliest.verdict == "right":
            return likeliest
        for way in ways[1:]:
            if (found := self._read_as(way)).verdict == "right":
                return found
        self.way, self.played = ways[0], None
        return likeliest

    def _read_as(self, way: Reading) -> Finding:
        self.way, self.played = way, None
        check = Soundness(self.root, self.horizon, way, self.truth, self.words)
        try:
            check.check_calls()
            remark = self._check_answer(check)
            hidden = self._check_against_the_truth(check)
        except Finding as finding:
            return finding if finding.verdict == "wrong" else check.doubt or finding
        if check.doubt:
            return check.doubt
        found = Finding("right", f"Every call was right ({len(self.calls):,} in all).")
        stops = self.words.stops(self.horizon) if self.horizon else ""
        return found.adding(remark, self._who_began(), stops, hidden, about_pruning(self.root, way))

    def _check_answer(self, check: Soundness) -> str:
        """It returns a sentence on how the answer was taken."""
        root, way = self.root, check.way
        answer = self._answer(way)
        if answer.is_bare and not self._is_a_move(answer, check):
            if answer.recurs:
                check.check_value(root)
            *_, outermost = root.same_node or [root.code]
            may_be_a_player = isinstance(root.node, Position) and outermost not in self.recursive
            return self.words.value_for_a_move(answer.given) if may_be_a_player else ""
        # The recursion's own call on the root, whose value a wrapper may have thrown away.
        for inner in (root.same_node or {}).values():
            is_plain = len(parts(inner.result)) > 1 or not self._is_set_apart()
            if inner.code in self._searching() and way.score(inner) is not None and is_plain:
                check.check_value(replace(root, code=inner.code, result=inner.result))
        self._check_choices(answer, check.check_move)
        return f"It {self.words.chose(self.played)}."

    def _is_a_move(self, answer: Answer, check: Soundness) -> bool:
        """Of a bare number: 0 may be a draw, or the first cell."""
        root, given, way = self.root, answer.given, check.way
        if given is None:
            if self.gives_moves():
                return True
            raise self.words.doubt(root, "so its move was not seen. Have it return the move")
        if answer.recurs and not self._is_set_apart():
            return False
        is_a_value = answer.is_the_value(given)
        if answer.recurs:
            is_a_value = not _caught(partial(check.check_value, root))
        [choice] = answer.choices()
        is_a_best_move = not self._fault(choice, answer, check.check_move)
        if not answer.recurs and (is_a_best_move or not is_a_value):
            return True
        is_like_a_move = choice.move is not None or (is_whole(given) and given == -1)
        if is_like_a_move and not (is_a_value and is_a_best_move):
            gives_moves = None if way.drifts or way.centre else self.gives_moves()
            if gives_moves:
                return True
            if gives_moves is None and (is_a_best_move or not answer.recurs):
                right, wrong = ("value", "move") if is_a_value else ("move", "value")
                said = f"which is right as a {right} and wrong as a {wrong}. Try another start"
                raise self.words.doubt(root, said)
        if not answer.recurs and MOVE.fullmatch(root.name):
            said = "which is the position's value. If it is a player, it has to return a cell"
            raise self.words.doubt(root, said)
        return False

    def _is_set_apart(self) -> bool:
        """By an argument that no other call has, such as top=True or depth=0."""
        *below, root = self.calls
        flags = {flag for call in below for flag in call.flags}
        return not flags.issuperset(root.flags) or all(c.depths != root.depths for c in below)

    def _check_choices(self, answer: Answer, check_move: Callable[[Move], None]) -> None:
        choices = answer.choices()
        for choice in choices or [Choice(answer.given, None, True)]:
            fault = self._fault(choice, answer, check_move)
            if not fault:
                continue
            if not choice.is_sure:
                fault = self.words.doubt(self.root, f"in which the move is not plain. {SAY_WHICH}")
            is_a_pair = choice.move is not None and isinstance(choice.written, tuple | list)
            is_read = is_a_pair and answer.marked is None and isinstance(self.root.node, Position)
            raise fault.adding("A pair is read as (row, column)." if is_read else "")
        self.played = choices[0].move

    def _fault(
        self, choice: Choice, answer: Answer, check_move: Callable[[Move], None]
    ) -> Finding | None:
        written, move, _ = choice
        if move is not None and move in self.root.node.moves:
            return _caught(partial(check_move, move))
        is_the_value = answer.is_the_value(written)
        if not answer.way and is_number(written):
            is_the_value = written == self.truth.value(self.root.node)
        return self.words.illegal(written, move, answer.is_bare and is_the_value and written != -1)

    def _check_against_the_truth(self, check: Soundness) -> str:
        """It returns a sentence on what the horizon hid."""
        node, move = self.root.node, self.played
        if move is None and self.horizon:
            move = max(check.options, key=lambda each: check.options[each].low)
        if move is None or self.truth.keeps_value(node, move) is not False:
            return ""
        if not self.horizon:
            raise self.words.wrong(self.root, self._worse(move))
        return self.words.hidden(move, self.truth.right_move(node))

    # A move alone.

    def _without_a_search(self) -> None:
        answer = self._answer()
        is_like_a_cell = isinstance(self.root.node, Position) and is_whole(answer.given)
        if answer.is_bare and not is_like_a_cell and answer.choices()[0].move is None:
            raise self.words.doubt(self.root, "which is no move, and made no recursive call")
        self._check_choices(answer, self._check_true_value)

    def _check_true_value(self, move: Move) -> None:
        keeps_value = self.truth.keeps_value(self.root.node, move)
        if keeps_value is None:
            said = "with no search, and its true value is out of reach. Start nearer the end"
            raise self.words.doubt(self.root, said)
        if not keeps_value:
            raise self.words.wrong(self.root, self._worse(move))

    def _right_move_alone(self) -> Finding:
        said = f"It {self.words.chose(self.played)}, which is right. No search was seen."
        return Finding("right", said).adding(self._who_began())

    def _with_its_move(self, found: Finding) -> Finding:
        """Whatever was found in its calls, say what is known of the move that it chose."""
        root = self.root
        if root.node.is_over or (found.call is root and found.verdict == "wrong"):
            return found
        choice = self._answer(self.way).sure_choice()
        if not choice or root.stray is not None:
            return found
        written, move, _ = choice
        if move is None or move not in root.node.moves:
            illegal = self.words.illegal(written, move, False)
            return illegal if found.verdict == "unsure" and self.way else found
        if self.truth.keeps_value(root.node, move) is False:
            return found.adding(f"In the end it {self._worse(move)}.")
        return found

    def _worse(self, move: Move) -> str:
        return self.words.worse(move, self.truth.right_move(self.root.node))

    def _who_began(self) -> str:
        form, node = self.recorder.reader.form, self.root.node
        if form and not form.own_side and node.turn == "O" and node.ply % 2 == 0:
            return "It moved for O on equal marks, which is right only if O began."
        return ""


def _caught(check: Callable[[], object]) -> Finding | None:
    try:
        check()
    except Finding as finding:
        return finding
    return None


def _marks(node: Any) -> Any:
    """A student's board does not say whose turn it is."""
    return (node.x_bits, node.o_bits) if isinstance(node, Position) else node


def _are_for_different_moves(call: Call, following: Call) -> bool:
    """Two calls in a row on one node, which differ in an argument such as a cell."""
    is_alike = (call.move, call.depths) == (following.move, following.depths)
    return is_alike and repr(call.unknowns) != repr(following.unknowns)
