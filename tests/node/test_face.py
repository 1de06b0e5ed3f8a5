"""Every painter shows the same face, whatever kind of game it has."""

from typing import NamedTuple

import pytest

import ttt
from ttt.drawing.strips import Card, strip
from ttt.drawing.terminal import draw
from ttt.node import face_of


@pytest.mark.parametrize(
    ("game", "moves", "line"),
    [
        (3, "a1 a2 b1 b2 c1", (0, 1, 2)),
        ("notakto", "a1 c1 b3 b1", (0, 1, 2)),
        ("wild", "a1=O c1=X b2=O c3=O", (0, 4, 8)),
        ("disappearing", "c3 a2 a1 b2 b1 a3 c1", (0, 1, 2)),
    ],
)
def test_the_final_line_is_marked(game, moves, line):
    played = ttt.Game(game, moves)
    assert face_of(played.positions[-2]).diagram.line == ()
    assert face_of(played.position).diagram.line == line
    assert draw(played.position).count("[") == 3
    buttons = ttt.play(played, o="human").grid.buttons
    assert tuple(cell for cell in range(9) if "ttt-line" in buttons[cell].looks) == line


class Pits(NamedTuple):
    """Take one seed. Whoever takes the last wins."""

    seeds: tuple[int, ...] = (4, 12)
    turn: str = "A"
    utility = -1
    is_over = property(lambda self: not any(self.seeds))
    moves = property(lambda self: [pit for pit, seeds in enumerate(self.seeds) if seeds])
    rows = property(lambda self: [[*map(str, self.seeds), "<b>"]])

    def place(self, pit):
        return 0, pit

    def after(self, pit):
        seeds = tuple(each - (at == pit) for at, each in enumerate(self.seeds))
        return type(self)(seeds, "B" if self.turn == "A" else "A")

    def __str__(self):
        return '"><b>'


def test_a_value_has_a_line_of_its_own_under_a_mark():
    ui = ttt.play(Pits(), o="human")
    ui.values.value = True
    assert [cell.description for cell in ui.grid.buttons[:2]] == ["4\nloss in 16", "12\nloss in 16"]


def test_a_games_own_words_stay_text():
    assert "<b>" not in ttt.Game(Pits())._repr_svg_()
    assert strip([Card(Pits(), "")]).count("<b>") == 1  # The caption's.
    assert draw(Pits()).splitlines()[1].split() == ["1", "4", "12", "<b>"]


def test_members_that_mean_something_else_cost_no_picture():
    class Counted(Pits):
        blocks = 3

    assert face_of(Counted()).diagram.marks == ("4", "12", "<b>")


def test_a_move_that_cannot_be_placed_gets_a_button_and_a_reason():
    class Misplaced(Pits):
        def place(self, pit):
            return pit

    face = face_of(Misplaced())
    assert face.moves_at == {None: [0, 1]}
    assert "place(1) gave 1, not (row, column)" in face.fault


def test_minimax_searches_any_game_with_the_cache_that_it_is_given():
    cache = ttt.search.Cache()
    assert ttt.players.minimax(Pits(), cache=cache) == (0, 1)
    assert len(cache) == 5 * 13
