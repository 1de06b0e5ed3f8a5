"""What seeded random games show about a game that does not describe itself."""

from random import Random
from statistics import fmean
from typing import NamedTuple

from ttt.node import Node, moves_of, name_of_game

GAMES, MOST_PLIES = 100, 200


class Trial(NamedTuple):
    longest: int  # In plies.
    width: float  # How many moves there are to choose from, on average.
    moves_twice: bool  # A move was seen to leave the turn with its maker. False proves nothing.


def trial_of(start: Node) -> Trial:
    if start.is_over:
        raise ValueError(f"This game of {name_of_game(start)} is over, so it cannot be set.")
    chance, widths = Random(0), []
    longest, moves_twice = 0, False
    for _ in range(GAMES):
        node, plies = start, 0
        while not node.is_over and plies < MOST_PLIES:
            moves = moves_of(node)
            child = node.after(chance.choice(moves))
            widths.append(len(moves))
            moves_twice |= child.turn == node.turn
            node, plies = child, plies + 1
        longest = max(longest, plies)
    return Trial(longest, fmean(widths), moves_twice)
