import pytest

import ttt
from tests.cases import reachable
from ttt.formats.web_tables import table_text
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
    for position in reachable()[::7]:
        assert read_pasted(table_text(as_html(position)), EMPTY, "X").game.position == position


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
