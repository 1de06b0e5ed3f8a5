"""The answers to a worksheet, each with its reason: for the quiz, and for an exam's key."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ttt.checks import TooLargeError, check_options, quote
from ttt.drawing.numbers import number
from ttt.search import Tree, run
from ttt.search.trace import Visit
from ttt.trees.narration import Narrator, line_to
from ttt.trees.scene import Moves, Sketch
from ttt.trees.worksheets import worksheet

MAX_NODES = 400
OPTIONS = ("prune", "cut_on_tie", "order", "depth", "heuristic")


class Answer(NamedTuple):
    step: int  # When the search settles it, so the earliest wrong answer is the first mistake.
    moves: Moves
    asked: str  # "value", "α", "β", or "cut" for the branch that leads to the node.
    accepted: tuple[float, ...]  # The first is the key's. For a cut, 1 if the branch is pruned.
    why: str
    bound: str = ""  # "≤" or "≥", if that is all that the search proves of a value.


class Exercise:
    """A tree, the blank worksheet for a search of it, and what belongs in the blanks."""

    def __init__(self, tree: Tree, **options: Any) -> None:
        if not isinstance(tree, Tree) or tree.is_over:
            raise ValueError(
                f"{quote(tree)} is not a Tree with branches, "
                "such as ttt.search.Tree([[3, 12], [2, 4]])."
            )
        check_options(options, OPTIONS)
        if (size := len(list(tree.walk()))) > MAX_NODES:
            raise TooLargeError(f"The tree has {size:,} nodes; an exercise takes {MAX_NODES}.")
        if options.get("depth") == 0:
            raise ValueError("With depth=0 there is nothing to ask. Use 1 or more.")
        self.tree, self.result = tree, run(tree, **{"prune": True, **options}, trace=True)
        assert self.result.trace is not None
        self.trace, self._narrator = self.result.trace, Narrator(self.result.trace)
        self._cut_sign = self._narrator.cut_sign
        self.answers = sorted(self._answers(self.trace.root), key=lambda answer: answer.step)

    def blank(self) -> Sketch:
        depth = self.trace.limit.depth if self.trace.limit else self.tree.plies_left
        return worksheet(self.tree, depth, self.trace)

    def filled(self) -> Sketch:
        top = self.blank()
        sketches = {sketch.moves: sketch for sketch in top.walk()}
        for answer in self.answers:
            sketch = sketches[answer.moves]
            if answer.asked != "cut":
                sketch.boxes[answer.asked] = answer.bound + number(answer.accepted[0])
            elif answer.accepted[0]:
                for below in sketch.walk():
                    below.look = "pruned"
        return top

    def pruned_leaves(self) -> list[str]:
        """Their values, from left to right."""
        pruned = (sketch for sketch in self.filled().walk() if sketch.look == "pruned")
        return [sketch.value for sketch in pruned if not sketch.children]

    def task(self) -> str:
        if not self.trace.prune:
            return "Give the value of each node. All values are in MAX's view."
        visits = "in the best order" if self._narrator.is_reordered else "from left to right"
        return (
            f"Search with alpha-beta, {visits}, cutting when α {self._cut_sign} β. For each node "
            "that is reached, give the value that it returns, in MAX's view: the best that it has "
            "seen, even outside its window (fail-soft). Give its α and β when its search ends. "
            "Strike out each branch that is pruned."
        )

    def _answers(self, visit: Visit) -> Iterator[Answer]:
        if not visit.children:
            return
        moves, last = line_to(visit), visit.children[-1]
        for move, child in zip(visit.moves, visit.children, strict=False):
            if self.trace.prune:
                why = self._why_searched(visit, child.entered)
                yield Answer(child.entered, (*moves, move), "cut", (0,), why)
            yield from self._answers(child)
        for move in visit.pruned:
            yield Answer(last.left, (*moves, move), "cut", (1,), self._narrator.tell(last.left)[1])
        yield self._value(visit)
        if self.trace.prune and visit.node.turn != "CHANCE":
            yield from self._window(visit)

    def _value(self, visit: Visit) -> Answer:
        narrator = self._narrator
        side, value = narrator.side(visit), narrator.result(visit)
        seen = ", ".join(number(narrator.result(child)) for child in visit.children)
        does = {"MAX": "takes the highest", "MIN": "takes the lowest"}.get(side)
        why = f"{side} {does or 'takes the average, by their chances,'} of the values"
        why += f" seen before the cut ({seen})" if visit.pruned else f" below ({seen})"
        why += f", which is {number(value)}."
        alpha, beta = narrator.window(visit, visit.entered)
        if not alpha <= value <= beta and side != "CHANCE":
            edge = f"α = {number(alpha)}" if value < alpha else f"β = {number(beta)}"
            why += f" The search is fail-soft, so it returns that and not {edge}."
        return Answer(
            visit.children[-1].left,
            line_to(visit),
            "value",
            (value,),
            why,
            narrator.bound_sign(visit, visit.left),
        )

    def _window(self, visit: Visit) -> Iterator[Answer]:
        side, step = self._narrator.side(visit), visit.children[-1].left
        first, before, after = (
            dict(zip("αβ", self._narrator.window(visit, at), strict=True))
            for at in (visit.entered, step - 1, step)
        )
        for name in "αβ":
            source = "is handed down as" if visit.parent else "starts as"
            why, accepted = f"{name} {source} {number(first[name])}", [after[name]]
            if name != ("α" if side == "MAX" else "β"):
                why += f", and {side} never changes it."
            elif after[name] == first[name]:
                why += f", and no value found here is better than that for {side}."
            else:
                why += f", and {side} moves it to its best value, {number(after[name])}."
            if self._narrator.crosses(visit, step) and before[name] != after[name]:
                accepted.append(before[name])
                why += f" If you test for the cut first, it stays {number(before[name])}."
            yield Answer(step, line_to(visit), name, tuple(accepted), why)

    def _why_searched(self, visit: Visit, step: int) -> str:
        if visit.node.turn == "CHANCE":
            return f"{visit.node} needs every outcome for its average."
        alpha, beta = map(number, self._narrator.window(visit, step))
        return (
            f"When its turn comes, {visit.node} has α = {alpha} and β = {beta}, "
            f"and a cut needs α {self._cut_sign} β after a value has come back."
        )
