"""What a learner knows about a position, as text and as boards."""

from dataclasses import dataclass
from html import escape

from ttt.board.position import Position
from ttt.drawing.strips import Card, strip
from ttt.node import face_of, move_name


@dataclass(frozen=True, repr=False)
class Notes:
    learner: str
    position: Position
    columns: dict[str, dict[int, str]]  # By title, then by move.
    favourites: list[int]

    def __repr__(self) -> str:
        lines = [f"{self.learner}: {self.position.text}, {face_of(self.position).state}"]
        for title, notes in self.columns.items():
            cells = [f"{move_name(self.position, move)} {note}" for move, note in notes.items()]
            lines.append(f"{title}: {', '.join(cells)}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        cards = [
            Card(self.position, title, self.favourites, notes=notes)
            for title, notes in self.columns.items()
        ]
        key = "; its favourite is framed" if self.favourites else ""
        heading = escape(f"{self.learner}. {face_of(self.position).state}{key}.")
        return f"<p>{heading}</p>{strip(cards, cell_size=48)}"
