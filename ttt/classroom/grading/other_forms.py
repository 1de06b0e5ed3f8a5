"""When a player fails because it and we mean different things by a board, or by an answer.

Nothing here changes a mark. It only says what the misunderstanding is.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ttt.board import Position
from ttt.checks import is_number, quote
from ttt.classroom.form_players import FormPlayer
from ttt.classroom.grading.examiner import Examiner
from ttt.classroom.grading.key import Key, best_of
from ttt.classroom.notation import Notation
from ttt.players.answers import Player, name_of, offered_moves

TRIALS = 20  # Late positions, which even a slow search answers at once.
WANTS_LISTS = "was given a ttt.Position, and used it as a list."
A_VALUE = "returned {}, a value, where a cell is wanted."


def explain_as_values(examiner: Examiner, answers: Key, returned: Mapping[Any, Any]) -> bool:
    """Give the examiner a cause, if what was returned for each position is a value and no cell."""
    numbers = list(returned.values())
    if not all(isinstance(each, Position) for each in returned) or not all(map(is_number, numbers)):
        return False
    has_no_cell = any(not 0 <= number < at.rules.size for at, number in returned.items())
    is_one_size = len(set(numbers)) > 1 and len(set(map(abs, numbers)) - {0}) == 1
    is_0_for_a_draw = all(
        (number == 0) == (best_of(answers.answers[position]).value == 0)
        for position, number in returned.items()
    )
    if not has_no_cell or not (is_one_size or is_0_for_a_draw):
        return False
    examiner.failures = [
        replace(each, message=A_VALUE.format(quote(returned[each.position])), place=None)
        if each.position in returned
        else each
        for each in examiner.failures
    ]
    examiner.causes.append("a value where a cell is wanted")
    return True


def explain_by_form(examiner: Examiner, answers: Key, player: Player) -> bool:
    """Give the examiner a cause and a hint, if another form would explain the errors."""
    errors = [each.position for each in examiner.failures if each.kind == "error"]
    if not errors or not isinstance(errors[0], Position):
        return False
    trials = sorted(errors, key=lambda position: position.plies_left)[:TRIALS]
    mostly_fails = 2 * len(errors) > len(answers.answers)
    if mostly_fails and not isinstance(player, FormPlayer) and _wants_lists(player, trials[0]):
        examiner.failures = [
            replace(each, message=WANTS_LISTS, place=None) if each.kind == "error" else each
            for each in examiner.failures
        ]
        examiner.causes.append("a board in another form")
        examiner.hint = _how_to_grade(player)
        return True
    if _plays_legally_from_one(player, trials):
        examiner.causes.append("cells counted from 1")
        return True
    return False


class _Spy:
    """A position that notes whether it is used as one, or as a list."""

    def __init__(self, position: Position) -> None:
        self._position, self.uses = position, set[str]()

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_"):
            self.uses.add("position" if hasattr(self._position, name) else "list")
        return getattr(self._position, name)

    def __getitem__(self, cell: Any) -> Any:
        self.uses.add("list" if isinstance(cell, int | slice) else "position")
        return self._position[cell]

    def _refuse(self, *_: object) -> Any:
        self.uses.add("list")
        raise TypeError

    __iter__ = __len__ = __contains__ = __setitem__ = _refuse

    def __deepcopy__(self, memo: object) -> "_Spy":
        return self


def _wants_lists(player: Player, position: Position) -> bool:
    spy = _Spy(position)
    with suppress(Exception, SystemExit):
        player(spy)
    return spy.uses == {"list"}


def _counting_from_one(player: Player) -> Player:
    if not isinstance(player, FormPlayer):
        return lambda position: player(position) - 1
    settings: dict[str, Any] = player.form.settings() | {"first_cell": 1}
    return FormPlayer(Notation(player.form.empty, **settings), player.function)


def _plays_legally_from_one(player: Player, trials: list[Position]) -> bool:
    try:
        from_one = _counting_from_one(player)
        return all(offered_moves(from_one, position) for position in trials)
    except (Exception, SystemExit):
        return False


def _how_to_grade(function: Player) -> str:
    name = name_of(function)
    if "initial_state" in getattr(function, "__globals__", {}) and name == "minimax":
        return "To grade all eight functions of the CS50 form, give the module itself."
    example = "ttt.Form([[0] * 3] * 3, x=1, o=2)"
    return (
        f"Describe your own empty board and marks, as in grade({name}, form={example}), or on "
        f'the command line --form "{example}".'
    )
