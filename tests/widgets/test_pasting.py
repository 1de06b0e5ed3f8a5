import pytest
from bs4 import BeautifulSoup

import ttt
from tests.cases import reachable
from ttt.reading.web_tables import read_table
from ttt.widgets import scoreboard
from ttt.widgets.pasting import in_the_pages_words, read_pasted

EMPTY = ttt.Rules(3).start()


def rows_of(position):
    return [[mark.strip(".") for mark in row] for row in position.text.split("/")]


def as_html(position):
    rows = ("".join(f"<td>{mark}</td>" for mark in row) for row in rows_of(position))
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def as_chromium_copies_it(position):
    """It drops each row's leading empty cells, and empty rows."""
    lines = ["\t".join(row).lstrip("\t") for row in rows_of(position)]
    return "".join(f"{line}\n" for line in lines if line)


def test_every_table_is_read_rightly_from_its_html():
    for position in reachable()[1::7]:
        assert read_pasted(read_table(as_html(position)).text, EMPTY, "X").game.position == position


def test_a_drag_that_began_in_an_empty_first_cell():
    position = ttt.Position.parse(".X./.O./X..")
    cut = as_html(position).replace("<td></td>", "", 1)
    # As Chromium writes it: the break is inside the next cell, or before it if that is empty.
    for place in ("<tr><td>", "<tr>"):
        html = cut.replace(place, f'{place}<br class="Apple-interchange-newline">', 1)
        text, lacks_first_cell = read_table(html)
        assert lacks_first_cell
        assert read_pasted(text, EMPTY, "X").game.position == position
    with pytest.raises(ValueError, match="Only a part"):
        read_table(cut)


@pytest.mark.parametrize(
    "cells",
    [
        '<td class="x"></td><td class="o"></td>',
        '<td><input value="X"></td><td><input value="O"></td>',
        '<td>X</td><td><i class="fa fa-circle"></i></td>',
        "<td>X</td><td><canvas></canvas></td>",
        '<td>X</td><td style="background: url(o.png)"></td>',
    ],
)
@pytest.mark.parametrize("head", ["", "<tr><th>a</th><th>b</th><th>c</th></tr>"])
def test_marks_that_are_not_text_make_no_empty_cells(cells, head):
    empty = "<tr><td></td><td></td><td></td></tr>"
    with pytest.raises(ValueError, match="not text"):
        read_table(f"<table>{head}<tr>{cells}<td></td></tr>{empty * 2}</table>")


def test_a_large_board_takes_its_rules_from_the_page_or_asks_for_them():
    game = ttt.Game("connect four", "112233")
    text = game.position.text.replace("/", "\n")
    assert read_pasted(text, game.start, "X").game.position == game.position
    with pytest.raises(ValueError) as refusal:
        read_pasted(text, EMPTY, "X")
    assert "Choose its rules in Settings" in in_the_pages_words(refusal.value)


@pytest.mark.slow
def test_the_text_alone_is_never_misread():
    for position in reachable():
        try:
            pasted = read_pasted(as_chromium_copies_it(position), EMPTY, "X")
        except ValueError as error:
            said = str(in_the_pages_words(error))
            assert "\\t" not in said and "argument" not in said
        else:
            assert pasted.game.position == position


@pytest.mark.parametrize(
    ("board", "text", "said"),
    [
        (3, "4453", "Choose Connect Four in Settings first."),
        (3, "X.O.X", "Choose its board in Settings"),
        ("connect four", "4453", "Playing from the pasted moves, on 6x7 k=4 gravity."),
        ("connect four", "4444444", "Column 4 (d) is full."),
        ("wild", "b2=X a1=O", "Playing Wild from the pasted moves."),
        ("wild", "XO./.X./...", "For a position, choose a board in Settings."),
    ],
)
def test_the_box_speaks_of_its_controls(board, text, said):
    files = ttt.play(board, o="human").files
    files.pasted.value = text
    files.children[0].children[1].click()
    assert said in files.message.value


@pytest.mark.parametrize(
    "start",
    [
        *[3, "3x3x3", "connect four", "ultimate", "wild", "notakto", "disappearing"],
        ttt.Rules(3).start("O"),
        ttt.Position.parse("XO./.X./..."),
    ],
    ids=str,
)
def test_the_move_list_that_the_page_prints_is_read_back(start):
    controller = ttt.Controller(ttt.Game(start), x="random", o="random", seed=0)
    game = controller.game
    copied = BeautifulSoup(scoreboard.moves(controller), "html.parser").get_text()
    pasted = read_pasted(copied, game.start, "X").game
    assert game.moves
    assert (pasted.start, pasted.moves) == (game.start, game.moves)


def test_a_move_list_says_who_started_and_is_refused_out_of_turn():
    assert read_pasted("1. O b2\n2. X a1", EMPTY, "X").game.position.text == "X../.O./..."
    with pytest.raises(ValueError, match="Move 2 is given to X"):
        read_pasted("1. X b2 2. X a1", EMPTY, "X")
    with pytest.raises(ValueError, match=r"Move 2 cannot be played\. Cell b2 is taken"):
        read_pasted("1. X b2 2. O b2", EMPTY, "X")
