"""The next few plies of any game, with what each move leads to."""

from collections.abc import Mapping
from typing import NamedTuple

from ttt import engine
from ttt.drawing.numbers import number
from ttt.engine import remembering
from ttt.node import (
    Heuristic,
    Move,
    Node,
    face_of,
    moves_of,
    promising_moves,
    sign_for,
    utility_of,
    win_value,
)
from ttt.players.hints import rank
from ttt.search.outcomes import Appraisal, Outcome
from ttt.search.searcher import run
from ttt.trees.scene import MAX_NODES, Sketch, grow, sketch_of

SECONDS_A_LEVEL = 1  # In a big game; what is not proved by then is estimated.
FEW = 9  # So many moves always show, all of them and in their own order.


class Choice(NamedTuple):
    moves: tuple[Move, ...]  # A move, then its mirror images.
    appraisal: Appraisal  # For the side that makes it.


def choices(node: Node, appraisals: Mapping[Move, Appraisal]) -> list[Choice]:
    """Every move, best first. A board's mirror images are folded together."""
    images = engine.mirror_moves(node)
    # Among equals, the most promising comes first.
    groups = [images[move] for move in promising_moves(node) if move == images[move][0]]
    found = [Choice(group, appraisals[group[0]]) for group in groups]
    return sorted(found, key=rank_of, reverse=True)


def guessed_choices(node: Node, depth: int, heuristic: Heuristic) -> list[Choice]:
    """As a search of `depth` plies judges them."""

    def appraisal_of(move: Move) -> Appraisal:
        child = node.after(move)
        found = run(child, prune=True, depth=depth - 1, heuristic=heuristic)
        value = sign_for(node.turn, child) * found.value
        return Outcome(value, None) if found.proved or child.is_over else value

    appraisals = {move: appraisal_of(move) for move in moves_of(node)}
    found: list[Choice] = []
    for choice in choices(node, appraisals):
        if all(appraisals[move] == choice.appraisal for move in choice.moves):
            found.append(choice)
        else:  # This heuristic tells mirror images apart.
            found += [Choice((move,), appraisals[move]) for move in choice.moves]
    return sorted(found, key=rank_of, reverse=True)


def rank_of(choice: Choice) -> tuple[float, ...]:
    return rank(choice.appraisal)


def in_order(node: Node, row: list[Choice]) -> list[Choice]:
    places = {move: place for place, move in enumerate(face_of(node).in_reading_order())}
    return sorted(row, key=lambda choice: places[choice.moves[0]])


def branch(parent: Sketch, choice: Choice) -> Sketch:
    sketch = parent.after(choice.moves[0])
    sketch.mirrors = len(choice.moves)
    sketch.label += f" ×{sketch.mirrors}" if sketch.mirrors > 1 else ""
    sketch.value = written(choice.appraisal, parent.side)
    return sketch


def written(appraisal: Appraisal, side: str) -> str:
    """What `side` has been promised, in MAX's view."""
    sign = 1 if side == "MAX" else -1
    if isinstance(appraisal, Outcome):
        return number(sign * appraisal.value)
    return f"≈ {number(sign * appraisal)}"


@remembering()
def next_plies(start: Node, depth: int, heuristic: Heuristic | None = None) -> Sketch:
    """`depth` plies ahead, with the best line marked. A big board shows its best few moves.

    The values are the engine's, or with a `heuristic` those of a search that stops at `depth`.
    """
    root = sketch_of(start)
    if heuristic and depth == 0 and not start.is_over:
        root.value = written(run(start, depth=0, heuristic=heuristic).value, root.side)
        return root
    rows: dict[Sketch, list[Choice]] = {}  # All the moves of each node that was opened.
    appraisals: dict[Sketch, Appraisal] = {}  # Of the move that leads to each node.
    seconds: dict[Sketch, float] = {root: SECONDS_A_LEVEL}

    def children_of(sketch: Sketch) -> list[Sketch]:
        node, ply = sketch.node, len(sketch.moves)
        assert node is not None
        if node.is_over or ply == max(1, depth):  # Even the top's value needs a row.
            return []
        if heuristic:
            row = guessed_choices(node, depth - ply, heuristic)
        else:
            row = choices(node, engine.appraise(node, seconds[sketch]))
        rows[sketch], most = row, _most_moves(node, ply)
        # A single move takes no more room than saying that it is left out.
        kept = row if most is None or len(row) <= most + 1 else row[:most]
        children = [branch(sketch, choice) for choice in kept]
        for child, choice in zip(children, kept, strict=True):
            appraisals[child], seconds[child] = choice.appraisal, seconds[sketch] / len(kept)
        left_out = sum(len(choice.moves) for choice in row[len(kept) :])
        return [*children, *sketch.more(left_out)]

    def back_up(sketch: Sketch) -> Appraisal:
        """Mend the estimates below, so that the picture obeys minimax."""
        assert sketch.node is not None
        children = [child for child in sketch.children if child.node is not None]
        for child in children:
            reply = back_up(child) if child.children else None
            if reply is not None and not isinstance(appraisals[child], Outcome):
                appraisals[child] = reply if child.moves_again else _negated(reply)
                child.value = written(appraisals[child], sketch.side)
        best[sketch] = max(children, key=lambda child: rank(appraisals[child]))
        order = face_of(sketch.node).in_reading_order()
        children.sort(key=lambda child: order.index(child.moves[-1]))
        sketch.children[: len(children)] = children
        return worth(sketch.node, appraisals[best[sketch]], rows[sketch])

    best: dict[Sketch, Sketch] = {}
    grow(root, children_of, MAX_NODES)
    appraisal = Outcome(utility_of(start), 0) if start.is_over else back_up(root)
    root.value = written(appraisal, root.side)
    on_line: Sketch | None = root
    while on_line:
        on_line.look = "best"
        on_line = best.get(on_line)
    if depth == 0:
        root.children = []
    return root


def _negated(appraisal: Appraisal) -> Appraisal:
    return Outcome(-appraisal.value, None) if isinstance(appraisal, Outcome) else -appraisal


def worth(node: Node, top: Appraisal, moves: list[Choice]) -> Appraisal:
    """What the best of the moves shows. Short of a win, it is no proof until all are proved."""
    is_solved = all(isinstance(move.appraisal, Outcome) for move in moves)
    if isinstance(top, Outcome) and top.value != win_value(node) and not is_solved:
        return max(top.value, 1 - win_value(node))
    return top


def _most_moves(node: Node, ply: int) -> int | None:
    """None for all. The more cells, the more room a mini board needs to be legible."""
    diagram = face_of(node).diagram
    cells = diagram.plan.size if diagram else 0
    if cells <= FEW or (diagram and diagram.plan.gravity and len(moves_of(node)) <= FEW):
        return None
    first, later = (6, 3) if cells <= 36 else (4, 2)
    return later if ply else first
