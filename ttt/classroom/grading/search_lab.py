"""The search lab: a depth-limited `minimax` and `alpha_beta`, on any game."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from math import isclose

from ttt.checks import is_number, quote
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.marks import SEARCH_WEIGHTS, SLIP
from ttt.classroom.grading.search_case import Answer, Case, SearchFunction
from ttt.classroom.grading.search_cases import SEED, features_of
from ttt.classroom.grading.search_faults import FAULTS, SHORTFALLS
from ttt.classroom.grading.search_model import ORDERS, Search, WithTable
from ttt.classroom.grading.search_pruning import never_prunes, prunes_too_little
from ttt.classroom.grading.watched import Sightings
from ttt.node import move_name

MOST_IF_WRONG = 0.5  # Of its weight, for a function that is wrong in any case.
CREDIT_FOR_PRUNING = {"no pruning": 0.25, "too little pruning": 0.6}


@dataclass
class Run:
    seen: Sightings
    answer: Answer

    @property
    def case(self) -> Case:
        return self.seen.case

    @property
    def is_right(self) -> bool:
        return self.case.accepts(self.answer)


def check_lab(examiner: Examiner, cases: list[Case], module: object) -> None:
    for name in SEARCH_WEIGHTS:
        function = getattr(module, name, None)
        if callable(function):
            examiner.finish(name, _check_function(examiner, cases, name, function))
        else:
            with examiner.asking(name, cases[0].root.node):
                raise Fault("missing", "is not defined.")


def coverage(cases: list[Case]) -> str:
    """For the teacher: which known faults lose points, found by running each on the cases."""
    features = set().union(*map(features_of, {case.tree: case for case in cases}.values()))
    hidden = defaultdict(list)
    for fault in FAULTS:
        if fault.needs and fault.needs not in features:
            hidden[f"as no case has a {fault.needs.value}"].append(fault)
        elif all(_run(fault(), case).is_right for case in cases):
            hidden["by any case that we tried"].append(fault)
    for fault in SHORTFALLS:
        searches = [_ask(fault(), case).seen for case in cases]
        if not (never_prunes(searches) or prunes_too_little(searches)):
            hidden["by any case that we tried"].append(fault)
    known = len(FAULTS) + len(SHORTFALLS)
    exposed = known - sum(map(len, hidden.values()))
    lines = [f"The {len(cases)} cases expose {exposed} of the {known} known faults of a search."]
    for why, faults in hidden.items():
        lines.append(f"  Not exposed, {why}: {'; '.join(str(each.__doc__) for each in faults)}.")
    return "\n".join(lines)


def _check_function(
    examiner: Examiner, cases: list[Case], name: str, function: SearchFunction
) -> float:
    """Its credit."""
    runs = []
    for case in cases:
        failures, asked = len(examiner.failures), case
        with examiner.asking(name, case.root.node):
            runs.append(run := _run(function, case))
            asked = run.case
            _judge(asked, *run.answer)
            examiner.count_right()
        if len(examiner.failures) > failures:
            _note_case(examiner, asked)
    right = sum(run.is_right for run in runs)
    if right < len(runs):
        examiner.causes += _causes(name, function, runs)
    credit = 1 if right == len(cases) else MOST_IF_WRONG * right / len(cases)
    searches = [run.seen for run in runs]
    # Where the values are wrong, so are the windows, and no cut can be said to be due.
    has_right_values = all(run.case.accepts_value(run.answer[0]) for run in runs)
    if name == "minimax":
        return credit * _check_whole(examiner, searches) if has_right_values else credit
    shortfall = never_prunes(searches)
    if has_right_values and not shortfall:
        shortfall = prunes_too_little(searches)
    if shortfall:
        examiner.causes.append(shortfall.cause)
        _fail(examiner, shortfall.case, Fault(shortfall.cause, shortfall.message))
        credit *= CREDIT_FOR_PRUNING[shortfall.cause]
    return credit


def _run(function: SearchFunction, case: Case, hides_transpositions: bool = False) -> Run:
    """An answer that is right only by luck is followed up, with guesses that take the luck away.

    That exposes a cut that is unsound, in whatever order the search tries its moves.
    """
    run = _ask(function, case, hides_transpositions)
    if run.is_right and (other := case.overturning(run.answer, run.seen.asked)):
        return _ask(function, other, hides_transpositions)
    return run


def _ask(function: SearchFunction, case: Case, hides_transpositions: bool = False) -> Run:
    seen = Sightings(case, hides_transpositions)
    with _seeded(SEED + len(case.hundredths)):
        answer = function(*seen.arguments)
    if not isinstance(answer, tuple | list) or len(answer) != 2 or not is_number(answer[0]):
        raise Fault("wrong answer", f"{case} returned {quote(answer)}, not (value, move).")
    return Run(seen, (float(answer[0]), answer[1]))


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """So that a search that shuffles its moves gets the same mark each time."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


