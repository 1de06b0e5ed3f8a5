"""What the students were asked for: a player, the CS50 project, or one of the labs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ttt.board import Position
from ttt.checks import quote, read_mark
from ttt.classroom.fixed_search import EVALUATE
from ttt.classroom.forms import Form
from ttt.classroom.grading import key, marks
from ttt.classroom.grading.cs50 import check_module
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.heuristic_lab import HEURISTIC_WEIGHTS, blank_record, check_heuristic
from ttt.classroom.grading.heuristic_scale import HeuristicLab, heuristic_lab_for
from ttt.classroom.grading.key import Key, key_for
from ttt.classroom.grading.moves import check_player, credit_for_moves
from ttt.classroom.grading.report import Report
from ttt.classroom.grading.search_case import Case
from ttt.classroom.grading.search_cases import cases_for
from ttt.classroom.grading.search_lab import check_lab
from ttt.classroom.running.errors import printable
from ttt.classroom.running.modules import player_of
from ttt.node import Node, name_of_game
from ttt.starts import boards_only

LABS = ("search", "heuristic")
WEIGHTS = {
    "player": marks.PLAYER_WEIGHTS,
    "cs50": marks.CS50_WEIGHTS,
    "search": marks.SEARCH_WEIGHTS,
    "heuristic": HEURISTIC_WEIGHTS,
}


@dataclass(frozen=True)
class Assignment:
    """With its answers worked out, once for a whole class. Make one with `set_assignment`."""

    kind: str  # A key of WEIGHTS.
    start: Node
    blank: Report
    answers: Key | None = None
    cases: list[Case] | None = None
    player: str | None = None
    form: Form | None = None
    heuristic_lab: HeuristicLab | None = None

    @property
    def functions(self) -> list[str]:
        return functions_asked(self.kind, self.player)

    def examiner(self, name: str, tally: Any = None) -> Examiner:
        return Examiner(replace(self.blank, name=printable(name)), tally)

    def examine(self, examiner: Examiner, module: object) -> None:
        if self.heuristic_lab:
            check_heuristic(examiner, self.heuristic_lab, getattr(module, EVALUATE, None))
            return
        if self.cases:
            check_lab(examiner, self.cases, module)
            return
        assert self.answers
        if self.kind == "cs50":
            check_module(examiner, self.answers, module)
            return
        try:
            player = player_of(module, self.player, self.form)
        except ValueError as error:
            [name] = self.functions
            is_there = callable(getattr(module, name, None))
            with examiner.asking("file", key.START):
                said = (
                    f"cannot be graded: {error}" if is_there else f"has no function called {name}."
                )
                raise Fault("missing", said) from None
        else:
            check_player(examiner, self.answers, player)

    def cut_short(self, report: Report) -> Report:
        """With credit for the moves that were right before the work was stopped."""
        chief = list(report.weights)[-1]
        if self.answers is None or chief in report.credit:
            return report
        credit = {**report.credit, chief: credit_for_moves(report.right, self.answers)}
        return replace(report, credit=credit)


def kind_of(player: object, form: Form | None, start: Node, lab: str | None) -> str:
    """`player` is a function, or its name; None if a whole module is to be graded."""
    if lab is None:
        return "cs50" if player is None and form is None and start == key.START else "player"
    if lab not in LABS:
        raise ValueError(f'{quote(lab)} is not a lab. Use "search" or "heuristic".')
    if player is not None or form is not None:
        raise ValueError(
            f"The {lab} lab grades a file or module with {' and '.join(WEIGHTS[lab])}, on nodes. "
            "Leave out the player and the form."
        )
    return lab


def functions_asked(kind: str, player: str | None) -> list[str]:
    """The chief one is last."""
    if kind == "player":
        return [player or "minimax"]
    return list(WEIGHTS[kind])


def start_for(rules: Any, form: Form | None) -> Node:
    """The game that is named, or else the form's."""
    from ttt.analysis.arguments import start_of  # Late, as in `key`.

    if form is None:
        node: Node = start_of(rules)
        return node
    if not isinstance(form, Form):
        raise ValueError(f'form must be a Form, as in ttt.Form([" "] * 9), not {quote(form)}.')
    start: Position = boards_only(start_of(form.own_rules() if rules is None else rules), "A Form")
    form.places(start.rules)  # If it does not fit, say so now.
    return start


def set_assignment(
    kind: str,
    start: Node,
    *,
    player: str | None = None,
    form: Form | None = None,
    side: str | None = None,
    weights: Mapping[str, float] | None = None,
) -> Assignment:
    side = None if side is None else read_mark(side, "side")
    blank = Report(side=side, weights=marks.with_changes(WEIGHTS[kind], weights))
    if side and kind in LABS:
        raise ValueError(f"A {kind} plays both sides. Leave out the side.")
    if kind == "heuristic":
        lab = heuristic_lab_for(start)
        blank = replace(blank, total=len(lab.telling), match=blank_record(lab))
        return Assignment(kind, start, blank, heuristic_lab=lab)
    if kind == "search":
        cases = cases_for(start)
        scope = f"searches of {name_of_game(start)}"
        blank = replace(blank, goal="value and move", total=2 * len(cases), scope=scope)
        return Assignment(kind, start, blank, cases=cases)
    answers = key_for(start, side)
    blank = replace(blank, total=len(answers.answers), scope=f"positions {answers.about}".strip())
    return Assignment(kind, start, blank, answers, player=player, form=form)
