"""A walk down the game tree: a line of play, and on each row the moves that it chose among."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ttt import engine
from ttt.node import ByNode, Move, Node, face_of, key_of, move_name, utility_of, win_value
from ttt.search.outcomes import Appraisal, Outcome
from ttt.trees.next_plies import (
    FEW,
    SECONDS_A_LEVEL,
    Choice,
    branch,
    choices,
    in_order,
    rank_of,
    worth,
    written,
)
from ttt.trees.prospects import prospects
from ttt.trees.scene import Look, Moves, Sketch, grow, sketch_of
from ttt.work import Clock

SECONDS_A_ROW = 0.15  # In a big game, below the first row.
MAX_ROWS_AHEAD = 100
MOVES_NAMED = 4  # The last few of a long line.


@dataclass(frozen=True)
class Walk:
    """Values are for `maximiser`. Below the moves in `line`, each row follows its best."""

    root: Node
    line: Moves = ()
    is_folded: bool = True
    opened: Moves | None = None  # The node with many moves whose moves all show.
    maximiser: Hashable = "X"
    known: ByNode[list[Choice]] = field(default_factory=ByNode, compare=False)
    # Most nodes outlast a click. These are never changed, so their pictures can be kept too.
    plain: dict[tuple[Moves, Choice, bool], Sketch] = field(default_factory=dict, compare=False)

    def sketch(self, most: int, seconds: float) -> tuple[Sketch, bool]:
        """The rows that `seconds` allow, and whether those are all.

        A row of many moves has room for `most` nodes. Asked again, it goes further.
        """
        clock, top = Clock(seconds), sketch_of(self.root, self.maximiser)
        last_row = len(self.line) + MAX_ROWS_AHEAD
        followed = {top: False}  # With whether the side to move there is proved to be lost.
        passed: set[Hashable] = set()
        ends: list[Sketch] = []

        def children_of(sketch: Sketch) -> list[Sketch]:
            node, depth = sketch.node, len(sketch.moves)
            if sketch not in followed or node is None:
                return []
            # The best line would go round for ever. Whoever chooses this node may go round again.
            if key_of(node) in passed and depth > len(self.line):
                sketch.tag = "repeats"
                sketch.hint += "\nThis position has come up before. Choose it to go on."
            if node.is_over or sketch.tag or depth == last_row:
                ends.append(sketch)
                return []
            passed.add(key_of(node))
            is_slow = not engine.cost(node).has_table and node not in self.known
            if clock.has_passed() and is_slow and depth >= max(1, len(self.line)):
                return []
            row = self._choices(node, depth, is_lost=followed[sketch])
            children, onward, appraisal = self._row(sketch, node, row, most)
            is_won = isinstance(appraisal, Outcome) and appraisal.value == win_value(node)
            followed[onward] = is_won and not onward.moves_again
            return children

        grow(top, children_of)
        if self.root.is_over:
            appraisal: Appraisal = Outcome(utility_of(self.root), 0)
        else:
            row = self.known[self.root]
            appraisal = worth(self.root, row[0].appraisal, row)
        top.value, top.look = written(appraisal, top.side), "path" if self.line else "current"
        top.hint = f"Now: {prospects(top, top.side, appraisal)}."
        _count_games(top)
        return top, bool(ends)

    def moves_at(self, node: Node) -> list[Move]:
        """The very objects that the pictures hold, where the game makes new ones each time."""
        shown = [move for choice in self.known.get(node, ()) for move in choice.moves]
        return shown or list(node.moves)

    def _choices(self, node: Node, depth: int, is_lost: bool) -> list[Choice]:
        if node not in self.known:
            appraisals = dict(engine.appraise(node, SECONDS_A_ROW if depth else SECONDS_A_LEVEL))
            for move, appraisal in appraisals.items():
                if is_lost and not isinstance(appraisal, Outcome):
                    appraisals[move] = Outcome(-win_value(node), None)
            self.known[node] = choices(node, appraisals)
        return self.known[node]

    def _row(
        self, parent: Sketch, node: Node, row: list[Choice], most: int
    ) -> tuple[list[Sketch], Sketch, Appraisal]:
        """The children to show, the one that is followed, and what its move leads to."""
        depth, best = len(parent.moves), rank_of(row[0])
        chosen = self.line[depth] if depth < len(self.line) else row[0].moves[0]
        shown = row = list(self._mirrored(row, chosen))
        followed = next(choice for choice in row if choice.moves[0] == chosen)
        count = sum(len(choice.moves) for choice in row)
        if count <= FEW:
            shown = in_order(node, row)
        elif len(row) > most and parent.moves != self.opened:
            few = row[: most - 1]
            shown = few if followed in few else [*few[:-1], followed]
        children = [self._plain(parent, each, rank_of(each) == best) for each in shown]
        place = shown.index(followed)
        onward = children[place] = replace(children[place], look=self._look_at(depth + 1))
        left_out = count - sum(len(choice.moves) for choice in shown)
        for stand_in in parent.more(left_out):
            stand_in.hint = f"Show the other {left_out} moves"
            children.append(stand_in)
        return children, onward, followed.appraisal

    def _plain(self, parent: Sketch, choice: Choice, is_best: bool) -> Sketch:
        key = parent.moves, choice, is_best
        if key not in self.plain:
            child = self.plain[key] = branch(parent, choice)
            child.label += " ★" if is_best else ""
            names = self._names(child.moves)
            about = prospects(child, parent.side, choice.appraisal, names[-1])
            child.hint = f"After {', '.join(names)}: {about}."
            _count_games(child)
            if parent.node is not None and len(choice.moves) > 1:
                child.hint += f"\nMirror images: {face_of(parent.node).in_words(choice.moves)}."
        return self.plain[key]

    def _names(self, line: Moves) -> list[str]:
        node, names = self.root, []
        for move in line:
            names.append(move_name(node, move))
            node = node.after(move)
        return ["…", *names[-MOVES_NAMED:]] if len(names) > MOVES_NAMED else names

    def _look_at(self, depth: int) -> Look:
        """Of the node that is followed: above the chosen one, the chosen one, or below it."""
        if depth == len(self.line):
            return "current"
        return "path" if depth < len(self.line) else "best"

    def _mirrored(self, row: list[Choice], chosen: Move) -> Iterator[Choice]:
        for moves, appraisal in row:
            if self.is_folded:  # The chosen move stands for its mirror images.
                yield Choice(tuple(sorted(moves, key=lambda move: move != chosen)), appraisal)
            else:
                yield from (Choice((move,), appraisal) for move in moves)


def _count_games(sketch: Sketch) -> None:
    position: Any = sketch.node
    if position is not None and engine.cost(position).has_table and not position.is_over:
        wins, draws, losses, _ = engine.table_of(position.rules).endings(position)
        x_wins, o_wins = (wins, losses) if position.turn == "X" else (losses, wins)
        sketch.shares = x_wins, draws, o_wins
        sketch.hint += f"\nGames from here: X wins {x_wins:,}, draws {draws:,}, O wins {o_wins:,}."
