"""Why a move wins, draws or loses: the line that proves it."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ttt import engine
from ttt.board import DRAW, OTHER, WIN, Position
from ttt.board.cells import Cell, labels, list_cells, read_cell
from ttt.board.errors import check_seconds
from ttt.board.picture import image_tag
from ttt.board.position import check_position
from ttt.board.threats import completing_cells
from ttt.search.heuristics import busiest_first
from ttt.search.outcomes import Outcome, best_moves


class Ply(NamedTuple):
    move: int
    position: Position  # After the move.
    note: str

    @property
    def title(self) -> str:
        return f"{OTHER[self.position.turn]} {labels(self.position.rules)[self.move]}"


@dataclass(frozen=True)
class Explanation:
    """`line` starts with the move in question, and goes on with best play by both sides."""

    outcome: Outcome
    line: tuple[Ply, ...]

    @property
    def summary(self) -> str:
        first, last = self.line[0], self.line[-1]
        if self.outcome.value == DRAW:
            return f"{first.title} draws: after it, neither side can force a win."
        verdict = "wins" if self.outcome.value == WIN else "loses"
        if len(self.line) == 1:
            return f"{first.title} {verdict} at once."
        forks = [ply.title for ply in self.line if "fork" in ply.note]
        how = f", through the fork {forks[0]}" if forks and forks[0] != first.title else ""
        return (
            f"{first.title} {verdict}: whatever the defence, {last.position.winner} "
            f"wins within {len(self.line)} plies{how}."
        )

    def __repr__(self) -> str:
        plies = (f"  {ply.title}{': ' * bool(ply.note)}{ply.note}" for ply in self.line)
        return "\n".join([self.summary, *plies])

    def _repr_html_(self) -> str:
        # A card is as wide as its board. The words, with no width of their own, wrap to fit it.
        cards = "".join(
            '<div style="display:inline-block;vertical-align:top;margin:0 10px 10px 0;'
            'line-height:1.3;text-align:center">'
            + image_tag(ply.position, highlight=ply.position.final_line or [ply.move])
            + '<div style="width:0;min-width:100%">'
            + f"<b>{number}. {ply.title}</b><br>{escape(ply.note)}</div></div>"
            for number, ply in enumerate(self.line, 1)
        )
        return f"<p><b>{escape(self.summary)}</b></p><div>{cards}</div>"


def explain(position: Position, move: Cell, *, seconds: float = 60) -> Explanation:
    """Prove what `move` leads to, or raise TimeoutError if a position takes over `seconds`."""
    check_seconds(seconds)
    cell = read_cell(check_position(position).rules, move)
    line = [_ply(position, cell)]
    while not (now := line[-1].position).is_over:
        choices = best_moves(engine.evaluate(now, seconds=seconds))
        # Among equals, show the move that a person would try: a block before a shrug.
        line.append(_ply(now, next(cell for cell in busiest_first(now) if cell in choices)))
    winner = line[-1].position.winner
    if winner is None:
        return Explanation(Outcome(DRAW, None), tuple(line))
    return Explanation(Outcome(WIN if winner == position.turn else -WIN, len(line)), tuple(line))


def _ply(before: Position, move: int) -> Ply:
    after = before.after(move)
    return Ply(move, after, ", ".join(_notes(before, move, after)))


def _notes(before: Position, move: int, after: Position) -> list[str]:
    mover, rules = before.turn, before.rules
    chances = completing_cells(before, mover)
    if rules.misere and after.winner:
        return ["has to make a line" if chances == before.moves else "makes a line"]
    if after.is_over:
        return ["completes a line" if after.winner else "fills the board"]
    if rules.misere:
        return ["the only safe cell"] if len(before.moves) - len(chances) == 1 else []

    notes = [f"passes up the win at {list_cells(rules, chances)}"] if chances else []
    dangers = completing_cells(before, after.turn)
    if move in dangers:
        notes.append("forced block" if len(dangers) == 1 else "can block only one")
    elif dangers:
        notes.append(f"leaves {list_cells(rules, dangers)} open")
    threats = completing_cells(after, mover)
    if threats and threats != chances and set(dangers) <= {move}:  # Else it comes too late.
        notes.append(f"{'fork: ' * (len(threats) > 1)}threatens {list_cells(rules, threats)}")
    return notes
