"""What a picture of a tree shows, node by node, before anything is placed or drawn."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from math import inf
from typing import Literal

from ttt.checks import TooLargeError
from ttt.drawing.numbers import number
from ttt.drawing.sheet import is_cropped
from ttt.node import Move, Node, face_of, max_side, move_name, opening_of, side_name
from ttt.search import Tree

# "ahead" is not reached yet and is drawn faint; "hidden" only keeps its place.
Look = Literal["plain", "best", "path", "current", "wrong", "pruned", "ahead", "hidden"]
Moves = tuple[Move, ...]

MAX_NODES = 2000


class Gap(Enum):
    """Ends the `moves` of a stand-in for moves that are left out. No game has these as moves."""

    MORE = "more"
    BEFORE = "before"
    AFTER = "after"


@dataclass(eq=False)
class Sketch:
    """A node and all that is written round it. The node's kind decides its shape."""

    node: Node | None  # None stands for moves that are left out.
    moves: Moves = ()  # From the top of the picture. No two sketches in a picture share them.
    maximiser: Hashable = "MAX"  # The turn that values are written for.
    name: str = ""
    label: str = ""  # Of the edge that leads here.
    lit: tuple[int, ...] = ()  # In a grid, the cell of the move that led here.
    mirrors: int = 1  # The moves that it stands for.
    moves_again: bool = False  # The side that moved here is still to move.
    order: int | None = None  # When it was visited.
    value: str = ""
    remark: str = ""  # A word on the value.
    notes: tuple[str, ...] = ()  # Lines under the node.
    tag: str = ""  # A highlighted word, such as "cached".
    boxes: dict[str, str] = field(default_factory=dict)  # Caption to content; "" is to fill in.
    longest_answer: str = ""  # Each box has room for it, so that no box's size is a clue.
    shares: tuple[int, int, int] | None = None  # A bar: X's wins, draws, O's wins.
    hint: str = ""  # For the pointer and for screen readers.
    look: Look = "plain"
    children: list[Sketch] = field(default_factory=list)

    @property
    def side(self) -> str:
        """Who moves here: "MAX", "MIN" or "CHANCE"."""
        if self.node is None:
            return ""
        if isinstance(self.node, Tree):
            return self.node.turn
        return "MAX" if self.node.turn == self.maximiser else "MIN"

    def after(self, move: Move) -> Sketch:
        """The sketch that a move leads to, named and labelled. The caller adds it to `children`."""
        assert self.node is not None
        node = self.node.after(move)
        child = sketch_of(node, self.maximiser)
        child.moves = (*self.moves, move)
        if isinstance(self.node, Tree):
            chance = chance_text(self.node.chances[move]) if self.node.chances else ""
            child.label = f"{self.node.children[move].action} {chance}".strip()
            return child
        child.label = move_name(self.node, move)
        child.moves_again = node.turn == self.node.turn and not node.is_over
        child.lit = face_of(self.node).cells_of([move])
        return child

    def more(self, count: int, gap: Gap = Gap.MORE) -> list[Sketch]:
        """A stand-in for `count` moves that are left out, if any are.

        `gap` tells it from another in the same family.
        """
        return [Sketch(None, (*self.moves, gap), value=f"+{count}")] if count else []

    def walk(self) -> Iterator[Sketch]:
        yield self
        for child in self.children:
            yield from child.walk()


def sketch_of(node: Node, maximiser: Hashable = None) -> Sketch:
    """The top of a picture. By default, values are for the side to move there."""
    sketch = Sketch(node, maximiser=max_side(node) if maximiser is None else maximiser)
    if isinstance(node, Tree):
        sketch.name, sketch.value = node.name, number(node.leaf) if node.is_over else ""
    return sketch


def grow(
    top: Sketch, children_of: Callable[[Sketch], list[Sketch]], max_nodes: float = inf
) -> Sketch:
    """Every scene is built so: each node, parents first, is asked for the children to show."""
    waiting, made = [top], 1
    while waiting:
        sketch = waiting.pop()
        sketch.children = children_of(sketch)
        made += len(sketch.children)
        if made > max_nodes:
            raise TooLargeError(
                f"At this depth the picture has over {max_nodes:,} nodes. "
                "Use a smaller depth, or follow the search with ttt.step_through."
            )
        waiting += [child for child in reversed(sketch.children) if child.node is not None]
    return top


def first_side(start: Node) -> Hashable:
    """Whose view the pictures beside a game keep to: X's, or else that of the side that starts."""
    return max_side(opening_of(start))


def chance_text(chance: Fraction) -> str:
    return str(chance) if chance.denominator < 10 else number(float(chance))


def key(root: Sketch) -> str:
    """What the signs in a picture mean."""
    nodes = list(root.walk())
    assert root.node is not None
    face = face_of(root.node)
    has_stars = any(each.label.endswith(" ★") for each in nodes)
    whose = "MAX" if root.maximiser == "MAX" else f"{side_name(root.maximiser)} (MAX)"
    entries = {
        f"Values for {whose}": True,
        "★ best": has_stars,
        "thick: best line": not has_stars and any(each.look == "best" for each in nodes[1:]),
        "≈ estimated": any("≈" in each.value for each in nodes),
        "×n mirror images": any(each.mirrors > 1 for each in nodes),
        "struck out: pruned": any(each.look == "pruned" for each in nodes),
        "#n: order of visits": any(each.order is not None for each in nodes),
        "bar: X's wins, draws, O's wins below": any(each.shares for each in nodes),
        "boards cropped round the move": is_cropped(face),
        "layers in reading order": face.diagram and len(face.diagram.plan.shape) > 2,
    }
    return " · ".join(entry for entry, applies in entries.items() if applies)
