"""The verdict on a recorded search.

"Wrong" needs a proof that the student can check: a position, what their code gave, and what is
right. The questions are asked in this order, and the first with a sure answer decides:

    1. Did it finish?
    2. Did it undo its moves?
    3. Is each call's value right?          values.py
    4. Is the first call's answer right?    answers.py
    5. Does a right alpha-beta prune?       pruning.py
"""

from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from ttt.board import Position, Rules
from ttt.checks import TooLargeError, is_number
from ttt.classroom.following.answers import Answer, Ask, Claim
from ttt.classroom.following.calls import Call
from ttt.classroom.following.pruning import missed_cuts
from ttt.classroom.following.readers import FormReader
from ttt.classroom.following.readings import Reading, Truth
from ttt.classroom.following.recorder import Recorder, TooManyCalls
from ttt.classroom.following.values import Values, check_values, guesses_among
from ttt.classroom.following.wording import Wording
from ttt.node import OTHER, Move, max_side, sign_for

Verdict = Literal["right", "wrong", "unsure", "failed"]
MAX_SEARCHED_IN_FULL = 9  # Free cells. With more, a search may rightly stop short and guess.


class Ruling(NamedTuple):
    verdict: Verdict
    why: str
    call: Call | None = None  # The one that is wrong, that failed, or that is suspect.
    form_would_settle: bool = False


