"""Play in any game: from the general table, or by estimates if the game is too large for that.

Alpha-beta looks as deep as the time allows. If the game has no `guess()`, that finds only wins and
losses, so it gets a part of the time and random playouts judge the moves that are left.
"""

from math import inf
from random import Random

from ttt.board import WIN
from ttt.engine.general.listing import table_for_a_move
from ttt.node import Move, Node, own_guess, win_value
from ttt.search.deepening import deepen
from ttt.search.outcomes import Outcome, best_moves
from ttt.search.playouts import ENDLESS, Branch, C, grow, result_for
from ttt.work import Clock, current_watch

TACTICS_END = 0.25  # The share of the time after which playouts take over.
EXPLORATION = C / 2  # Less than the textbook's, since there is time for few playouts.


def choose(node: Node, clock: Clock) -> tuple[tuple[Move, ...], str]:
    """Equally good moves, and a remark on how they were found."""
    if outcomes := _from_table(node, clock):
        best = best_moves(outcomes)
        return best, f"proved: {outcomes[best[0]]}"
    can_guess = own_guess(node) is not None
    until = 1 if can_guess else TACTICS_END
    moves: list[Move] = []
    for findings in deepen(node, is_late=lambda: clock.has_passed(until)):
        # The depth before breaks ties.
        moves = [move for move in findings.moves if move in moves] or findings.moves
    if findings.outcomes or can_guess or len(moves) == 1:
        return tuple(moves), findings.remark
    top, _ = _play_out(node, moves, clock)
    return (top.favourite,), f"estimated from {top.visits:,} playouts"


def appraise(node: Node, clock: Clock) -> dict[Move, Outcome | int]:
    """For each move an Outcome if it is proved, or else a number between -100 and 100."""
    if outcomes := _from_table(node, clock):
        return {**outcomes}
    can_guess = own_guess(node) is not None
    until = 1 if can_guess else TACTICS_END
    *_, findings = deepen(node, is_late=lambda: clock.has_passed(until), every_move=True)
    proved, scale = findings.outcomes, win_value(node) if win_value(node) < inf else WIN
    guessed = {
        move: 0 if isinstance(each, Outcome) else each for move, each in findings.appraisals.items()
    }
    if not can_guess and len(proved) < len(guessed):
        top, scale = _play_out(node, [move for move in guessed if move not in proved], clock)
        guessed |= {move: child.total / child.visits for move, child in top.children.items()}
    return {move: proved.get(move) or _in_range(value / scale) for move, value in guessed.items()}


def _from_table(node: Node, clock: Clock) -> dict[Move, Outcome] | None:
    table = table_for_a_move(node, clock)
    if table is None:
        return None
    outcomes = table.outcomes(node)
    current_watch().table = len(table.graph), len(outcomes), 0  # It holds every position.
    return outcomes


def _in_range(share_of_a_win: float) -> int:
    return round(max(1 - WIN, min(WIN - 1, WIN * share_of_a_win)))


def _play_out(node: Node, moves: list[Move], clock: Clock) -> tuple[Branch, float]:
    """Monte Carlo tree search among `moves`, until the time is gone; and the largest result."""
    top, watch = Branch(node), current_watch()
    top.untried = moves
    largest: float = 0
    for playout in grow(top, EXPLORATION, Random(0), ENDLESS):
        largest = max(largest, abs(result_for(node.turn, playout.end)))
        watch.nodes += len(playout.random_moves) + 1
        if clock.has_passed():
            break
    return top, largest or 1
