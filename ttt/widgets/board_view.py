"""The game itself on the page: a grid or its text, and buttons for the moves that need one."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from html import escape

from ttt.game import Game
from ttt.node import Move, face_of
from ttt.widgets import parts
from ttt.widgets.grid import Grid
from ttt.widgets.move_buttons import MoveButtons
from ttt.widgets.values import Values

MAX_TEXT = 10_000  # Characters of a node's text.
PICK_A_CELL = "Choose a cell, and then its move."


class BoardView:
    """Observes `game`, and reports each move that is chosen while it is inviting one."""

    def __init__(self, game: Game, on_move: Callable[[Move], None]) -> None:
        self.game, self._on_move = game, on_move
        self.grid, self.text = Grid(self._click), parts.html("ttt-text")
        self.choices = MoveButtons(self._choose)
        self.parts = [self.grid, self.text, self.choices]
        self._is_held = self._is_inviting = False
        self._hints: Collection[Move] = ()
        self._values: Values = {}
        self._picked: int | None = None  # A cell whose several moves are on offer.
        self._follow(game)
        game.observe(self._follow)

    @property
    def has_shared_cells(self) -> bool:
        moves_at = self.face.moves_at
        return any(len(moves_at[cell]) > 1 for cell in moves_at if cell is not None)

    def show_hints(self, moves: Collection[Move]) -> None:
        self._hints = moves
        self._paint()

    def show_values(self, values: Values) -> None:
        self._values = values
        self._paint()

    def invite(self, is_open: bool) -> None:
        """Whether a human is to move."""
        self._is_inviting, face = is_open, self.face
        self.grid.invite(face, self.game.position.turn, is_open)
        looks = {
            "ttt-hidden": not (None in face.moves_at or self.has_shared_cells),
            "ttt-inert": not is_open,
            "ttt-picking": self._picked is not None,
        }
        shown = [name for name, applies in looks.items() if applies]
        self.choices.restyle("ttt-row", "ttt-choices", "ttt-on-enter", *shown)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Paint once at the end, so that a move and a quick reply cost the fewest messages."""
        revision, self._is_held = self.game.revision, True
        try:
            yield
        finally:
            self._is_held = False
            if self.game.revision != revision:
                self._follow(self.game)

    def release(self) -> None:
        self.game.unobserve(self._follow)

    def _follow(self, game: Game) -> None:
        self._hints, self._values, self._picked = (), {}, None
        if not self._is_held:
            self.face = face_of(game.position)
            self._last = face_of(game.positions[-2]).cell_of(game.moves[-1]) if game.moves else None
            self._paint()

    def _paint(self) -> None:
        face, node = self.face, self.game.position
        self.grid.show(face, self._last, self._values, self._hints, self._picked)
        unplaced = face.moves_at.get(None, [])
        text = "" if face.diagram else f"<pre>{escape(face.text[:MAX_TEXT])}</pre>"
        self.text.value = text + (parts.error_html(face.fault) if face.fault else "")
        parts.set_visible(self.text, self.text.value)
        at_cell = () if self._picked is None else face.moves_at[self._picked]
        self.choices.show(node, [*at_cell, *unplaced], self._values, self._hints)
        is_cell_due = self.has_shared_cells and not at_cell
        self.choices.prompt.value = PICK_A_CELL if is_cell_due else ""
        parts.set_visible(self.choices.prompt, is_cell_due)

    def _click(self, cell: int) -> None:
        cell = self.face.target_of(cell)
        moves = self.face.moves_at.get(cell, ())
        if len(moves) == 1:
            self._choose(moves[0])
        elif moves and self._is_inviting:
            self._picked = cell
            self._paint()
            self.invite(True)

    def _choose(self, move: Move) -> None:
        if self._is_inviting:
            self._on_move(move)