def _judge(case: Case, value: float, move: object) -> None:
    true, best, worth, node = case.value, case.best_moves, case.move_values, case.root.node
    by = f", by {move_name(node, best[0])}" if best else ""
    if not case.accepts_value(value):
        raise Fault(
            "wrong value", f"{case} gave the value {_plain(value)}; it is {_plain(true)}{by}."
        )
    if not best and move is not None:
        raise Fault("wrong answer", f"{case} gave the move {quote(move)}; it should give None.")
    if best and move not in best:
        chosen = f"{quote(move)}, which is no move here"
        if move in list(worth):
            chosen = f"{move_name(node, move)}, which is worth {_plain(worth[move])}"
        raise Fault("wrong choice", f"{case} chose {chosen}; the value is {_plain(true)}{by}.")


def _plain(value: float) -> str:
    return f"{float(value) + 0:g}"  # Adding 0 turns -0 into 0.


def _check_whole(examiner: Examiner, searches: Sequence[Sightings]) -> float:
    """Minimax scores every position at the full depth, though a cache may spare repeats."""
    for seen in searches:
        due = {spot.number for spot in seen.case.horizon}
        if not due <= seen.asked:
            said = f"scored {len(due & seen.asked):,} leaves; minimax scores all {len(due):,}."
            _fail(examiner, seen.case, Fault("skipped nodes", f"{seen.case} {said}", is_slip=True))
            return 1 - SLIP
    return 1


def _fail(examiner: Examiner, case: Case, fault: Fault) -> None:
    examiner.position = case.root.node
    examiner.fail(fault)
    _note_case(examiner, case)


def _note_case(examiner: Examiner, case: Case) -> None:
    """So that the student can repeat the search that has just failed."""
    examiner.failures[-1] = replace(examiner.failures[-1], search=Sightings(case))


# A cause is named only where an experiment shows that it accounts for the wrong answers.


def _causes(name: str, function: SearchFunction, runs: list[Run]) -> list[str]:
    runs = sorted(runs, key=lambda run: run.is_right)  # The wrong ones rule out a cause soonest.
    # At the root, many a search treats a depth of 0 or 1 apart.
    telling = [run for run in runs if run.case.depth > 1 and not run.case.root.is_over]
    if any(not run.is_right for run in telling):
        for suspect in _suspects(prunes=name != "minimax"):
            if all(_answers_alike(suspect, run) for run in telling):
                return [suspect.cause]
    with suppress(Exception, SystemExit):
        if all(_run(function, run.case, hides_transpositions=True).is_right for run in runs):
            return [WithTable.cause]
    return []


def _suspects(prunes: bool) -> Iterator[Search]:
    """Each known fault, in each style that a search may have."""
    for fault in filter(lambda fault: fault.cause, FAULTS):
        for order in ORDERS:
            yield fault(order, prunes=False)
            for cuts_on_ties in (True, False) if prunes else ():
                yield fault(order, cuts_on_ties=cuts_on_ties)
                yield fault(order, cuts_on_ties=cuts_on_ties, fails_hard=True)


def _answers_alike(suspect: Search, run: Run) -> bool:
    (value, move), (own_value, own_move) = suspect(*run.case.arguments), run.answer
    if run.is_right:
        return run.case.accepts((value, move))
    is_move_at_fault = run.case.accepts_value(own_value)
    return isclose(value, own_value, abs_tol=1e-9) and (not is_move_at_fault or move == own_move)
