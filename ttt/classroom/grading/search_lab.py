"""The search lab: a depth-limited `minimax` and `alpha_beta`, on any game."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from math import isclose
from typing import Any

from ttt.checks import is_number, quote
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.marks import SEARCH_WEIGHTS, SLIP
from ttt.classroom.grading.search_cases import Case, Path, Slips
from ttt.classroom.grading.watched import Sightings, Watched
from ttt.node import Move, move_name

CREDIT_FOR_PRUNING = {"no pruning": 0.25, "too little pruning": 0.6}

# Each mistaken search, which names the cause if it gives all of the student's values.
MISTAKES = {
    "a depth off by one": [Slips(extra_depth=1), Slips(extra_depth=-1)],
    "the heuristic asked of a finished game": [
        Slips(guesses_at_end="at the horizon"),
        Slips(guesses_at_end="always"),
    ],
    "wrong sign": [
        Slips(negates=False),
        Slips(negates_result=True),
        Slips(picks=min),
        Slips(negates_guess=True),
        Slips(negates_utility=True),
        Slips(negates_guess=True, negates_utility=True),
        Slips(keeps_roots_view=True),
    ],
}


@dataclass
class Run:
    case: Case
    seen: Sightings
    value: float
    move: Move
    is_right: bool = False


def check_lab(examiner: Examiner, cases: list[Case], module: object) -> None:
    for name in SEARCH_WEIGHTS:
        function = getattr(module, name, None)
        if callable(function):
            examiner.finish(name, _check_function(examiner, cases, name, function))
        else:
            with examiner.asking(name, cases[0].root):
                raise Fault("missing", "is not defined.")


def _check_function(
    examiner: Examiner, cases: list[Case], name: str, function: Callable[..., Any]
) -> float:
    """Its credit."""
    runs = []
    for case in cases:
        with examiner.asking(name, case.root):
            seen = Sightings(case)
            value, move = _as_pair(
                function(Watched(case.root, (), seen), case.depth, seen.guess), case
            )
            runs.append(Run(case, seen, value, move))
            _judge(case, value, move)
            runs[-1].is_right = True
            examiner.count_right()
    right = [run for run in runs if run.is_right]
    credit = len(right) / len(cases)
    if len(right) < len(cases):
        examiner.causes += _causes(name, runs)
    if not all(isclose(run.value, run.case.value()) for run in runs):
        return credit  # Where the values are wrong, the nodes expanded say nothing more.
    if name == "minimax":
        return credit * _check_whole(examiner, right)
    return credit * _check_pruning(examiner, right)


def _as_pair(answer: Any, case: Case) -> tuple[float, Move]:
    if not isinstance(answer, tuple | list) or len(answer) != 2 or not is_number(answer[0]):
        raise Fault("wrong answer", f"{case} returned {quote(answer)}, not (value, move).")
    return answer[0], answer[1]


def _judge(case: Case, value: float, move: Move) -> None:
    true, best = case.value(), case.best_moves()
    by = f", by {move_name(case.root, best[0])}" if best else ""
    if not isclose(value, true):
        raise Fault("wrong value", f"{case} gave the value {value:g}; it is {true:g}{by}.")
    if not best and move is not None:
        raise Fault("wrong answer", f"{case} gave the move {quote(move)}; it should give None.")
    if best and move not in best:
        worth = case.move_values()
        chosen = f"{quote(move)}, which is no move here"
        if move in list(worth):
            chosen = f"{move_name(case.root, move)}, which is worth {worth[move]:g}"
        raise Fault("wrong choice", f"{case} chose {chosen}; the value is {true:g}{by}.")


def _causes(name: str, runs: list[Run]) -> list[str]:
    wrong = [run for run in runs if not isclose(run.value, run.case.value())]
    if not wrong:
        chose_badly = any(
            not run.is_right and run.move in list(run.case.move_values()) for run in runs
        )
        return ["a move chosen on a bound"] if chose_badly and name == "alpha_beta" else []
    # At the root, many a search treats a depth of 0 or 1 apart.
    telling = [run for run in runs if run.case.depth > 1 and not run.case.root.is_over]
    for cause, variants in MISTAKES.items():
        for slips in variants:
            if telling and all(isclose(run.value, run.case.value(slips)) for run in telling):
                return [cause] if any(run in wrong for run in telling) else []
    # With two faults, or with pruning on top of one, no single mistake gives the same values.
    if any(run.seen.deepest > run.case.depth for run in wrong):
        return ["a depth off by one"]
    if all(run.seen.guessed_at_end for run in wrong):
        return ["the heuristic asked of a finished game"]
    shallow = [run for run in wrong if run.case.depth == 1 and not run.case.root.is_over]
    for run in shallow[:1]:
        if any(isclose(run.value, run.case.value(slips)) for slips in MISTAKES["wrong sign"]):
            return ["wrong sign"]
    return ["a wrong window"] if name == "alpha_beta" and not shallow and telling else []


def _check_whole(examiner: Examiner, runs: list[Run]) -> float:
    """Minimax expands every position above the horizon, though a cache may spare repeats."""
    for run in sorted(runs, key=lambda run: run.case.depth):
        expanded, due = len(run.seen.expanded_nodes), run.case.inner_positions()
        if expanded < due:
            examiner.position = run.case.root
            said = f"{run.case} expanded {expanded} positions; minimax expands all {due}."
            examiner.fail(Fault("skipped nodes", said, is_slip=True))
            return 1 - SLIP
    return 1


def _check_pruning(examiner: Examiner, runs: list[Run]) -> float:
    """Against the textbook with the student's own order of moves, and the laxest rule on ties."""
    # A search that peeks at children to order them has looked at leaves that it then prunes.
    counts_leaves = not any(run.seen.has_peeked for run in runs)
    excess = []
    for run in runs:
        own = run.seen.visited(counts_leaves)
        if len(own) > (due := run.case.visits(_ranks(own), counts_leaves)):
            excess.append((run, len(own), due))
    if not excess or _is_strict_and_fail_hard(runs, counts_leaves):
        return 1
    never = all(made >= run.case.size(counts_leaves) for run, made, _ in excess)
    cause = "no pruning" if never else "too little pruning"
    examiner.causes.append(cause)
    for run, made, due in excess:
        examiner.position = run.case.root
        verb = "visited" if counts_leaves else "expanded"
        said = f"{run.case} {verb} {made:,} nodes; in the same order, alpha-beta needs {due:,}."
        examiner.fail(Fault(cause, said))
    return CREDIT_FOR_PRUNING[cause]


def _is_strict_and_fail_hard(runs: list[Run], counts_leaves: bool) -> bool:
    """Together those conventions cut only at leaves: a clipped value never passes beta."""
    if not counts_leaves:
        return any(run.seen.spared_a_leaf for run in runs)
    owns = (run.seen.visited(counts_leaves) for run in runs)
    return all(
        len(own) == run.case.visits(_ranks(own), counts_leaves, clips=True)
        for run, own in zip(runs, owns, strict=True)
    )


def _ranks(visited: list[Path]) -> dict[Path, int]:
    """A node that the student never came to is tried last."""
    return defaultdict(lambda: len(visited), {path: rank for rank, path in enumerate(visited)})
