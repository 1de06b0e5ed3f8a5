from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.cases import random_position, reachable, reference
from ttt import Position, Rules

USUAL = "XO./.X./..O"
NESTED = [["X", "O", None], [None, "X", None], [None, None, "O"]]
NUMBERS = np.array([[1, -1, 0], [0, 1, 0], [0, 0, -1]])
CUBE = "X../.../...//.../.O./...//.../.../..."

# What each refusal among the reference inputs has to say.
NAMED = {
    "ragged": ["Row 2", "'.X'", "short"],
    "unknown mark": ["'Q' is not a mark"],
    "counts": ["4 X against 0 O"],
    "two winners": ["Both sides have a line"],
    "play after the end": ["O moved after X had won"],
    "64 cells in one run": ["8x8 or 4x4x4", "rules argument"],
    "empty": ["no board"],
}


@pytest.mark.parametrize("case", reference("inputs"), ids=lambda case: case["form"])
def test_reference_inputs(case):
    if "refuse" in case:
        with pytest.raises(ValueError) as refusal:
            Position.parse(case["input"])
        assert all(words in str(refusal.value) for words in NAMED[case["form"]])
    else:
        position = Position.parse(case["input"], **case.get("options", {}))
        assert (position.text, position.turn) == (case["text"], case["turn"])


@pytest.mark.parametrize(
    "board",
    [
        "\ufeffXO./.X./..O\n",
        '"XO./.X./..O"',
        "XO. / .X. / ..O",
        "X O . / . X . / . . O",
        "XO. .X. ..O",
        "XO.|.X.|..O",
        "XO.,.X.,..O",
        "XO  X   O",
        "XO / X /  O",
        "XO \n X \n  O",
        "XO..X…O",
        "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
        "x,o,,,x,,,,o",
        "x, o, b, b, x, b, b, b, o,",
        "120010002",
        "120 010 002",
        "    XO.\n    .X.\n    ..O\n    ",
        "\tXO.\n\t.X.\n\t..O",
        "\tX O .\n\t. X .\n\t. . O",
        "X\tO\t\n\tX\t\n\t\tO",
        "XO.\r.X.\r..O",
        "XO.\n\n.X.\n\n..O",
        "XO.\n---\n.X.\n---\n..O",
        "```\nXO.\n.X.\n..O\n```",
        "X|O|2\n3|X|5\n6|7|O",
        "X|O|9\n4|X|6\n1|2|O",
        "X|0|3\n4|X|6\n7|8|0",
        "X|O| \n-+-+-\n |X| \n-+-+-\n | |O",
        "X|O| \n-|-|-\n |X| \n-|-|-\n | |O",
        "X | O | -\n--|---|--\n- | X | -\n--|---|--\n- | - | O",
        "_X_|_O_|___\n___|_X_|___\n   |   | O ",
        "   |   |\n X | O |\n___|___|___\n   |   |\n   | X |\n___|___|___\n   |   |\n   |   | O",
        "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
        "|X|O| |\n| |X| |\n| | |O|",
        "| X | O |   |\n|---|---|---|\n|   | X |   |\n|   |   | O |",
        "|   |   |   |\n|:-:|:-:|:-:|\n| X | O |   |\n|   | X |   |\n|   |   | O |",
        "| | | |\n|-|-|-|\n|X|O| |\n| |X| |\n| | |O|",
        "| | a | b | c |\n|---|---|---|---|\n| 1 | X | O | |\n| 2 | | X | |\n| 3 | | | O |",
        "┌───┬───┬───┐\n│ X │ O │   │\n├───┼───┼───┤\n│   │ X │   │\n"
        "├───┼───┼───┤\n│   │   │ O │\n└───┴───┴───┘",
        "  a b c\n1 X O .\n2 . X .\n3 . . O",
        "   1   2   3\nA  X | O |\n  ---+---+---\nB    | X |\n  ---+---+---\nC    |   | O",
        "-----------\n| X || O ||   |\n|   || X ||   |\n|   ||   || O |\n-----------",
        "|| X || O || . ||\n|| . || X || . ||\n|| . || . || O ||",
        "+-------+\n| X O   |\n|   X   |\n|     O |\n+-------+",
        "1 | X | O | .\n2 | . | X | .\n3 | . | . | O\n    a   b   c",
        "  A B C\n1 X O . 1\n2 . X . 2\n3 . . O 3\n  A B C",
        "> > X | O |\n> >   | X |\n> >   |   | O",
        "X - O - .\n. - X - .\n. - . - O",
        "*********\n* X O . *\n* . X . *\n* . . O *\n*********",
        list("xoeexeeeo"),
        "XON/NXN/NNO",
        ["XO.", ".X.", "..O"],
        ["XO ", " X ", "  O"],
        list("XO34X678O"),
        tuple(map(tuple, NESTED)),
        str(NESTED),
        "\n".join(map(str, NESTED)),
        np.array(NESTED),
        np.array(list("XO..X...O")),
        NUMBERS,
        NUMBERS.astype(float),
        NUMBERS.reshape(1, 9),
        list(NUMBERS),
        str(NUMBERS),
        str(NUMBERS.astype(float)),
        repr(NUMBERS.astype(np.int8)),
        pd.DataFrame(NESTED),
        str(pd.DataFrame(NUMBERS)),
    ],
    ids=lambda board: ascii(board)[:40],
)
@pytest.mark.parametrize("rules", [None, Rules(3)], ids=["", "with rules"])
@pytest.mark.filterwarnings("ignore:Its labels are not ours")
def test_one_position_in_many_hands(board, rules):
    assert Position.parse(board, rules) == Rules(3).start().after(0).after(1).after(4).after(8)


