"""Checking each function of a module in the form of Harvard's CS50 AI project."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from ttt.board import Position
from ttt.checks import is_whole, quote
from ttt.classroom.grading import key
from ttt.classroom.grading.causes import in_the_rules, in_the_search
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.key import Key
from ttt.classroom.grading.marks import SLIP, beyond_chance
from ttt.classroom.grading.moves import check_moves, credit_for_moves, is_listed_point
from ttt.classroom.running.modules import CS50_FUNCTIONS, ListBoard, as_board

Function = Callable[..., Any]
# It gives how many answers a function would get right if it always gave the commonest.
Check = Callable[[Examiner, str, Function], int]

_ACTIONS = key.RULES.coordinates
_OFF_THE_BOARD = ((3, 0), (0, 3), (-1, 0), (0, -1))  # Python would take -1 for the last row.


def check_module(examiner: Examiner, answers: Key, module: object) -> None:
    for name in CS50_FUNCTIONS:
        function = getattr(module, name, None)
        if not callable(function):
            with examiner.asking(name, key.START):
                raise Fault("missing", "is not defined.")
        elif name == "minimax":
            _check_minimax(examiner, answers, function)
        else:
            by_chance = RULES_CHECKS[name](examiner, name, function)
            examiner.finish(name, _credit(examiner, name, by_chance))
        if name == "utility":  # The last of the rules. Their faults spoil any search.
            examiner.causes[:0] = in_the_rules(examiner.failures)
    if sum(failure.kind == "missing" for failure in examiner.failures) >= len(RULES_CHECKS) - 2:
        examiner.causes.append("not the CS50 form")


def _credit(examiner: Examiner, name: str, by_chance: int) -> float:
    failures, asked = examiner.failures_of(name), examiner.asked[name]
    slips = sum(failure.is_slip for failure in failures)
    credit = beyond_chance(asked - (len(failures) - slips), by_chance, asked)
    return credit * (1 - SLIP) if slips else credit


def _check_initial_state(examiner: Examiner, name: str, function: Function) -> int:
    with examiner.asking(name, key.START):
        _expect(function(), as_board(key.START))
    return 0


def _answers(expected: Callable[[Position], object], *is_over: bool) -> Check:
    """A check of a function's answers on the finished positions, the unfinished ones, or both."""

    def check(examiner: Examiner, name: str, function: Function) -> int:
        positions = [each for each in key.all_positions() if each.is_over in is_over]
        for position in positions:
            with examiner.asking(name, position):
                _expect(_call(function, position), expected(position))
        return max(Counter(map(expected, positions)).values())

    return check


def _check_actions(examiner: Examiner, name: str, function: Function) -> int:
    for position in key.unfinished():
        with examiner.asking(name, position):
            answer, actions = _call(function, position), [_ACTIONS[m] for m in position.moves]
            if isinstance(answer, list):
                examiner.causes.append("a list where a set is asked for")
                if any(map(is_listed_point, answer)):
                    examiner.causes.append("a move given as [row, col]")
                has_all = len(answer) == len(actions) and all(each in answer for each in actions)
                said = f"returned the list {quote(answer)}; it should return a set."
                raise Fault("list", said, is_slip=has_all)
            _expect(answer, set(actions))
    return 0


def _check_result(examiner: Examiner, name: str, function: Function) -> int:
    for position in key.unfinished():
        with examiner.asking(name, position):
            legal = {_ACTIONS[move]: as_board(position.after(move)) for move in position.moves}
            for action, after in legal.items():
                _expect(_call(function, position, action), after, f" for {action}")
            for action in (*_ACTIONS, *_OFF_THE_BOARD):
                if action not in legal:
                    _expect_refusal(function, position, action)
    return 0


def _expect_refusal(result: Function, position: Position, action: tuple[int, ...]) -> None:
    board = as_board(position)
    try:
        result(board, action)
    except Exception:
        _expect_untouched(board, position)
    else:
        why = "is taken" if action in _ACTIONS else "is off the board"
        said = f"accepted {action}, which {why}; it should raise an error."
        raise Fault("wrong answer", said, is_slip=True)


def _check_minimax(examiner: Examiner, answers: Key, function: Function) -> None:
    def choose(position: Position) -> tuple[int, ...]:
        answer = _call(function, position)
        action = tuple(answer) if isinstance(answer, tuple | list) else ()
        for move in position.moves:
            if all(map(is_whole, action)) and action == _ACTIONS[move]:
                return (move,)
        raise Fault("illegal move", f"returned {quote(answer)}, not a free cell's (row, col).")

    def spell(position: Position, cell: int) -> str:
        return f"{position.move_name(cell)} {_ACTIONS[cell]}"

    for position in key.all_positions():
        if position.is_over and examiner.blank.side in (None, position.turn):
            with examiner.asking("minimax", position):
                _expect(_call(function, position), None)
    slip = SLIP / 4 if examiner.failures_of("minimax") else 0  # It has much the largest weight.
    made = check_moves(examiner, answers, "minimax", choose, spell)
    do_rules_hold = not any(map(examiner.failures_of, ("result", "winner", "utility")))
    if do_rules_hold and set(examiner.causes) <= {"a list where a set is asked for"}:
        failures = examiner.failures_of("minimax")
        examiner.causes[:0] = in_the_search(failures, made.chosen, made.code_run)
    examiner.finish("minimax", credit_for_moves(examiner.right, answers) * (1 - slip))


def _call(function: Function, position: Position, *arguments: object) -> object:
    board = as_board(position)
    answer = function(board, *arguments)
    _expect_untouched(board, position)
    return answer


def _expect_untouched(board: ListBoard, position: Position) -> None:
    if board != as_board(position):
        raise Fault("mutation", f"changed the board it was given, to {quote(board)}.")


def _expect(answer: object, expected: object, occasion: str = "") -> None:
    same = answer == expected
    if getattr(same, "ndim", 0) or not same:  # An array compares cell by cell, and is no list.
        negated = type(expected) is int and isinstance(answer, int | float) and answer == -expected
        message = f"returned {quote(answer)}{occasion}; it should return {expected!r}."
        raise Fault("wrong sign" if negated else "wrong answer", message)


# The project leaves `player` and `actions` open once the game is over, and `utility` until then.
RULES_CHECKS: dict[str, Check] = {
    "initial_state": _check_initial_state,
    "player": _answers(lambda position: position.turn, False),
    "actions": _check_actions,
    "result": _check_result,
    "winner": _answers(lambda position: position.winner, False, True),
    "terminal": _answers(lambda position: position.is_over, False, True),
    "utility": _answers(lambda position: {"X": 1, "O": -1, None: 0}[position.winner], True),
}
