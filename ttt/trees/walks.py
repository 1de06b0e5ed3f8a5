"""A walk down the game tree: a line of play, and on each row the moves that it chose among."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ttt.board import DRAW, LOSS, OTHER, WIN, Position
from ttt.board.cells import list_cells
from ttt.board.position import describe
from ttt.engine.tables import MAX_TABLE_CELLS, whole_game
from ttt.formats.numbers import number
from ttt.players.hints import Appraisal, rank
from ttt.search.outcomes import Outcome
from ttt.trees.next_plies import SECONDS_A_LEVEL, Choice, branch, choices, worth, written
from ttt.trees.scene import Look, Moves, Sketch, grow, sketch_of
from ttt.work import Clock

SECONDS_A_ROW = 0.15  # On a big board, below the first row.
MAX_ROWS_AHEAD = 100
MOVES_NAMED = 4  # The last few of a long line.
SMALL = 9  # A board of this many cells always shows all its moves.


@dataclass(frozen=True)
class Walk:
    """Values are for X. Below the moves in `line`, each row follows its best."""

    root: Position
    line: tuple[int, ...] = ()
    is_folded: bool = True
    opened: tuple[int, ...] | None = None  # The node of a big board whose moves all show.
    known: dict[Position, list[Choice]] = field(default_factory=dict, compare=False)
    # Most nodes outlast a click. These are never changed, so their pictures can be kept too.
    plain: dict[tuple[Moves, Choice, bool], Sketch] = field(default_factory=dict, compare=False)

    def sketch(self, most: int, seconds: float) -> tuple[Sketch, bool]:
        """The rows that `seconds` allow, and whether those are all.

        A row of a big board has room for `most` nodes. Asked again, it goes further.
        """
        clock, top = Clock(seconds), sketch_of(self.root, "X")
        last_row = len(self.line) + MAX_ROWS_AHEAD
        followed: dict[Sketch, Appraisal | None] = {top: None}  # With the move that led there.

        def is_an_end(sketch: Sketch) -> bool:
            return sketch.node is None or sketch.node.is_over or len(sketch.moves) == last_row

        def children_of(sketch: Sketch) -> list[Sketch]:
            if sketch not in followed or is_an_end(sketch):
                return []
            position = sketch.node
            assert isinstance(position, Position)
            is_slow = position.rules.size > MAX_TABLE_CELLS and position not in self.known
            may_wait = len(sketch.moves) >= max(1, len(self.line))
            if clock.has_passed() and is_slow and may_wait:
                return []
            row = self._choices(position, followed[sketch])
            children, onward, appraisal = self._row(sketch, position, row, most)
            followed[onward] = appraisal
            return children

        grow(top, children_of)
        appraisal: Appraisal = Outcome(self.root.utility, 0)
        if top.children:
            appraisal = worth(self.known[self.root][0].appraisal, self.known[self.root])
        top.value, top.look = written(appraisal, top.side), "path" if self.line else "current"
        _annotate(top, self.root, _prospects(self.root, self.root.turn, appraisal, 0))
        return top, any(map(is_an_end, followed))

    def _choices(self, position: Position, arrival: Appraisal | None) -> list[Choice]:
        if position not in self.known:
            found = choices(position, SECONDS_A_LEVEL if arrival is None else SECONDS_A_ROW)
            if isinstance(arrival, Outcome) and arrival.value == WIN:  # So every reply loses.
                found = [
                    Choice(
                        cells, appraisal if isinstance(appraisal, Outcome) else Outcome(LOSS, None)
                    )
                    for cells, appraisal in found
                ]
            self.known[position] = sorted(found, key=_rank, reverse=True)
        return self.known[position]

    def _row(
        self, parent: Sketch, position: Position, row: list[Choice], most: int
    ) -> tuple[list[Sketch], Sketch, Appraisal]:
        """The children to show, the one that is followed, and what its move leads to."""
        depth, best = len(parent.moves), _rank(row[0])
        chosen = self.line[depth] if depth < len(self.line) else row[0].cells[0]
        row = list(self._mirrored(row, chosen))
        if position.rules.size <= SMALL:
            row.sort(key=lambda choice: choice.cells[0])
        followed = next(choice for choice in row if choice.cells[0] == chosen)
        shown = row
        if position.rules.size > SMALL and len(row) > most and parent.moves != self.opened:
            few = row[: most - 1]
            shown = few if followed in few else [*few[:-1], followed]
        children = [self._plain(parent, position, each, _rank(each) == best) for each in shown]
        place = shown.index(followed)
        onward = children[place] = replace(children[place], look=self._look_at(depth + 1))
        left_out = len(position.moves) - sum(len(choice.cells) for choice in shown)
        for stand_in in parent.more(left_out):
            stand_in.hint = f"Show the other {left_out} moves"
            children.append(stand_in)
        return children, onward, followed.appraisal

    def _plain(self, parent: Sketch, position: Position, choice: Choice, is_best: bool) -> Sketch:
        key = parent.moves, choice, is_best
        if key not in self.plain:
            self.plain[key] = _child(parent, position, choice, is_best)
        return self.plain[key]

    def _look_at(self, depth: int) -> Look:
        """Of the node that is followed: above the chosen one, the chosen one, or below it."""
        if depth == len(self.line):
            return "current"
        return "path" if depth < len(self.line) else "best"

    def _mirrored(self, row: list[Choice], chosen: int) -> Iterator[Choice]:
        for cells, appraisal in row:
            if self.is_folded:  # The chosen move stands for its mirror images.
                yield Choice(tuple(sorted(cells, key=lambda cell: cell != chosen)), appraisal)
            else:
                yield from (Choice((cell,), appraisal) for cell in cells)


def _rank(choice: Choice) -> tuple[float, float]:
    return rank(choice.appraisal)


def _child(parent: Sketch, position: Position, choice: Choice, is_best: bool) -> Sketch:
    child, after = branch(parent, choice), position.after(choice.cells[0])
    _annotate(child, after, _prospects(after, position.turn, choice.appraisal, 1))
    child.label += " ★" if is_best else ""
    if len(choice.cells) > 1:
        child.hint += f"\nMirror images: {list_cells(position.rules, choice.cells)}."
    return child


def _annotate(sketch: Sketch, position: Position, about: str) -> None:
    """The hint's first line says where this is, and who wins."""
    named = " ".join(map(position.move_name, sketch.moves[-MOVES_NAMED:]))
    after = "After … " if len(sketch.moves) > MOVES_NAMED else "After "
    sketch.hint = f"{after + named if named else 'Now'}: {about}."
    if position.rules.size <= MAX_TABLE_CELLS and not position.is_over:
        wins, draws, losses, _ = whole_game(position.rules).endings(position)
        x_wins, o_wins = (wins, losses) if position.turn == "X" else (losses, wins)
        sketch.shares = x_wins, draws, o_wins
        sketch.hint += f"\nGames from here: X wins {x_wins:,}, draws {draws:,}, O wins {o_wins:,}."


def _prospects(position: Position, side: str, appraisal: Appraisal, played: int) -> str:
    """An appraisal for `side` in words. `played` of the plies that it counts lie behind."""
    if position.is_over:
        return f"{describe(position)}, and the game is over"
    if not isinstance(appraisal, Outcome):
        for_x = appraisal if side == "X" else -appraisal
        return f"estimated at {number(for_x)} for X"
    if appraisal.value == DRAW:
        return "a draw with best play"
    winner = side if appraisal.value == WIN else OTHER[side]
    if not appraisal.plies:
        return f"{winner} wins with best play"
    left = appraisal.plies - played
    return f"{winner} wins in {left} {'ply' if left == 1 else 'plies'} with best play"
