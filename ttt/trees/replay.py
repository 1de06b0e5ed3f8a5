"""A trace as a story for the stepper."""

from contextlib import suppress

from ttt.checks import TooLargeError
from ttt.drawing.sheet import is_cropped
from ttt.node import face_of, side_name
from ttt.search import Tree
from ttt.search.trace import Trace
from ttt.trees.glyphs import glyph_of
from ttt.trees.layout import Layout, in_rows, tidy
from ttt.trees.narration import Narrator, line_to
from ttt.trees.scene import Sketch, sketch_of
from ttt.trees.shapes import LINE
from ttt.trees.steps import ABOVE, BESIDE, LEAST_ZOOM, Step, counted, zoom
from ttt.trees.traces import TraceSketcher

MAX_NODES = 130  # In a tree that is shown whole. In a larger one the view follows the search.
SAVED_PAGE = (1220, 420)  # A textbook tree is kept whole if it can shrink to fit here, at 1280x720.


class Replay:
    """A step costs the same however long the trace is."""

    way_out = "Start from a later position or a smaller tree, or use prune=True or a small depth=."

    def __init__(self, narrator: Narrator, framed_as: "Replay | None" = None) -> None:
        """`framed_as` is a deeper search of the same root, whose picture's size this one takes."""
        self.narrator, self.trace = narrator, narrator.trace
        self.code = narrator.pseudo_code()
        self._whole: Layout | None = None
        if framed_as is None:
            self._whole = self._whole_layout()
        elif (frame := framed_as._whole) and (own := self._whole_layout()):
            self._whole = own.centred_in(frame.width, frame.height)
        if self._whole is None:
            glyph = glyph_of(sketch_of(self.trace.root.node))
            self._columns = max(5, min(9, int(540 / (glyph.left + glyph.right + 4))))
            diagram = face_of(self.trace.root.node).diagram
            if diagram and diagram.plan.gravity and diagram.plan.shape[1] <= 7:
                self._columns = max(self._columns, diagram.plan.shape[1])  # Worth a smaller scale.
            self._rows = 3 if self.trace.prune else 4  # α and β take room.
            first_dive = [self._nearby(step)[1] for step in range(min(len(self), 12))]
            self._height = max(layout.height for layout in first_dive) + LINE  # For a tag.
            if self.trace.limit and self.trace.prune:
                self._height += (self._rows - 1) * LINE  # For "(guess)" under a bound.
            if framed_as and not framed_as._whole:
                self._height = max(self._height, framed_as._height)

    def __len__(self) -> int:
        return len(self.trace)

    def __getitem__(self, step: int) -> Step:
        if self._whole:
            scene, layout = self._sketcher(step).whole(MAX_NODES), self._whole
        else:
            scene, layout = self._nearby(step)
            layout = layout.centred_in(0, self._height)
        lit, sentence = self.narrator.tell(step)
        return Step(scene, layout, lit, sentence, self._counters(step), self._caption(scene, step))

    def __str__(self) -> str:
        return counted(len(self) // 2, "visits")

    def jumps(self, step: int) -> dict[str, int]:
        visit = self.trace.steps[step]
        if step == visit.left and step + 1 < len(self):  # Between subtrees: take the next one.
            visit = self.trace.steps[step + 1]
        wrong = self.narrator.wrong
        return {"Step over": visit.left} | ({"First mistake": wrong.left} if wrong else {})

    def place(self, step: int) -> tuple[Trace, int]:
        """What `same_place` takes."""
        return self.trace, step

    def same_place(self, other: Trace, step: int) -> int:
        """The step that matches one of another search, or that shows why none does."""
        theirs, ours = other.steps[step], self.trace.root
        for move in line_to(theirs):
            if not ours.children:
                return ours.entered
            if move in ours.pruned:
                return ours.children[-1].left
            ours = ours.children[ours.moves.index(move)]
        return ours.entered if step == theirs.entered else ours.left

    def _sketcher(self, step: int) -> TraceSketcher:
        return TraceSketcher(self.trace, step, self.narrator)

    def _whole_layout(self) -> Layout | None:
        steps = self.trace.steps
        if len(steps) > 2 * MAX_NODES or any(len(set(v.moves)) < len(v.moves) for v in steps):
            return None
        with suppress(TooLargeError):
            last = self._sketcher(len(self) - 1).whole(MAX_NODES, MAX_NODES)
            # Only the running call changes, so these are all the captions that need room.
            moments = (self._sketcher(at).top(self.narrator.frame(at)) for at in range(len(self)))
            layout = tidy(last, *moments)
            if isinstance(last.node, Tree) and zoom(layout, SAVED_PAGE) >= LEAST_ZOOM:
                return layout
            if any(zoom(layout, room) >= 1 for room in (ABOVE, BESIDE)):
                return layout
        return None

    def _nearby(self, step: int) -> tuple[Sketch, Layout]:
        scene = self._sketcher(step).around_current(self._rows, self._columns)
        if isinstance(scene.node, Tree):  # As in the book, no node stands under another's parent.
            return scene, tidy(scene).centred_in(BESIDE[0], 0)
        return scene, in_rows(scene, BESIDE[0])

    def _counters(self, step: int) -> dict[str, int]:
        stats = self.narrator.stats(step)
        counters = {"visits": stats.visits, "leaves": stats.leaves}
        if self.trace.prune:
            counters["cut-offs"] = stats.cutoffs
        if self.trace.cache:
            counters |= {"hits": stats.cache_hits, "cached": stats.cache_size}
        return counters

    def _caption(self, scene: Sketch, step: int) -> str:
        root, values = self.trace.root.node, "".join(each.value for each in scene.walk())
        entries = {
            self.narrator.view: True,
            f"MAX is {side_name(self.narrator.maximiser)}": self.narrator.maximiser != "MAX",
            "#n: order of visits": self.narrator.is_reordered,
            "…: so far": "…" in values,
            "≈: a guess": "≈" in values,
            "boards cropped": is_cropped(face_of(root)),
            self.narrator.path(step): not self._whole,
        }
        return " · ".join(entry for entry, applies in entries.items() if applies)
