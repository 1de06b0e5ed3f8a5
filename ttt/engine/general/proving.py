"""Exact answers in any game: from a short search if it sees enough, and else from the table."""

from math import inf

from ttt.checks import TooLargeError
from ttt.engine.general.graphs import check_seems_to_fit
from ttt.engine.general.listing import general_table, kept_table
from ttt.node import Move, Node, move_name, name_of_game, win_value
from ttt.search.deepening import Findings, deepen
from ttt.search.outcomes import Outcome, best_moves
from ttt.work import Clock, current_watch, watching

# The positions that the search may visit: before any listing, and once that proves to be long.
GLANCE, LONG_LOOK = 2_000, 150_000


class _Proved(Exception):
    """Stops the listing of a game."""


def proved_outcomes(node: Node, seconds: float, *, every_move: bool) -> dict[Move, Outcome]:
    """Of every move, or of the best. Raises TimeoutError or TooLargeError if there is no proof."""
    if node.is_over:
        return {}
    clock = Clock(seconds)
    long_look: Findings | None = None

    def check_the_time() -> None:
        if clock.has_passed():
            raise TimeoutError(
                f"The positions of {name_of_game(node)} were not all listed within "
                f"seconds={seconds:g}. Allow more seconds, or take an estimated move from "
                "ttt.players.best."
            )

    def pause(listed: int) -> None:
        nonlocal long_look
        check_the_time()
        if listed > LONG_LOOK and long_look is None:
            long_look = _look(node, LONG_LOOK, clock, every_move)
            if long_look.is_final:
                raise _Proved

    table = kept_table(node)
    if table is None and win_value(node) < inf:  # Otherwise a win that it sees settles nothing.
        glance = _look(node, GLANCE, clock, every_move)
        if _has_whole_results(node, glance):
            return glance.outcomes
    try:
        table = table or general_table(check_seems_to_fit(node), pause)
    except (_Proved, TooLargeError) as refusal:
        long_look = long_look or _look(node, LONG_LOOK, clock, every_move)
        if long_look.is_final:
            return _with_margins(node, long_look.outcomes)
        raise TooLargeError(f"{refusal}{_win_in_sight(node, long_look)}") from None
    outcomes = table.outcomes(node)
    return outcomes if every_move else {move: outcomes[move] for move in best_moves(outcomes)}


def _look(node: Node, visits: int, clock: Clock, every_move: bool) -> Findings:
    with watching(current_watch()) as watch:
        most = watch.nodes + visits

        def is_late() -> bool:
            return watch.nodes > most or clock.has_passed()

        *_, findings = deepen(node, lambda _: 0, is_late, every_move=every_move)
    return findings


def _has_whole_results(node: Node, findings: Findings) -> bool:
    values = [abs(outcome.value) for outcome in findings.outcomes.values()]
    return findings.is_final and all(value == win_value(node) for value in values)


def _with_margins(node: Node, outcomes: dict[Move, Outcome]) -> dict[Move, Outcome]:
    return {
        move: Outcome(each.value, each.plies, shows_margin=abs(each.value) != win_value(node))
        for move, each in outcomes.items()
    }


def _win_in_sight(node: Node, findings: Findings) -> str:
    wins = {move: each for move, each in findings.outcomes.items() if each.value > 0}
    if not wins:
        return ""
    move = best_moves(wins)[0]
    said = f" The move {move_name(node, move)} is a {wins[move]}"
    if win_value(node) < inf:
        return f"{said}."
    return f"{said}, but a win may be larger. If all wins are worth the same, set win_value."
