"""The verdict on a recorded search.

"Wrong" needs evidence that the student can check, and "right" needs every call to have been
checked. The questions are asked in this order, and the first with a sure answer decides:

    1. Did it finish, undo its moves, and call only on the nodes after a move?    obstacles.py
    2. Is each call sound, in some way of reading its results?      soundness.py, readings.py
    3. Is its move legal, and one that its calls rank best?         answers.py
    4. What do the true values say of that move?                    truth.py
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial

from ttt.board import Position
from ttt.checks import is_whole
from ttt.classroom.following import obstacles
from ttt.classroom.following.answers import Answer, Probe, gives_moves
from ttt.classroom.following.calls import Call, parts
from ttt.classroom.following.readings import Reading, readings
from ttt.classroom.following.recorder import Recorder
from ttt.classroom.following.soundness import Soundness
from ttt.classroom.following.truth import Truth
from ttt.classroom.following.wording import Finding, Wording
from ttt.node import Move

MAX_FAULTS = 50  # In one reading: enough to compare it with the others.


@dataclass
class Trial:
    """What was found when the results were read in one way."""

    way: Reading
    faults: list[Finding] = field(default_factory=list)
    doubt: Finding | None = None  # The first.
    unchecked: list[Call] = field(default_factory=list)  # Those after too many faults.
    played: Move = None
    remarks: list[str] = field(default_factory=list)

    def note(self, finding: Finding | None) -> None:
        if finding and finding.verdict == "wrong":
            self.faults.append(finding)
        else:
            self.doubt = self.doubt or finding

    @property
    def blames_a_score(self) -> bool:
        return any(fault.call and fault.call.node.is_over for fault in self.faults)

    @property
    def slips(self) -> float:
        """One can explain many faults, of scoring or of choosing. A rare view counts as half."""
        blames_a_choice = any(fault.call and fault.call.children for fault in self.faults)
        slips = 2 if self.blames_a_score and blames_a_choice else 1 if self.faults else 0
        is_for_the_last_mover = self.way.view == (None, -1)
        return slips + 0.5 if is_for_the_last_mover else slips

    def rivals(self, other: "Trial", root: Call) -> bool:
        """Whether it is as likely, in another view, in which the other's first fault is none."""
        if not other.faults or self.slips != other.slips or self.way.view == other.way.view:
            return False
        if self.way.is_belied(root) and not other.blames_a_score:  # Only that can hide a minus.
            return False
        blamed = other.faults[0]
        return blamed.call not in self.unchecked and all(f.deed != blamed.deed for f in self.faults)


