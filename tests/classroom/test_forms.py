import pickle
from argparse import ArgumentParser

import numpy as np
import pytest

import ttt
from ttt.cli.forms import add_form_options, form_from, read_form

POSITION = ttt.Position.parse("XO./..X/...")
KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
N = None

# A form, POSITION as it writes it, and its name for c1.
FORMS = [
    (ttt.Form([" "] * 9), list("XO   X   "), 2),
    (ttt.Form([[N] * 3] * 3), [["X", "O", N], [N, N, "X"], [N, N, N]], (0, 2)),
    (ttt.Form(((0,) * 3,) * 3, x=1, o=2, first_cell=1), ((1, 2, 0), (0, 0, 1), (0, 0, 0)), (1, 3)),
    (ttt.Form([N] * 9, x=True, o=False), [True, False, N, N, N, True, N, N, N], 2),
    (ttt.Form([-1] * 9, x=1, o=0), [1, 0, -1, -1, -1, 1, -1, -1, -1], 2),
    (ttt.Form("⬜" * 9, x="❌", o="⭕"), "❌⭕⬜⬜⬜❌⬜⬜⬜", 2),
    (ttt.Form("...\n...\n..."), "XO.\n..X\n...", (0, 2)),
    (ttt.Form(["..."] * 3), ["XO.", "..X", "..."], (0, 2)),
    (ttt.Form(list(range(1, 10)), first_cell=1), ["X", "O", 3, 4, 5, "X", 7, 8, 9], 3),
    (ttt.Form([" "] * 10, first_cell=1, bottom_up=True), list("      XXO "), 9),
    (ttt.Form(dict.fromkeys(range(1, 10), " ")), dict(enumerate("XO   X   ", 1)), 3),
    (ttt.Form(dict.fromkeys(KEYPAD, " ")), dict(zip(KEYPAD, "XO   X   ", strict=True)), 9),
    (
        ttt.Form({(row, column): "" for column in range(3) for row in range(3)}),
        {divmod(cell, 3): mark or "" for cell, mark in enumerate(POSITION.marks)},
        (0, 2),
    ),
    (ttt.Form(np.zeros((3, 3)), x=1, o=-1), np.array([[1, -1, 0], [0, 0, 1], [0, 0, 0.0]]), (0, 2)),
    (ttt.Form(np.full(9, N), x=1, o=0), np.array([1, 0, N, N, N, 1, N, N, N]), 2),
]


@pytest.mark.parametrize(("form", "board", "move"), FORMS, ids=repr)
def test_boards_and_moves_there_and_back(form, board, move):
    for same in form, pickle.loads(pickle.dumps(form)), read_form(repr(form)):
        assert type(same.board(POSITION)) is type(board)
        np.testing.assert_equal(same.board(POSITION), board)
        assert same.position(board) == POSITION
        assert same.move(2, POSITION.rules) == move
        assert same.player(lambda _: move)(POSITION) == 2


def test_free_cells_may_be_nan():
    form = read_form(repr(ttt.Form(np.full((3, 3), np.nan), x=1, o=0)))
    assert form.position(form.board(POSITION)) == POSITION


def test_connect_four_with_row_0_at_the_bottom():
    form = ttt.Form(np.zeros((6, 7)), x=1, o=2, bottom_up=True)
    position = ttt.Rules((6, 7), 4, gravity=True).start().after("d6").after("d5")
    assert form.board(position)[:3, 3].tolist() == [1, 2, 0]

    def drop(board):
        board[2][3] = 1

    for function in (lambda _: 3), (lambda _: np.int64(3)), (lambda _: (2, 3)), drop:
        assert position.move_name(form.player(function)(position)) == "d4"
    with pytest.raises(ttt.IllegalMoveError, match="would float"):
        form.player(lambda _: (5, 0))(position)
    for row in "4321":
        position = position.after(f"d{row}")
    with pytest.raises(ttt.IllegalMoveError, match=r"3 is a full column.* 0, 1, 2, 4, 5, 6"):
        form.player(lambda _: 3)(position)


def test_a_flat_list_takes_its_shape_from_the_position():
    player = ttt.Form([0] * 12, x=1, o=2, bottom_up=True).player(lambda board: board.index(0))
    assert [player(ttt.Rules(shape).start()) for shape in ((3, 4), (4, 3))] == [8, 9]
    with pytest.raises(ValueError, match="has 12 cells, but this game is on 3x3"):
        player(POSITION)


board = ["mine"]


def first_free():
    return board.index(" ")


class Bot:
    cells = "mine"

    def play(self):
        self.cells = self.cells.replace(" ", "O", 1)


def test_a_kept_board_is_lent_and_given_back():
    assert ttt.Form([" "] * 9, kept_in="board").player(first_free)(POSITION) == 2
    bot = Bot()
    assert ttt.Form(" " * 9, kept_in="self.cells").player(bot.play)(POSITION) == 2
    assert (board, bot.cells) == (["mine"], "mine")