@pytest.mark.parametrize(
    ("board", "text"),
    [
        ("   | X |   \n---+---+---\n   | O |   \n---+---+---\n   |   |   ", ".X./.O./..."),
        (" |X| \n |O| \n | | ", ".X./.O./..."),
        ("   | X |   |\n---+---+---+---\n   |   | O |\n---+---+---+---\n | | |", ".X../..O./...."),
        ("|X| | |\n+-+-+-+\n" + "| | | |\n+-+-+-+\n" * 4, "X../.../.../.../..."),
        ("| | | |\n|---|---|---|\n| |X| |\n| | | |", ".../.X./..."),
        ("|X| | |\n" + "| | | |\n" * 4, "X../.../.../.../..."),
        ("    a  b  c \n 1 [X][X][X]\n 2  O  O  . \n 3  .  .  . ", "XXX/OO./..."),
        ("     \n  X  \n     ", ".../.X./..."),
        ("0 1 2\n0 0 2\n1 1 2", ".XO/..O/XXO"),
        ("\tX\t.\t.\t.\n" + "\t.\t.\t.\t.\n" * 2, "X.../..../...."),
        (["   ", " X ", "   ", "   "], ".../.X./.../..."),
        ("XOX\n---\nOXO", "XOX/.../OXO"),
        ("XO-\n---\n-X-\n--O", "XO./.../.X./..O"),
        ("- X -\n- O -\n- X -", ".X./.O./.X."),
        ("- X O -\n- O X -\n- X O -\n- - - -", ".XO./.OX./.XO./...."),
        ("X---\nO---\nX---", "X.../O.../X..."),
        (" , , ,O\n , ,O, \nX, , ,X", "...O/..O./X..X"),
        ("---\n---\n---", ".../.../..."),
        ("- - -\n- X -\n- - -", ".../.X./..."),
        ("\t\t\n\tX\t\n\t\t", ".../.X./..."),
        ("   \n X \n   ", ".../.X./..."),
        ("    X    ", ".../.X./..."),
        (" " * 9, ".../.../..."),
        ("X O\nO X\nX O", "X.O/O.X/X.O"),
        ("X O X\nX O O\nO X X", "XOX/XOO/OXX"),
        ("1 2 3\n4 X 6\n7 8 9", ".../.X./..."),
        ("0 1 2\n3 X 5\n6 7 8", ".../.X./..."),
        ("123456789", ".../.../..."),
        ("000/0X0/000", ".../.X./..."),
        ("X0X/X00/0XX", "XOX/XOO/OXX"),
        (np.zeros((3, 4)), "..../..../...."),
        (CUBE.replace("/", ""), CUBE),
        ([layer.split("/") for layer in CUBE.split("//")], CUBE),
        ("Layer 1\n" + CUBE.replace("//", "\nLayer 2\n").replace("/", "\n"), CUBE),
    ],
)
def test_forms_that_are_easily_misread(board, text):
    assert Position.parse(board).text == text