class Judge:
    """Afterwards, `values`, `played` and `first_cell` say how the search was read."""

    def __init__(self, recorder: Recorder, truth: Truth, ask: Ask) -> None:
        self.recorder, self.truth, self.ask = recorder, truth, ask
        self.root, self.calls = recorder.root, list(recorder.root.walk())
        side = "X" if isinstance(self.root.node, Position) else max_side(self.root.node)
        self.view = partial(sign_for, side)
        self.words = Wording(recorder.reader, self.calls, truth, side)
        self.values = Values(Reading(0, self.view, 1, None))
        self.played: Move = None
        self.first_cell = 0

    def ruling(self) -> Ruling:
        ruling = self._by_the_rules()
        if ruling.verdict == "wrong" and self.recorder.reader.assumes_rules:
            misere = Judge(self.recorder, lambda node: self.truth(_as_misere(node)), self.ask)
            if misere._by_the_rules().verdict != "wrong":
                return _excused(ruling, "for misère")
        return ruling

    def _by_the_rules(self) -> Ruling:
        if ruling := self._did_it_finish() or self._did_it_undo():
            return ruling
        too_large = Ruling("unsure", "Cannot tell: this game is too large to find the true values.")
        node = self.root.node
        is_large = isinstance(node, Position) and node.plies_left > MAX_SEARCHED_IN_FULL
        if is_large and guesses_among(self.calls):
            return too_large
        try:
            self.values = check_values(self.calls, self.view, self.truth)
            if wrong := self.values.wrong or self._misled_by_its_window():
                return self._wrong(wrong, self.words.wrong_value(wrong, self.values.reading))
            return self._is_its_answer_right()
        except TooLargeError:
            return too_large

    def _did_it_finish(self) -> Ruling | None:
        error = self.recorder.error
        if error is None:
            return None
        if isinstance(error, TooManyCalls):
            return Ruling("unsure", "Cannot tell: the search was too long. Start nearer the end.")
        call = next(call for call in self.calls if call.has_failed)
        return Ruling("failed", self.words.about(call, self.words.failure(call, error)), call)

    def _did_it_undo(self) -> Ruling | None:
        # The first call may play the move that it found.
        changed = [c for c in self.calls if c.left_changed and (c.depth or c.stray is not None)]
        if not changed or all(call.stray is None for call in self.calls):
            return None
        fault = "left the board changed: undo each move, or make it on a copy of every row"
        return self._wrong(changed[0], fault)

    def _misled_by_its_window(self) -> Call | None:
        """A call with α above β promises nothing, so it is wrong only if the root is too."""
        suspect, root = self.values.doubtful, self.root
        is_inverted = suspect and suspect.window and suspect.window[0] > suspect.window[1]
        is_a_value = root.code in self.values.fitting and is_number(root.result)
        if is_inverted and is_a_value and not self.values.reading.fits(root, self.truth):
            return suspect
        return None

    def _is_its_answer_right(self) -> Ruling:
        root, values = self.root, self.values
        has_searched = bool(root.children) or root.node.is_over
        # With no call to confirm it, lists may have been misread, or hide a search that we missed.
        is_hidden = self.recorder.recurs_unseen or root.stray is not None
        if not has_searched and is_hidden and not isinstance(self.recorder.reader, FormReader):
            why = f"{root.name} made no recursive call on a board that follows by a move."
            return Ruling("unsure", f"Cannot tell: {why}", root, form_would_settle=True)
        answer = Answer(self.recorder, values, self.view, self.truth, self.ask)
        claims = answer.claims()
        self.played = claims[0].move if len(claims) == 1 else None
        if claims and not any(claim.is_right for claim in claims):
            return self._wrong_answer(answer, claims[0], has_searched)
        if values.doubtful and not self._may_pass_on_its_move(claims):
            return self._unsure(values.doubtful, values.doubt)
        if not has_searched and not (claims and claims[0].move is not None):
            return self._unsure(root, self._why_no_move(claims))
        if not claims:
            return self._unsure(root, "which is not plainly a value or a move")
        if not all(claim.is_right for claim in claims):
            return self._unsure(root, "which may be a value or a move, and is right as only one")
        if self._may_lose_from_one(answer):
            self.first_cell = 1
            return self._unsure(
                root, "which is right only if cells count from 0, and they seem not to"
            )
        strayed = next((call for call in self.calls if call.stray is not None), None)
        if strayed and not self._may_pass_on_its_move(claims):
            return self._unsure(strayed, f"and {self.words.strayed(strayed)}")
        return self._right(calls_were_checked=has_searched and not (values.doubtful or strayed))

    def _why_no_move(self, claims: list[Claim]) -> str:
        """Of a first call under which no search was seen."""
        if self.root.stray is not None:
            return f"and {self.words.strayed(self.root)}; {self.root.node.turn} is to move"
        if not claims and isinstance(self.recorder.reader, FormReader):
            return "which is no cell as the form counts them; look at first_cell"
        return "and made no recursive call on the node after a move"

    def _may_lose_from_one(self, answer: Answer) -> bool:
        others = [] if self.played is None else answer.namesakes(self.played)
        losing = [
            cell for cell in others if cell in self.root.node.moves and not answer.keeps_value(cell)
        ]
        return bool(losing) and answer.counts_from_one()

    def _may_pass_on_its_move(self, claims: list[Claim]) -> bool:
        """With a form its move can be read for certain, even if its calls cannot."""
        is_a_right_move = len(claims) == 1 and claims[0].is_right and claims[0].move is not None
        return is_a_right_move and isinstance(self.recorder.reader, FormReader)

    def _right(self, calls_were_checked: bool) -> Ruling:
        why = self.words.all_right(self.played, calls_were_checked or self.played is None)
        if calls_were_checked and not self.values.drifts:
            missed = missed_cuts(self.calls, self.values.reading)
            why = f"{why} {self.words.pruning(missed)}" if missed else why
        return Ruling("right", why)

    def _wrong_answer(self, answer: Answer, claim: Claim, has_searched: bool) -> Ruling:
        values = self.values
        if claim.reading:
            return self._wrong(self.root, self.words.wrong_value(self.root, claim.reading))
        right = next(filter(answer.keeps_value, self.root.node.moves))
        fault = self.words.wrong_move(claim.move, right, has_searched and not values.doubtful)
        if values.guesses:
            fault += "; it stops at a depth limit, and guesses there"
        if answer.counts_from_one():
            self.first_cell = 1
            fault += f", and counted from 1 it chose {self.words.cell_from_one(claim.move)}"
        ruling = self._wrong(self.root, fault)
        if any(map(answer.keeps_value, answer.namesakes(claim.move))):
            return _excused(ruling, "if cells count from 1, or the column comes first")
        return ruling

    def _wrong(self, call: Call, fault: str) -> Ruling:
        return Ruling("wrong", self.words.about(call, fault), call)

    def _unsure(self, call: Call, doubt: str) -> Ruling:
        return Ruling("unsure", self.words.doubt(call, doubt), call, not self.values.guesses)


def _excused(ruling: Ruling, excuse: str) -> Ruling:
    why = f"Cannot tell: it may be right {excuse}. If not: {ruling.why}"
    return Ruling("unsure", why, ruling.call, form_would_settle=True)


def _as_misere(board: Any) -> Any:
    return replace(board, rules=Rules(3, misere=True), winner=OTHER.get(board.winner or ""))
