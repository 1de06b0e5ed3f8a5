"""Play in a game that is too large for the general table.

Alpha-beta looks as deep as the time allows. If the game has no `guess()`, that finds only wins and
losses, so it gets a part of the time and random playouts judge the moves that are left.
"""

from math import inf
from random import Random

from ttt.board import WIN
from ttt.search.deepening import deepen
from ttt.search.node import Move, Node, own_guess, win_value
from ttt.search.outcomes import Outcome
from ttt.search.playouts import ENDLESS, Branch, C, back_up, expand, result_for, select, simulate
from ttt.work import Clock, current_watch

TACTICS_END = 0.25  # The share of the time after which playouts take over.


def estimated_moves(node: Node, clock: Clock) -> tuple[list[Move], str]:
    """Equally good moves, and a remark on how they were found."""
    can_guess = own_guess(node) is not None
    until = 1 if can_guess else TACTICS_END
    moves: list[Move] = []
    for findings in deepen(node, is_late=lambda: clock.has_passed(until)):
        # The depth before breaks ties.
        moves = [move for move in findings.moves if move in moves] or findings.moves
    if findings.outcomes or can_guess or len(moves) == 1:
        return moves, findings.remark
    top, _ = _play_out(node, moves, clock)
    tried = top.children
    move = max(tried, key=lambda move: (tried[move].visits, tried[move].total))
    return [move], f"estimated from {top.visits:,} playouts"


def estimates(node: Node, clock: Clock) -> dict[Move, Outcome | int]:
    """For each move an Outcome if it is proved, or else a number between -100 and 100."""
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


def _in_range(share_of_a_win: float) -> int:
    return round(max(1 - WIN, min(WIN - 1, WIN * share_of_a_win)))


def _play_out(node: Node, moves: list[Move], clock: Clock) -> tuple[Branch, float]:
    """Monte Carlo tree search among `moves`, until the time is gone; and the largest result."""
    top, chance, watch = Branch(node), Random(0), current_watch()
    top.untried = moves
    largest: float = 0
    while top.visits == 0 or not clock.has_passed():
        path = select(top, C * largest or C)
        if path[-1].untried:
            path.append(expand(path[-1], chance))
        played, end = simulate(path[-1].node, chance, ENDLESS)
        result = result_for(node.turn, end)
        back_up(path, result)
        largest = max(largest, abs(result))
        watch.nodes += len(played) + 1
    return top, largest or 1
