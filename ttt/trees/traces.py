"""A search, at any of its steps, as a scene."""

from ttt.drawing.numbers import number
from ttt.node import Move, face_of
from ttt.search import Tree
from ttt.search.trace import Trace, Visit
from ttt.trees.narration import Narrator, line_to
from ttt.trees.scene import MAX_NODES, Gap, Sketch, grow, sketch_of


class TraceSketcher:
    """A search as it stood at `step`; by default, when it had finished.

    Moves keep the order in which the game lists them. If the search took another, it is numbered.
    """

    def __init__(self, trace: Trace, step: int | None = None, narrator: Narrator | None = None):
        self.trace, self.narrator = trace, narrator or Narrator(trace)
        self.step = len(trace) - 1 if step is None else step
        self.current = None if step is None else self.narrator.frame(step)

    def whole(self, depth: int, most: int = MAX_NODES) -> Sketch:
        root, limit = self.trace.root, self.trace.limit
        depth = min(depth, limit.depth) if limit else depth
        top = self.top(root)
        visits: dict[Sketch, Visit | None] = {top: root}

        def children_of(sketch: Sketch) -> list[Sketch]:
            visit = visits.get(sketch)
            if len(sketch.moves) == depth:
                return []
            if visit is None or not visit.moves:
                return _spared(sketch)
            branches = dict(self._branch(sketch, visit, move) for move in _as_written(visit))
            visits.update(branches)
            is_unseen = sketch.look in ("ahead", "pruned", "hidden")
            if is_unseen and not isinstance(sketch.node, Tree):
                for child in branches:
                    child.look = "hidden"
            return list(branches)

        return grow(top, children_of, most)

    def around_current(self, rows: int, columns: int) -> Sketch:
        """The current node, its nearest ancestors, and some of the moves at each of them."""
        path = [self.trace.steps[self.step]]
        length = rows - 1 if path[0].moves else rows  # The current node's moves take a row.
        while path[0].parent and len(path) < length:
            path.insert(0, path[0].parent)
        top = self.top(path[0])
        on_path = {top: 0}  # Each one's place in `path`.

        def children_of(sketch: Sketch) -> list[Sketch]:
            if on_path.get(sketch, len(path)) >= len(path):
                return []
            visit = path[on_path[sketch]]
            moves, latest = self._row_of(visit, columns)
            room = columns if len(moves) <= columns else columns - 2  # Less the two stand-ins.
            first = max(0, min(latest - room // 2, len(moves) - room))
            shown = [self._branch(sketch, visit, move)[0] for move in moves[first : first + room]]
            if shown:
                on_path[shown[latest - first]] = on_path[sketch] + 1
            rest = len(moves) - first - len(shown)
            return [*sketch.more(first, Gap.BEFORE), *shown, *sketch.more(rest, Gap.AFTER)]

        return grow(top, children_of)

    def _row_of(self, visit: Visit, columns: int) -> tuple[list[Move], int]:
        """A visit's moves in the order to show them, and the place of the one that has to show.

        That is the one last tried or, when the search is done, the one that it recommends.
        """
        moves = list(dict.fromkeys(visit.moves))
        # A row too long to show stays in the order of trying, or the view would leap along it.
        if moves and (len(moves) <= columns or isinstance(visit.node, Tree)):
            moves = _as_written(visit)
        if self.step == len(self.trace) - 1 and self._best_move(visit) in moves:
            return moves, moves.index(self._best_move(visit))
        tried = [child for child in visit.children if child.entered <= self.step]
        return moves, moves.index(visit.moves[len(tried) - 1]) if tried else 0

    def _best_move(self, visit: Visit) -> Move:
        """A figure shows what the search returned, and the stepper what its sentence advises."""
        return self.narrator.advised(visit) if self.current else visit.best_move

    def top(self, visit: Visit) -> Sketch:
        sketch = sketch_of(visit.node, self.narrator.maximiser)
        sketch.moves = line_to(visit)
        return self._visited(sketch, visit, is_best=self.current is None)

    def _branch(self, parent: Sketch, visit: Visit, move: Move) -> tuple[Sketch, Visit | None]:
        sketch = parent.after(move)
        # A student's search may try a move twice; the latest try is the one to show.
        tries = [each for to, each in zip(visit.moves, visit.children, strict=False) if to == move]
        begun = [each for each in tries if each.entered <= self.step]
        if tries:  # It may also go on with a mirror image.
            sketch.node = (begun or tries)[-1].node
        if not begun:
            is_cut = not tries and visit.children and visit.children[-1].left <= self.step
            sketch.look = "pruned" if is_cut else "ahead"
            return sketch, tries[0] if tries else None
        is_done = self.step == len(self.trace) - 1
        is_best = is_done and parent.look in ("best", "current") and move == self._best_move(visit)
        return self._visited(sketch, begun[-1], is_best), begun[-1]

    def _visited(self, sketch: Sketch, visit: Visit, is_best: bool) -> Sketch:
        narrator, step = self.narrator, self.step
        value = narrator.value(visit, step)
        is_given = isinstance(visit.node, Tree) and visit.node.is_over  # Its box holds its worth.
        if not is_given:
            sketch.value, sketch.remark = value or "?", narrator.remark(visit, step)
        is_open = step < visit.left or visit is self.current
        if visit is narrator.wrong and visit.left <= step:
            sketch.look = "wrong"
        elif visit is self.current:
            sketch.look = "current"
        elif is_best:
            sketch.look = "best"
        elif self.current and step <= visit.left:
            sketch.look = "path"
        if narrator.is_reordered:
            earlier = self.trace.stats_at(0).visits - 1  # In shallower searches.
            sketch.order = self.trace.stats_at(visit.entered).visits - earlier
        if visit.source in ("cache", "twin"):
            sketch.tag = "cached" if visit.source == "cache" else "twin"
        if narrator.has_window(visit) and (is_open or self.current is None):
            alpha, beta = map(number, narrator.window(visit, step))
            notes = f"α {alpha}", f"β {beta}"  # A row of boards has no width to spare.
            sketch.notes = ("  ".join(notes),) if isinstance(visit.node, Tree) else notes
        return sketch


def _spared(sketch: Sketch) -> list[Sketch]:
    """A textbook's tree also shows the branches that the search never entered."""
    if not isinstance(sketch.node, Tree):
        return []
    children = [sketch.after(move) for move in sketch.node.moves]
    for child in children:
        child.look = "pruned" if sketch.look == "pruned" else "ahead"
    return children


def _as_written(visit: Visit) -> list[Move]:
    """The legal moves, and then any others that a student's search has made."""
    return list(dict.fromkeys([*face_of(visit.node).in_reading_order(), *visit.moves]))