class Judge:
    def __init__(self, recorder: Recorder, probe: Probe) -> None:
        self.recorder, self.root = recorder, recorder.root
        self.calls = list(self.root.walk())
        self.horizon = [call for call in self.calls if call.is_at_horizon]
        self.words = Wording(recorder.reader, self.root, recorder.caches.filled_before)
        self.truth = Truth()
        self.gives_moves = cache(partial(gives_moves, self.root.node, probe))

    def verdict(self) -> tuple[Finding, Trial]:
        """With the trial that it rests on."""
        recorder, root, words = self.recorder, self.root, self.words
        if found := obstacles.unfinished(recorder, words):
            return found, Trial(Reading.usual(root.node))
        trial, *rivals = self._trials() or [self._without_a_reading()]
        found = obstacles.mishandled_board(recorder, words)
        found = found or obstacles.unseen_calls(recorder, words, trial.played)
        if not found and trial.faults:
            found = words.in_each([(each.way, each.faults[0]) for each in (trial, *rivals)])

        better = self.truth.better_than(root.node, trial.played)
        if better is not None and not found and not self.horizon:
            return words.wrong(root, words.worse(trial.played, better)), trial
        if found := found or trial.doubt:
            ending = "" if better is None else words.with_best_play(trial.played, better)
            return found.adding(ending), trial
        return self._right(trial), trial

    def _trials(self) -> list[Trial]:
        """That of the likeliest reading, and those as likely that would put the fault elsewhere."""
        root, tried = self.root, []
        for way in readings(root):
            tried.append(trial := self._read_as(way))
            if not trial.faults and not trial.doubt:
                return [trial]
        told: list[Trial] = []
        for trial in sorted(tried, key=lambda t: (t.slips, t.way.is_belied(root), len(t.faults))):
            if all(trial.rivals(other, root) for other in told):
                told.append(trial)
        return sorted(told, key=lambda trial: not trial.blames_a_score)

    def _read_as(self, way: Reading) -> Trial:
        trial = Trial(way)
        check = Soundness(self.root, way, bool(self.horizon), self.truth, self.words)
        for finding in check.findings():
            trial.note(finding)
            if len(trial.faults) == MAX_FAULTS:
                trial.unchecked = self.calls[self.calls.index(finding.call or self.root) :]
                return trial
        trial.note(_caught(self._check_answer, trial, check))
        if check.needless and all(map(_is_plain_alpha_beta, self.calls)):
            trial.remarks.append(self.words.prunes_too_little(len(self.calls), check.needless))
        return trial

    def _without_a_reading(self) -> Trial:
        """Most often there was no search, and only the true value can show a move to be right."""
        root, answer = self.root, Answer(self.recorder, None)
        trial = Trial(Reading.usual(root.node))
        is_like_a_cell = isinstance(root.node, Position) and is_whole(answer.given)
        if root.children:
            trial.note(obstacles.no_number(root, self.words))
        elif root.node.turn == "CHANCE":
            trial.note(self.words.unexplained_stop(root))
        elif answer.is_bare and not is_like_a_cell and answer.move(answer.given) is None:
            trial.note(self.words.doubt(root, "which is no move, and made no recursive call"))
        else:
            trial.note(self._fault_in_move(answer, self._check_true_value))
            trial.played = None if trial.faults or trial.doubt else answer.legal_move()
        return trial

    def _check_true_value(self, move: Move) -> None:
        if (better := self.truth.better_than(self.root.node, move)) is not None:
            raise self.words.wrong(self.root, self.words.worse(move, better))
        if not self.truth.keeps_value(self.root.node, move):
            said = "with no search, and its true value is out of reach. Start nearer the end"
            raise self.words.doubt(self.root, said)

    def _check_answer(self, trial: Trial, check: Soundness) -> None:
        root, answer = self.root, Answer(self.recorder, check.way)
        if root.node.turn == "CHANCE":  # Nobody chooses here, so there is only a value to check.
            if check.way.score(root) is None:
                raise obstacles.no_number(root, self.words)
            check.check_value(root)
            return
        fault = self._fault_in_move(answer, check.check_move)
        if answer.is_bare and not self._is_a_move(answer, check, fits_as_a_move=not fault):
            if answer.recurs:
                check.check_value(root)
            if isinstance(root.node, Position) and self._is_wrapped():
                trial.remarks.append(self.words.value_for_a_move(answer.given))
            return
        trial.played = answer.legal_move() if answer.is_plain() or not fault else None
        # The recursion's own call on the root, whose value a wrapper may have thrown away.
        for inner in (root.same_node or {}).values():
            recurs = any(call.code is inner.code for call in self.calls[:-1])
            is_a_value = len(parts(inner.result)) > 1 or not self._is_set_apart()
            if recurs and is_a_value and check.way.score(inner) is not None:
                in_its_place = replace(root, code=inner.code, result=inner.result)
                trial.note(_caught(check.check_value, in_its_place))
        trial.note(fault)

    def _is_a_move(self, answer: Answer, check: Soundness, fits_as_a_move: bool) -> bool:
        """Of a bare result. 0 may be a draw or the first cell, and then later positions decide."""
        root, given = self.root, answer.given
        if given is None:
            if self.gives_moves():
                return True
            raise self.words.doubt(root, "so its move was not seen. Have it return the move")
        if not self._is_wrapped() and not self._is_set_apart():
            return False  # It is a call like the others.
        if answer.recurs:
            fits_as_a_value = not _caught(check.check_value, root)
        elif not (fits_as_a_value := answer.is_the_value(given)):
            return True
        if answer.move(given) is None and given not in (0, -1):  # Those may stand for no move.
            return False

        gives_moves = None if check.way.drifts or check.way.centre else self.gives_moves()
        if gives_moves is not None:
            return gives_moves
        if fits_as_a_value == fits_as_a_move or (fits_as_a_value and answer.recurs):
            return not answer.recurs
        raise self.words.value_or_move(fits_as_a_value)

    def _is_wrapped(self) -> bool:
        """Whether the function that was followed is another than the one that recurs."""
        *_, outermost = self.root.same_node or [self.root.code]
        return outermost not in self.recorder.recursive

    def _is_set_apart(self) -> bool:
        """Whether the root has an argument that no other call has, such as top=True or depth=0."""
        *below, root = self.calls
        flags = {flag for call in below for flag in call.flags}
        return not flags.issuperset(root.flags) or all(c.depths != root.depths for c in below)

    def _fault_in_move(self, answer: Answer, check: Callable[[Move], None]) -> Finding | None:
        """Where the move is not plain, all that may be it has to be right."""
        for written in answer.candidates():
            move = answer.move(written)
            if move is not None and move in self.root.node.moves:
                fault = _caught(check, move)
            else:
                fault = self.words.illegal(written, move)
                if answer.is_bare and written != -1 and self._is_the_value(answer):
                    fault = fault.adding(self.words.value_for_a_move(written))
            if fault and not answer.is_plain():
                return self.words.move_not_plain()
            if fault:
                is_a_sequence = all(
                    isinstance(each, tuple | list) for each in (answer.given, written)
                )
                is_a_pair = is_a_sequence and move is not None
                return fault.adding("A pair is read as (row, column)." if is_a_pair else "")
        return None

    def _is_the_value(self, answer: Answer) -> bool:
        if answer.way:
            return answer.is_the_value(answer.given)
        return bool(answer.given == self.truth.value(self.root.node))

    def _right(self, trial: Trial) -> Finding:
        root, form, move = self.root, self.recorder.reader.form, trial.played
        if root.children:
            said = [f"Every call was right ({len(self.calls):,} in all)."]
            said += [] if move is None else [f"It {self.words.chose(move)}."]
        else:
            said = [f"It {self.words.chose(move)}, which is right. No search was seen."]
        if form and not form.own_side and root.node.turn == "O" and root.node.ply % 2 == 0:
            said.append("It moved for O on equal marks, which is right only if O began.")
        if self.horizon:
            last = {child.move: trial.way.value(child, root) for child in root.children}
            move = max(last, key=last.__getitem__) if move is None else move
            better = self.truth.better_than(root.node, move)
            said.append(self.words.stops(self.horizon))
            if better is not None:
                said.append(self.words.hidden(move, better, trial.way))
        return Finding("right", " ".join(said + trial.remarks))


def _caught(check: Callable[..., object], *arguments: object) -> Finding | None:
    try:
        check(*arguments)
    except Finding as finding:
        return finding
    return None


def _is_plain_alpha_beta(call: Call) -> bool:
    """It gives each call a window, and tries no move twice as a scout search does."""
    moves = {child.move for child in call.children if child.window}
    return len(moves) == len(call.children)
