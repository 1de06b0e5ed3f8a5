"""`grade`: a student's player, CS50 project, search or heuristic, against the right answers."""

from collections.abc import Mapping
from os import PathLike, fspath
from types import SimpleNamespace

from ttt.checks import quote
from ttt.classroom.form_players import FormPlayer
from ttt.classroom.forms import Form
from ttt.classroom.grading.assignments import kind_of, set_assignment, start_for
from ttt.classroom.grading.borrowing import ttt_in
from ttt.classroom.grading.files import as_finished, grading, seconds_for
from ttt.classroom.grading.moves import check_player
from ttt.classroom.grading.report import Report
from ttt.classroom.roster import own_files_of
from ttt.classroom.running.modules import is_module, name_of_module
from ttt.classroom.running.silence import silenced
from ttt.engine import remembering
from ttt.players.answers import name_of
from ttt.players.names import BUILT_IN
from ttt.reading.files import as_path


@remembering()
def grade(
    work: object,
    *,
    player: str | None = None,
    seconds: float | None = None,
    side: str | None = None,
    form: Form | None = None,
    rules: object = None,
    lab: str | None = None,
    weights: Mapping[str, float] | None = None,
) -> Report:
    """Check a player function, or a module in the CS50 form, on all 4,520 unfinished positions.

    This runs the student's code. Given the path of a file, it does so in another process and for
    at most `seconds` of CPU time: by default 300, or more for a heuristic in a slow game.

    player:  the name of a function of the file or module, to grade in place of the whole
    side:    "X" or "O", for a bot that plays only that side
    form:    how that function writes a board, if it does not take a Position
    rules:   another board or game. If it has too many positions, a seeded sample is asked
    lab:     "search" grades minimax(node, depth, heuristic) and alpha_beta(node, depth, heuristic);
             "heuristic" grades evaluate(node), which may also be given as the function itself
    weights: what some functions count for in `points`, as in {"minimax": 70}
    """
    if isinstance(work, str) and work.lower() in BUILT_IN:
        work = BUILT_IN[work.lower()]
    is_file = isinstance(work, str | PathLike)
    is_function = callable(work) and not is_module(work)
    if not (is_file or is_function or is_module(work)):
        raise ValueError(
            f"Cannot grade {quote(work)}. Pass a function from a position to a cell, "
            "a module in the CS50 form, or the path of its file."
        )
    if is_function and player is not None:
        raise ValueError(f"player={quote(player)} needs a file. Pass the function itself instead.")
    if isinstance(work, str | PathLike) and not as_path(work).is_file():
        raise ValueError(f"{fspath(work)!r} is not a file. Give a student's .py or .ipynb file.")
    if isinstance(work, FormPlayer) and form is None and isinstance(work.form, Form):
        form, work = work.form, work.function

    start = start_for(rules, form)
    if callable(work) and is_function and lab == "heuristic":
        work, is_function = SimpleNamespace(evaluate=work, __name__=name_of(work)), False
    kind = kind_of(work if is_function else player, form, start, lab)
    assignment = set_assignment(kind, start, player=player, form=form, side=side, weights=weights)
    if isinstance(work, str | PathLike):
        file = as_path(work)
        task = grading(
            assignment, file, fspath(work), own_files_of(file), seconds_for(assignment, seconds)
        )
        [(_, report)] = as_finished([task], 1)
        return report
    with silenced():
        if callable(work) and is_function and assignment.answers:
            examiner = assignment.examiner(name_of(work))
            check_player(examiner, assignment.answers, form.player(work) if form else work)
        else:
            examiner = assignment.examiner(name_of_module(work))
            examiner.flags = ttt_in(work)
            assignment.examine(examiner, work)
    return examiner.report()