def test_a_player_works_everywhere_and_can_be_sent_away():
    player = pickle.loads(pickle.dumps(ttt.Form([" "] * 9, kept_in="board").player(first_free)))
    assert player.__name__ == "first_free"
    assert ttt.Controller(ttt.Game(), x=player, o=player).game.position.winner == "X"
    assert not ttt.analysis.audit(player).never_loses


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda _: 1, "1 is a taken cell. The legal moves are 3, 4, 5, 7, 8, 9"),
        (lambda _: 0, "0 is no move"),
        (lambda _: None, "returned None"),
        (lambda _: (10, 3, 1), "with move_at"),
        (lambda _: True, "True is no move"),
        (lambda cells: cells.__setitem__(2, "X"), "not one legal move by 'O'"),
        (lambda cells: cells.__setitem__(0, "O"), "not one legal move by 'O'"),
    ],
)
def test_illegal_moves_are_told_in_the_students_numbering(function, words):
    with pytest.raises(ttt.IllegalMoveError, match=words):
        ttt.Form([" "] * 9, first_cell=1).player(function)(POSITION)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ttt.Form(9), "is not a board"),
        (lambda: ttt.Form([[0, 0], [0]]), "is not a board"),
        (lambda: ttt.Form([[[0] * 3] * 3] * 3), "is not a board"),
        (lambda: ttt.Form([0] * 10_000), "1 to 625 cells"),
        (lambda: ttt.Form(list("X........")), "Give the empty board"),
        (lambda: ttt.Form([0] * 9, x=True, o=False), "o=False is also in"),
        (lambda: ttt.Form([0] * 9, x=1, o=1), "must differ"),
        (lambda: ttt.Form([0] * 9, x=[1]), "cannot be a mark"),
        (lambda: ttt.Form(np.zeros(9)), "cannot hold x='X'"),
        (lambda: ttt.Form("." * 9, x=1), "cannot hold x=1"),
        (lambda: ttt.Form([0] * 9, first_cell=2), "0 or 1"),
        (lambda: ttt.Form([0] * 9, plays="me"), "one of the two marks"),
        (lambda: ttt.Form([0] * 9, move_at=[1]), "an index or a key"),
        (lambda: ttt.Form([0] * 9, kept_in="board[0]"), "a name in quotes"),
        (lambda: ttt.Form([0] * 9, rules="connect four"), "this game is on 6x7"),
        (lambda: ttt.Form([0] * 10).board(POSITION), "add first_cell=1"),
        (lambda: ttt.Form([0] * 9).player(4), "not a function"),
        (lambda: ttt.Form([0] * 9).player(first_free), "kept_in='board'"),
        (lambda: ttt.Form([0] * 9).player(lambda board, mark: 0), "needs more than a board"),
    ],
)
def test_bad_arguments(make, words):
    with pytest.raises(ValueError, match=words):
        make()


@pytest.mark.parametrize("plays", ["O", 2])
def test_a_bot_that_takes_itself_for_one_mark_plays_both_sides(plays):
    def completes_its_own_column(rows):
        return next(column for column in range(7) if rows[3][column] == 2)

    form = read_form(f"[[0] * 7] * 6, x=1, o=2, plays={plays!r}")
    for game, column in ("171717", 0), ("1717174", 6):
        position = ttt.Game("connect four", game).position
        assert form.player(completes_its_own_column)(position) % 7 == column


@pytest.mark.parametrize(("move_at", "result"), [(1, (0, 2)), (-1, [9, 9, 2]), ("at", {"at": 2})])
def test_move_at_finds_the_move_in_a_result(move_at, result):
    form = read_form(repr(ttt.Form([" "] * 9, move_at=move_at)))
    assert form.player(lambda _: result)(POSITION) == 2


def test_the_command_line_takes_the_line_or_its_arguments():
    parser = ArgumentParser()
    add_form_options(parser)
    assert form_from(parser.parse_args([])) is None
    form = form_from(parser.parse_args(["--form", "np.zeros((6, 7), dtype=int), x=1, o=-1"]))
    assert repr(form) == "ttt.Form(np.full((6, 7), 0), x=1, o=-1)"


@pytest.mark.parametrize(
    "text",
    [
        "open({path!r}, 'w')",
        "[0] * 9, x=open({path!r}, 'w')",
        "Form([0] * 9).player(open({path!r}, 'w'))",
        "np.save({path!r}, 0)",
        "[[[0] * 600] * 600] * 600",
        "np.zeros((99999, 99999))",
        "[0 for _ in range(9)]",
        "",
    ],
)
def test_the_command_line_runs_nothing(text, tmp_path):
    with pytest.raises(ValueError, match="not run as code"):
        read_form(text.format(path=str(tmp_path / "made")))
    assert not list(tmp_path.iterdir())