def endless():
    loop = []
    loop.append(loop)
    return loop


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        ("XO..X..O", {}, "8 cells in one run"),
        ("X\tO\nX\t\n\tO", {}, "last row or column.*give the rules"),
        ("X\tO\t\nX\t\tO", {}, "last row or column"),
        ("|X| |O| | |\n" + "| | | | | |\n" * 2, {}, "could be a gap"),
        ("--O\n---\nO-X\n---\nXX-", {}, "could be a ruling"),
        (" ,O, ,\n" + " , , ,\n" * 2, {"rules": Rules(3)}, "first or last column"),
        ("1 2 3\nX O X\nO X O\nO X O", {}, "could be labels"),
        ("0 0 0 0\n1 0 1 0\n2 0 0 2", {}, "could be labels"),
        (".../.B./...", {}, "'B' is not a mark"),
        (np.zeros((3, 3, 2), np.int8), {}, "PettingZoo"),
        (np.dstack([NUMBERS > 0, NUMBERS < 0]).astype(int), {"rules": Rules(3)}, "PettingZoo"),
        ("(;GM[4]FF[4]SZ[15];B[hh];W[ii])", {}, "an SGF record"),
        ("b2 a1 c3", {}, "Game"),
        ("." * 81, {}, "9x9 or 3x3x3x3"),
        ("XO./.X./..0", {}, "could be an O or a free cell"),
        ("XO\n X\n  O", {}, "free cells or gaps"),
        ("    \n X  \n    ", {}, "free cells or gaps"),
        (" |X| | \n | | | \n | | | ", {}, "a margin or free cells"),
        ("| | | | |\n|-|-|-|-|\n|X| | | |\n| | | | |", {}, "a header or free cells"),
        ("X|O|4\n4|X|6\n7|8|O", {}, "is not a mark"),
        ("X.. ... ...\n... .O. ...\n... ... ...", {}, "side by side"),
        ([1, 0, None] + [None] * 6, {}, "0 is a player"),
        ([1, 2, -1] + [0] * 6, {}, "both -1 and 2"),
        ([True] + [False] * 8, {}, "True is not a mark"),
        ([0.5] * 9, {}, "0.5 is not a mark"),
        ("X../.../...//.../...", {}, "Layer 2 is too short"),
        ("[[1, 0], [0, 0]", {}, "never closes"),
        ("X../.../...", {"turn": "X"}, "cannot be X's turn"),
        (USUAL, {"turn": "Z"}, 'must be "X" or "O"'),
        ("X.../..../....", {"rules": Rules((4, 3))}, "3x4 cells, which does not fit"),
        ("XXX./OO.O/XXX./OO.O", {"rules": Rules(4, 3)}, "no single move"),
        (None, {}, "Give text"),
        ({"X": 4}, {}, "Give text"),
        ([[], []], {}, "no board"),
        ("." * 626, {}, "limit of 625 cells"),
        (np.broadcast_to(0, (10**5, 10**5)), {}, "limit of 625 cells"),
        ("." * 50_001, {}, "limit of 50,000 characters"),
        ("[" * 10_000, {}, "nested deeper"),
        (endless(), {}, "nested deeper"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(board, options, cause):
    with pytest.raises(ValueError, match=cause):
        Position.parse(board, **options)


@pytest.mark.parametrize(
    ("board", "cause", "rules"),
    [
        ("• X O .\n• . X .\n• . . O", "bullets", "3x4"),
        ("...\n.X.\n...\n\nO..\n.X.\n...", "several boards", "2x3x3 k=3"),
        ("...\n.X.\n...\nO..\n.X.\n...", "several boards", "6x3"),
        ("...\n...\n...\n\n...\n.X.\n...\n\nO..\n.X.\n...", "several boards", "3x3x3"),
    ],
)
def test_a_list_is_not_taken_for_a_larger_board(board, cause, rules):
    with pytest.raises(ValueError, match=f"{cause}.*give the rules"):
        Position.parse(board)
    position = Position.parse(board, rules)
    assert position.ply == board.count("X") + board.count("O")
    assert Position.parse(position.text).text == position.text


def test_the_rules_settle_what_was_refused():
    assert Position.parse("X\tO\nX\t\n\tO", Rules(3)).text == "XO./X../.O."
    assert Position.parse("|X| |O| | |\n" + "| | | | | |\n" * 2, Rules(3)).text == "XO./.../..."
    assert Position.parse(np.zeros((3, 3, 2)), Rules((3, 3, 2))).ply == 0


@pytest.mark.parametrize(
    ("board", "text"),
    [
        ("X O  \n  X  \n    O\n     \n     ", "XO./.X./..O/.../..."),
        ("X - O - X\nO - X - O\nO - X - O", "XOX/OXO/OXO"),
        ("X -   - O\n  - X - O\nO - X -  ", "X.O/.XO/OX."),
        ("X-O-X\n-----\nO-X-O\n-----\nO-X-O", "XOX/OXO/OXO"),
        ("* * * * *\n* X O   *\n*   X O *\n* O   X *\n* * * * *", "XO./.XO/O.X"),
        ("*****\n*XOX*\n*OXO*\n*OXO*\n*****", "XOX/OXO/OXO"),
        ("*X *\n*X *\n* O*", "X./X./.O"),
        ("*XOX*\n*OXO*\n*OXO*", ".XOX./.OXO./.OXO."),
    ],
)
def test_what_could_be_free_cells_or_only_drawing_takes_the_rules(board, text):
    with pytest.raises(ValueError, match="or give the rules"):
        Position.parse(board)
    assert Position.parse(board, Position.parse(text).rules).text == text


@pytest.mark.parametrize(
    "board", ["  1 2 3\nA X O .\nB . X .\nC . . O", "2 X O .\n1 . X .\n0 . . O\n  0 1 2"]
)
def test_labels_unlike_ours_are_pointed_out(board):
    with pytest.warns(UserWarning, match="a1 is the top left"):
        assert Position.parse(board).text == USUAL


def test_rows_counted_upwards_are_read_as_drawn_with_a_warning():
    with pytest.warns(UserWarning, match="its a1 is our a3"):
        assert Position.parse("3 X O .\n2 . X .\n1 . . O\n  a b c").text == USUAL


@pytest.mark.parametrize("rules", [None, 7, "7x7", "7x7 misere"])
def test_k_is_not_assumed_on_a_large_board(rules):
    text = "XXXXX../OOOO..." + "/......." * 5
    with pytest.raises(ValueError, match='rules="7x7 k=5"'):
        Position.parse(text, rules)
    assert Position.parse(text, "7x7 k=5").winner == "X"
    assert Position.parse(text, Rules(7)).winner is None


# What a program prints before, between and after the cells of a row.
STYLES = [",,", ", ,", ",|,", " , | , ", ",\t,", ", | , | ", "[,][,]", "[ , ] [ , ]"]
STYLES += ["|,|,|", "| , | , |", "| , , |", "|,,|", "|, ,|", "| ,  , |"]
STYLES += [", - ,", "* , * , *", "* , , *"]
STYLES += ["| , || , |", "|,||,|", " , || , ", "|,| |,|", "|| , || , ||"]


@settings(max_examples=400)
@given(
    st.sampled_from(reachable()),
    st.sampled_from(STYLES),
    st.sampled_from(" .-_e*"),
    st.sets(st.sampled_from(["between", "round", "above", "below", "trimmed", "quoted", "rules"])),
)
@pytest.mark.slow
def test_a_printed_board_is_read_rightly_or_refused(position, style, free, options):
    assume(style.strip(", ") or free != " ")  # Then an empty row would leave no trace.
    assume(free == " " or free not in style)
    left, between, right = style.split(",")
    rows = [left + between.join(row.replace(".", free)) + right for row in position.text.split("/")]
    ruling = ["-" * len(rows[0])]
    if options & {"above", "below"}:
        rows = [f"{number} {row}" for number, row in enumerate(rows, 1)]
    if "between" in options:
        rows = [rows[0], *ruling, rows[1], *ruling, rows[2]]
    if "round" in options:
        rows = ruling + rows + ruling
    header = ["  " + " " * len(left) + (" " * len(between) or " ").join("abc")]
    rows = header * ("above" in options) + rows + header * ("below" in options)
    rows = ["> " * ("quoted" in options) + row for row in rows]
    text = "\n".join(row.rstrip() if "trimmed" in options else row for row in rows)
    with suppress(ValueError):
        assert Position.parse(text, Rules(3) if "rules" in options else None) == position


def test_of_all_fillings_exactly_the_reachable_ones_are_read():
    swapped = str.maketrans("XO", "OX")
    legal = {position.text.replace("/", "") for position in reachable()}
    legal |= {text.translate(swapped) for text in legal}
    read = set()
    for number in range(3**9):
        text = "".join(".XO"[number // 3**cell % 3] for cell in range(9))
        try:
            read.add(Position.parse(text).text.replace("/", ""))
        except ValueError:
            continue
    assert read == legal


@settings(max_examples=300)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=4), st.data())
def test_text_reads_back_on_any_board(shape, data):
    rules = Rules(shape, data.draw(st.integers(1, max(shape))), misere=data.draw(st.booleans()))
    position = random_position(rules, data.draw(st.integers(0, 30)), data.draw(st.integers(0, 99)))
    again = Position.parse(position.text, rules, turn=position.turn)
    assert (again, again.winner, again.is_over) == (position, position.winner, position.is_over)
    if len(shape) > 1 and shape[0] > 1 and rules == Rules(shape):
        assert Position.parse(position.text, turn=position.turn) == position


PIECES = [*"XOxob.-_012 \t\n/|,;[]()'\"+a", "\n\n", "---", "a b c\n", "None", "\n|---|---|\n"]
CELLS = st.none() | st.integers(-2, 3) | st.floats() | st.sampled_from(PIECES)


@settings(max_examples=600)
@given(
    st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | st.recursive(CELLS, st.lists),
    st.sampled_from([None, Rules(3), Rules((2,)), Rules((2, 1, 2, 2))]),
)
@pytest.mark.slow
def test_anything_gives_a_position_or_our_own_error(board, rules):
    try:
        position = Position.parse(board, rules)
    except ValueError as error:
        assert str(error).startswith("Cannot read")
        assert not any(words in str(error) for words in ("unpack", "sequence", "literal", "zip()"))
    else:
        assert Position.parse(position.text, position.rules, turn=position.turn) == position


@pytest.mark.parametrize(
    ("board", "text", "other_reading"),
    [
        ("- - - -\n- X - -\n- - - -", "..../.X../....", "bullets"),
        ("- X O -\n- - X -\n- - - O", ".XO./..X./...O", "bullets"),
        ("* * * *\n* X O *\n* * * *", "..../.XO./....", "bullets"),
        (np.zeros((2, 3, 3), int), ".../.../...//.../.../...", "a plane for each player"),
        (np.eye(1, 18, 4).reshape(2, 3, 3), ".../.X./...//.../.../...", "a plane for each"),
    ],
)
def test_a_board_with_two_readings_takes_the_rules(board, text, other_reading):
    with pytest.raises(ValueError, match=f"{other_reading}.*rules="):
        Position.parse(board)
    assert Position.parse(board, Position.parse(text).rules).text == text
