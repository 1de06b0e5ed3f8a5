"""Checking each function of a module in the form of Harvard's CS50 AI project."""

from collections.abc import Callable
from typing import Any

from ttt.board import Position
from ttt.board.cells import labels
from ttt.checks import is_whole, quote
from ttt.classroom.grading import key
from ttt.classroom.grading.examiner import Examiner, Fault
from ttt.classroom.grading.moves import check_moves, is_listed_point

ListBoard = list[list[str | None]]
Function = Callable[..., Any]
Check = Callable[[Examiner, str, Function], None]

_ACTIONS = key.RULES.coordinates
_OFF_THE_BOARD = ((3, 0), (0, 3), (-1, 0), (0, -1))  # Python would take -1 for the last row.


def check_module(examiner: Examiner, module: object) -> None:
    for name, check in FUNCTIONS.items():
        function = getattr(module, name, None)
        if callable(function):
            check(examiner, name, function)
        else:
            with examiner.asking(name, key.START):
                examiner.fail("missing", "is not defined.")


def as_board(position: Position) -> ListBoard:
    marks = list(position.marks)
    return [marks[0:3], marks[3:6], marks[6:9]]


def _check_initial_state(examiner: Examiner, name: str, function: Function) -> None:
    with examiner.asking(name, key.START):
        _expect(function(), as_board(key.START))


def _answers(
    expected: Callable[[Position], object], *is_over: bool, side: str | None = None
) -> Check:
    """A check of a function's answers on the finished positions, the unfinished ones, or both."""

    def check(examiner: Examiner, name: str, function: Function) -> None:
        for position in key.all_positions():
            if position.is_over in is_over and side in (None, position.turn):
                with examiner.asking(name, position):
                    _expect(_call(function, position), expected(position))

    return check


def _check_actions(examiner: Examiner, name: str, function: Function) -> None:
    for position in key.unfinished():
        with examiner.asking(name, position):
            answer = _call(function, position)
            if isinstance(answer, list):
                examiner.answers_in_lists |= any(map(is_listed_point, answer))
                raise Fault("list", f"returned the list {quote(answer)}; it should return a set.")
            _expect(answer, {_ACTIONS[move] for move in position.moves})


def _check_result(examiner: Examiner, name: str, function: Function) -> None:
    for position in key.unfinished():
        with examiner.asking(name, position):
            legal = {_ACTIONS[move]: as_board(position.after(move)) for move in position.moves}
            for action, after in legal.items():
                _expect(_call(function, position, action), after, f" for {action}")
            for action in (*_ACTIONS, *_OFF_THE_BOARD):
                if action not in legal:
                    _expect_refusal(function, position, action)


def _expect_refusal(result: Function, position: Position, action: tuple[int, ...]) -> None:
    board = as_board(position)
    try:
        result(board, action)
    except Exception:
        _expect_untouched(board, position)
    else:
        why = "is taken" if action in _ACTIONS else "is off the board"
        raise Fault("wrong answer", f"accepted {action}, which {why}; it should raise an error.")


def _check_minimax(examiner: Examiner, name: str, function: Function) -> None:
    def choose(position: Position) -> tuple[int, ...]:
        answer = _call(function, position)
        action = tuple(answer) if isinstance(answer, tuple | list) else ()
        for move in position.moves:
            if all(map(is_whole, action)) and action == _ACTIONS[move]:
                return (move,)
        raise Fault("illegal move", f"returned {quote(answer)}, not a free cell's (row, col).")

    _answers(lambda position: None, True, side=examiner.side)(examiner, name, function)
    check_moves(examiner, name, choose, lambda cell: f"{labels(key.RULES)[cell]} {_ACTIONS[cell]}")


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
FUNCTIONS: dict[str, Check] = {
    "initial_state": _check_initial_state,
    "player": _answers(lambda position: position.turn, False),
    "actions": _check_actions,
    "result": _check_result,
    "winner": _answers(lambda position: position.winner, False, True),
    "terminal": _answers(lambda position: position.is_over, False, True),
    "utility": _answers(lambda position: {"X": 1, "O": -1, None: 0}[position.winner], True),
    "minimax": _check_minimax,
}
