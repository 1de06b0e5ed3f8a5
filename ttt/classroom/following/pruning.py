"""For a sound alpha-beta: does it prune as much as the textbook's?"""

from math import inf

from ttt.classroom.following.calls import Call
from ttt.classroom.following.readings import Reading


def about_pruning(root: Call, way: Reading) -> str:
    """A sentence, if a plain alpha-beta prunes too little."""
    *below, _ = calls = list(root.walk())
    if way.drifts or not all(call.window for call in below) or any(map(_is_unusual, calls)):
        return ""

    def visits(call: Call, alpha: float, beta: float) -> int:
        """With its order of moves and its own values, for the side that moves at `call`."""
        total = 1
        for child in call.children:
            window = (alpha, beta) if child.node.turn == call.node.turn else (-beta, -alpha)
            total += visits(child, *window)
            value = way.value(child, call)
            if value >= beta:
                break
            alpha = max(alpha, value)
        return total

    textbook = visits(root, -inf, inf)
    if textbook == len(calls):
        return ""
    figures = f"it made {len(calls):,} visits, where the textbook's makes {textbook:,}"
    return f"But it prunes too little: {figures}."


def _is_unusual(call: Call) -> bool:
    """It has a chance node, or tries a move twice as a scout search does."""
    moves = [child.move for child in call.children]
    return call.node.turn == "CHANCE" or len(set(moves)) < len(moves)
