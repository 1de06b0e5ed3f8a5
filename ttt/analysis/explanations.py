"""`explain`: the line of play that proves what a move leads to."""

from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from ttt.analysis.proofs import proving_line
from ttt.board import DRAW, OTHER, WIN, Position
from ttt.board.cells import Cell, labels, list_cells, read_cell
from ttt.board.position import check_position
from ttt.board.threats import completing_cells
from ttt.checks import check_seconds
from ttt.formats.strips import Card, strip
from ttt.search.outcomes import Outcome
from ttt.work import progress


class Ply(NamedTuple):
    move: int
    position: Position  # After the move.
    note: str
    is_fork: bool = False

    @property
    def highlight(self) -> tuple[int, ...]:
        return self.position.final_line or (self.move,)

    @property
    def title(self) -> str:
        return f"{OTHER[self.position.turn]} {labels(self.position.rules)[self.move]}"


@dataclass(frozen=True)
class Explanation:
    """`line` starts with the move in question, and goes on with best play by both sides.

    A win or loss whose `outcome.plies` is None is proved, but its line may not be the shortest.
    """

    outcome: Outcome
    line: tuple[Ply, ...]
    number: int = 1  # Of the first move, in its game.

    @property
    def summary(self) -> str:
        first, last = self.line[0], self.line[-1]
        cut = "" if last.position.is_over else " The line stops where the time ran out."
        if self.outcome.value == DRAW:
            return f"{first.title} draws: after it, neither side can force a win.{cut}"
        verdict = "wins" if self.outcome.value == WIN else "loses"
        if len(self.line) == 1:
            return f"{first.title} {verdict} at once."
        forks = [ply.title for ply in self.line if ply.is_fork]
        how = f", through the fork {forks[0]}" if forks and forks[0] != first.title else ""
        if self.outcome.plies is None:
            winner = OTHER[first.position.turn] if verdict == "wins" else first.position.turn
            return (
                f"{first.title} {verdict}: whatever the defence, {winner} wins{how}. That is "
                f"proved, but this line may not be the shortest, nor its defence the best.{cut}"
            )
        return (
            f"{first.title} {verdict}: whatever the defence, {last.position.winner} "
            f"wins within {len(self.line)} plies{how}."
        )

    def __repr__(self) -> str:
        plies = (
            f"  {ply.title}: {ply.note}" if ply.note else f"  {ply.title}" for ply in self.line
        )
        return "\n".join([self.summary, *plies])

    def _repr_html_(self) -> str:
        cards = [
            Card(ply.position, f"{number}. {ply.title}", ply.highlight, ply.note)
            for number, ply in enumerate(self.line, self.number)
        ]
        return f"<p><b>{escape(self.summary)}</b></p>{strip(cards)}"


@progress("Proving", "visits")
def explain(position: Position, move: Cell, *, seconds: float = 60) -> Explanation:
    """Prove what `move` leads to, or raise TimeoutError. `seconds` is for all of the work."""
    check_seconds(seconds)
    line = [_ply(position, read_cell(check_position(position).rules, move))]
    value, moves, is_best = proving_line(line[0].position, seconds)
    for cell in moves:
        line.append(_ply(line[-1].position, cell))
    outcome = Outcome(-value, len(line) if is_best and value != DRAW else None)
    return Explanation(outcome, tuple(line), position.ply + 1)


def _ply(before: Position, move: int) -> Ply:
    after = before.after(move)
    threats = _new_threats(before, move, after)
    notes = _notes(before, move, after)
    is_fork = len(threats) > 1
    if threats:
        threat = f"threatens {list_cells(before.rules, threats)}"
        notes.append(f"fork: {threat}" if is_fork else threat)
    return Ply(move, after, ", ".join(notes), is_fork)


def _new_threats(before: Position, move: int, after: Position) -> tuple[int, ...]:
    """The cells that the move threatens to win on, unless the opponent can win first."""
    if after.is_over or before.rules.misere:
        return ()
    threats = completing_cells(after, before.turn)
    is_new = threats != completing_cells(before, before.turn)
    is_in_time = set(completing_cells(before, after.turn)) <= {move}
    return threats if is_new and is_in_time else ()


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
    return notes
