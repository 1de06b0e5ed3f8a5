"""How a game stands, in words."""

from ttt.drawing.numbers import number
from ttt.node import OTHER, side_name, win_value
from ttt.search.outcomes import Appraisal, Outcome
from ttt.trees.scene import Sketch


def prospects(sketch: Sketch, side: str, appraisal: Appraisal, move: str = "") -> str:
    """`appraisal` is for `side`, "MAX" or "MIN". If it is of a `move`, its plies count that."""
    node, maximiser = sketch.node, side_name(sketch.maximiser)
    assert node is not None
    sign = 1 if side == "MAX" else -1
    if not isinstance(appraisal, Outcome) and not node.is_over:
        return f"estimated at {number(sign * appraisal)} for {maximiser}"
    value = sign * (appraisal.value if isinstance(appraisal, Outcome) else appraisal)
    if value == 0:
        return "a draw, and the game is over" if node.is_over else "a draw with best play"
    if value > 0:
        result = f"{maximiser} wins"
    else:  # A game does not say what its other side is called.
        result = f"{OTHER[maximiser]} wins" if maximiser in OTHER else f"{maximiser} loses"
    if abs(value) != win_value(node):
        result += f" by {number(abs(value))}"
    if node.is_over:
        return f"{result}, and the game is over"
    if isinstance(appraisal, Outcome) and appraisal.plies:
        result += f" in {appraisal.plies} {'ply' if appraisal.plies == 1 else 'plies'}"
        if move:
            return f"{result} with best play, counting {move}"
    return f"{result} with best play"
