"""When a player fails because it and we write a board differently, the fault is not in its lines.

Nothing here changes a mark. It only finds the `Form` to offer.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ttt.board import Position
from ttt.classroom.form_players import FormPlayer
from ttt.classroom.grading.examiner import Examiner
from ttt.classroom.grading.key import Key
from ttt.classroom.notation import Notation
from ttt.players.answers import Player, name_of, offered_moves

TRIALS = 20  # Late positions, which even a slow search answers at once.
BLANKS = (" ", None, "", ".", "-", "_")
WANTS_LISTS = "was given a ttt.Position, and used it as a list."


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
        examiner.hint = _how_to_grade(player, _likely_form(player, trials))
        return True
    if _plays_legally(_counting_from_one(player), trials):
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


def _likely_form(function: Player, trials: list[Position]) -> Notation:
    forms = list(_usual_forms(trials[0]))
    fitting = (form for form in forms if _plays_legally(_through(form, function), trials))
    return next(fitting, forms[0])


def _usual_forms(position: Position) -> Iterator[Notation]:
    rows, columns = position.rules.plan.grid[2:]
    for blank in BLANKS:
        yield Notation([[blank] * columns] * rows)
        yield Notation([blank] * (rows * columns))
        yield Notation([blank] * (rows * columns), first_cell=1)
    yield Notation([[0] * columns] * rows, x=1, o=-1)
    yield Notation([0] * (rows * columns), x=1, o=-1)


def _through(form: Notation, function: Callable[..., Any]) -> Player:
    return lambda position: FormPlayer(form, function)(position)


def _counting_from_one(player: Player) -> Player:
    if not isinstance(player, FormPlayer):
        return lambda position: player(position) - 1
    settings: dict[str, Any] = player.form.settings() | {"first_cell": 1}
    return _through(Notation(player.form.empty, **settings), player.function)


def _plays_legally(player: Player, trials: list[Position]) -> bool:
    try:
        return all(offered_moves(player, position) for position in trials)
    except (Exception, SystemExit):
        return False


def _how_to_grade(function: Player, form: Notation) -> str:
    name = name_of(function)
    is_cs50 = "initial_state" in getattr(function, "__globals__", {}) and name == "minimax"
    whole = "To grade all eight functions of the CS50 form, give the module itself. "
    return (
        f"{whole if is_cs50 else ''}If {form} describes your empty board, write "
        f'grade({name}, form={form}), or on the command line --form "{form}".'
    )
