"""The next few plies from a position, with what each move leads to."""

from typing import NamedTuple

from ttt import engine
from ttt.board import LOSS, WIN, Position
from ttt.engine.arrays import mirror_moves
from ttt.formats.numbers import number
from ttt.players.hints import Appraisal, rank
from ttt.search.outcomes import Outcome
from ttt.trees.scene import MAX_NODES, Sketch, grow, sketch_of

SECONDS_A_LEVEL = 1  # On a big board; what is not proved by then is estimated.


class Choice(NamedTuple):
    cells: tuple[int, ...]  # A move, then its mirror images.
    appraisal: Appraisal  # For the side that makes it.


def choices(position: Position, seconds: float) -> list[Choice]:
    """Every move, best first, with mirror images folded together."""
    appraisals = engine.appraise(position, seconds)
    groups = {group[0]: group for group in mirror_moves(position).values()}
    # Among equals, the busiest cell comes first.
    found = [
        Choice(groups[at], appraisals[at]) for at in position.promising_moves() if at in groups
    ]
    return sorted(found, key=lambda choice: rank(choice.appraisal), reverse=True)


def branch(parent: Sketch, choice: Choice) -> Sketch:
    sketch = parent.after(choice.cells[0])
    sketch.label += f" ×{len(choice.cells)}" if len(choice.cells) > 1 else ""
    sketch.value = written(choice.appraisal, parent.side)
    return sketch


def written(appraisal: Appraisal, side: str) -> str:
    """What `side` has been promised, in MAX's view."""
    sign = 1 if side == "MAX" else -1
    if isinstance(appraisal, Outcome):
        return number(sign * appraisal.value)
    return f"≈ {number(sign * appraisal)}"


def next_plies(position: Position, depth: int) -> Sketch:
    """`depth` plies ahead, with the best line marked. A big board shows its best few moves."""
    root = sketch_of(position)
    rows: dict[Sketch, list[Choice]] = {}  # All the moves of each node that was opened.
    appraisals: dict[Sketch, Appraisal] = {}  # Of the move that leads to each node.
    seconds: dict[Sketch, float] = {root: SECONDS_A_LEVEL}

    def children_of(sketch: Sketch) -> list[Sketch]:
        node = sketch.node
        assert isinstance(node, Position)
        if node.is_over or len(sketch.moves) == max(1, depth):  # Even the top's value needs a row.
            return []
        row = rows[sketch] = choices(node, seconds[sketch])
        most = _most_moves(node.rules.size, len(sketch.moves))
        # A single move takes no more room than saying that it is left out.
        kept = row if len(row) <= most + 1 else row[:most]
        children = [branch(sketch, choice) for choice in kept]
        for child, choice in zip(children, kept, strict=True):
            appraisals[child], seconds[child] = choice.appraisal, seconds[sketch] / len(kept)
        left_out = sum(len(choice.cells) for choice in row[len(kept) :])
        return [*children, *sketch.more(left_out)]

    def back_up(sketch: Sketch) -> Appraisal:
        """Mend the estimates below, so that the picture obeys minimax."""
        children = [child for child in sketch.children if child.node is not None]
        for child in children:
            reply = back_up(child) if child.children else None
            if reply is not None and not isinstance(appraisals[child], Outcome):
                appraisals[child] = _negated(reply)
                child.value = written(appraisals[child], sketch.side)
        best[sketch] = max(children, key=lambda child: rank(appraisals[child]))
        sketch.children[: len(children)] = sorted(children, key=lambda child: child.moves)
        return worth(appraisals[best[sketch]], rows[sketch])

    best: dict[Sketch, Sketch] = {}
    grow(root, children_of, MAX_NODES)
    appraisal = Outcome(position.utility, 0) if position.is_over else back_up(root)
    root.value = written(appraisal, "MAX")
    on_line: Sketch | None = root
    while on_line:
        on_line.look = "best"
        on_line = best.get(on_line)
    if depth == 0:
        root.children = []
    return root


def _negated(appraisal: Appraisal) -> Appraisal:
    return Outcome(-appraisal.value, None) if isinstance(appraisal, Outcome) else -appraisal


def worth(top: Appraisal, moves: list[Choice]) -> Appraisal:
    """What the best of the moves shows. Short of a win, it is no proof until all are proved."""
    is_solved = all(isinstance(move.appraisal, Outcome) for move in moves)
    if isinstance(top, Outcome) and top.value != WIN and not is_solved:
        return max(top.value, LOSS + 1)
    return top


def _most_moves(cells: int, ply: int) -> int:
    # The more cells, the more room a mini board needs to be legible.
    if cells <= 9:
        return 9
    first, later = (6, 3) if cells <= 36 else (4, 2)
    return later if ply else first
