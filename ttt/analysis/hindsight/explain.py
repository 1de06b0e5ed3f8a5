"""`explain`: the line of play that proves what a move leads to."""

from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from ttt.analysis.hindsight.proofs import proving_line
from ttt.board import DRAW, Position
from ttt.board.threats import completing_cells, opening_cells, waiting_cells
from ttt.checks import check_seconds
from ttt.drawing.numbers import number as number_text
from ttt.drawing.strips import card_after, strip
from ttt.node import Move, Node, face_of, is_same, move_name, read_move, side_name, sign_for
from ttt.search.outcomes import Outcome
from ttt.starts import as_node
from ttt.work import progress

MAX_SHOWN = 100  # Pictures. In a game that is no board, a line can be of any length.


class Ply(NamedTuple):
    move: Move
    position: Any  # After the move.
    note: str
    is_fork: bool
    before: Node

    @property
    def mover(self) -> str:
        return side_name(self.before.turn)

    @property
    def title(self) -> str:
        return f"{self.mover} {move_name(self.before, self.move)}"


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
        if any(is_same(ply.position, last.position) for ply in self.line[:-1]):
            cut = " Play can go round for ever, which is a draw."
        if self.outcome.value == DRAW:
            return f"{first.title} draws: after it, neither side can force a win.{cut}"
        verdict = "wins" if self.outcome.value > DRAW else "loses"
        if self.outcome.shows_margin:
            verdict += f" by {number_text(abs(self.outcome.value))}"
        if len(self.line) == 1 and last.position.is_over:
            return f"{first.title} {verdict} at once."
        forks = [ply.title for ply in self.line if ply.is_fork]
        how = f", through the fork {forks[0]}" if forks and forks[0] != first.title else ""
        winner = first.mover if self.outcome.value > DRAW else self._opponent
        if self.outcome.plies is None:
            return (
                f"{first.title} {verdict}: whatever the defence, {winner} wins{how}. That is "
                f"proved, but this line may not be the shortest, nor its defence the best.{cut}"
            )
        return (
            f"{first.title} {verdict}: whatever the defence, {winner} "
            f"wins within {len(self.line)} plies{how}."
        )

    @property
    def _opponent(self) -> str:
        mover = self.line[0].before.turn
        others = (ply.position.turn for ply in self.line if ply.position.turn != mover)
        return side_name(next(others, "the other side"))

    def __repr__(self) -> str:
        plies = (
            f"  {ply.title}: {ply.note}" if ply.note else f"  {ply.title}" for ply in self.line
        )
        return "\n".join([self.summary, *plies])

    def _repr_html_(self) -> str:
        cards = [
            card_after(ply.before, ply.move, f"{number}. {ply.mover}", ply.note)
            for number, ply in enumerate(self.line[:MAX_SHOWN], self.number)
        ]
        rest = len(self.line) - len(cards)
        more = f"<p>The line goes on for {rest:,} more.</p>" if rest else ""
        return f"<p><b>{escape(self.summary)}</b></p>{strip(cards)}{more}"


@progress("Proving", "visits")
def explain(position: Node | str, move: Move, *, seconds: float = 60) -> Explanation:
    """Prove what `move` leads to, or raise TimeoutError. `seconds` is for all of the work."""
    check_seconds(seconds)
    start = as_node(position)
    line = [_ply(start, read_move(start, move))]
    proof = proving_line(line[0].position, seconds)
    value = sign_for(start.turn, line[0].position) * proof.value
    for reply in proof.moves:
        line.append(_ply(line[-1].position, reply))
    plies = len(line) if proof.is_best and value != DRAW else None
    outcome = Outcome(value, plies, proof.shows_margin)
    return Explanation(outcome, tuple(line), start.ply + 1 if isinstance(start, Position) else 1)


def _ply(before: Node, move: Move) -> Ply:
    if not isinstance(before, Position):  # Threats and forks are a board's.
        return Ply(move, before.after(move), note="", is_fork=False, before=before)
    after = before.after(move)
    threats = _new_threats(before, after)
    notes = _notes(before, move, after)
    is_fork = len(threats) > 1
    if threats:
        threat = f"threatens {face_of(before).in_words(threats)}"
        notes.append(f"fork: {threat}" if is_fork else threat)
    if not (after.is_over or before.rules.misere):
        notes += _gravity_notes(before, move, after)
    return Ply(move, after, ", ".join(notes), is_fork, before)


def _gravity_notes(before: Position, move: int, after: Position) -> list[str]:
    """A cell that cannot be played yet is no threat, until a mark beneath it makes it one."""
    notes, mover = [], before.turn
    if move in (openings := opening_cells(before, after.turn)):
        notes.append(f"opens {move_name(before, openings[move])} to {after.turn}")
    if waiting := sorted({*waiting_cells(after, mover)} - {*waiting_cells(before, mover)}):
        notes.append(f"prepares a threat higher up in {face_of(before).in_words(waiting)}")
    return notes


def _new_threats(before: Position, after: Position) -> tuple[int, ...]:
    """The cells that the move threatens to win on, unless the opponent can win first."""
    if after.is_over or before.rules.misere:
        return ()
    threats = completing_cells(after, before.turn)
    is_new = threats != completing_cells(before, before.turn)
    is_in_time = not completing_cells(after, after.turn)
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

    notes = [f"passes up the win at {face_of(before).in_words(chances)}"] if chances else []
    dangers = completing_cells(before, after.turn)
    if move in dangers:
        notes.append("forced block" if len(dangers) == 1 else "can block only one")
    elif dangers:
        notes.append(f"leaves {face_of(before).in_words(dangers)} open")
    return notes
