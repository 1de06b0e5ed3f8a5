import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ttt
from tests.cases import DATA, random_position, reachable
from ttt import Position, Rules
from ttt.reading.tables import MAX_BYTES

TEXTS = ["XO./.X./..O", "XXX/XOO/XOO", "..X/.../..."]
LINES = "\n".join(TEXTS) + "\n"
UCI = "x,o,b,b,x,b,b,b,o,negative\nx,x,x,x,o,o,x,o,o,positive\nb,b,x,b,b,b,b,b,b,negative\n"
CELLS = UCI.replace(",negative", "").replace(",positive", "")
DIGITS = CELLS.replace("x", "1").replace("o", "-1").replace("b", "0")
HEADER = "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\n"


def each_line(text, pattern):
    return "".join(pattern.format(line, n=n) + "\n" for n, line in enumerate(text.splitlines()))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("positions") / "boards.csv"

    def read(content, rules=None, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return ttt.read_positions(path, rules, **options)

    return read


FORMS = {
    "lines": LINES,
    "runs": LINES.replace("/", ""),
    "runs with spaces for blanks": LINES.replace("/", "").replace(".", " "),
    "rows apart": LINES.replace("/", " "),
    "a row a column": LINES.replace("/", ","),
    "mixed forms": "xo..x...o\n[[1, 1, 1], [1, 2, 2], [1, 2, 2]]\nb,b,x,b,b,b,b,b,b\n",
    "title, comments, gaps": "Week 3: X to win\n\n# easy\n" + LINES.replace("\n", "\n\n"),
    "dated title": "2021-01-02\nPositions\n" + LINES,
    "labels after": each_line(LINES, "{}  puzzle{n}"),
    "labels before": "name;position\n" + each_line(LINES, '"no. {n}; hard";{}'),
    "quoted": each_line(LINES, '"{}"'),
    "quoted cells in one field": "id,board\n" + each_line(CELLS, '{n},"{}"'),
    "uci": UCI,
    "header": HEADER + UCI,
    "units of dashes": HEADER + "-," * 9 + "-\n" + UCI,
    "underlined title": "Positions\n---------\n" + LINES,
    "header twice": HEADER + UCI + HEADER,
    "columns reversed": "\n".join(",".join(r.split(",")[::-1]) for r in (HEADER + UCI).split()),
    "padded title": "sep=,\nEndgames,,,,,,,,,\n,,,,,,,,,\n" + HEADER + UCI + ",,,,,,,,,\n",
    "upper case, semicolons": (HEADER + UCI).upper().replace(",", ";"),
    "tabs": UCI.replace(",", "\t"),
    "spaces": UCI.replace(",", " "),
    "bars": each_line(UCI.replace(",", " | "), "| {} |"),
    "Markdown": "| position | note |\n|---|---|\n" + each_line(LINES, "| {} | hard |"),
    "empty columns": each_line(UCI, ",{},,"),
    "empty for free": UCI.replace("b", ""),
    "index": each_line(UCI, "{n},{}"),
    "numeric label": each_line(CELLS, "{},1"),
    "winner column": HEADER.replace("class", "winner") + each_line(CELLS, "{},x"),
    "digits": DIGITS,
    "digits and a class": each_line(DIGITS, "{},1"),
    "digits and a move": each_line(DIGITS, "{},7"),
    "digits and nine targets": each_line(DIGITS, "{},1,1,1,1,0,1,1,1,0"),
    "notes": each_line(CELLS, '{},"X:0,1,6 O:2,4"'),
    "a cell over two lines": "name,position\n" + each_line(LINES, '"no. {n}\nweek 3",{}'),
    "a drawing in a cell": "id,board\n" + each_line(LINES, '{n},"{}"').replace("/", "\n"),
    "a letter for free": each_line(CELLS.replace("b", "e"), "{},1"),
    "a reply": each_line(UCI, "> {}"),
    "digits from pandas": ",0,1,2,3,4,5,6,7,8\n" + each_line(DIGITS, "{n},{}"),
    "digits with an index": each_line(DIGITS, "{n},{}"),
    "digits and a score": "c1,c2,c3,c4,c5,c6,c7,c8,c9,score\n" + each_line(DIGITS, "{},1"),
    "numpy.savetxt": re.sub(r"-?[0-9]", lambda n: f"{int(n[0]):.18e}", DIGITS).replace(",", " "),
    "code fence": f"```csv\n{UCI}```\n",
    "old Mac": UCI.replace("\n", "\r"),
    **{
        encoding: ("Données\n" + UCI).replace("\n", "\r\n").encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-32", "cp1252")
    },
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rules", [None, Rules(3)], ids=["", "with rules"])
def test_the_form_changes_nothing(read, form, rules):
    assert read(FORMS[form], rules) == [Position.parse(text) for text in TEXTS]


@pytest.mark.parametrize("text", [TEXTS[0], "XO../..../..../...."])
def test_a_file_may_be_one_drawn_board(read, text):
    assert read(text.replace("/", "\n")) == [Position.parse(text)]


def test_numbered_columns_are_a_header_and_not_an_empty_board(read):
    content = ",".join(map(str, range(16))) + "\n1" + ",0" * 15
    assert read(content) == [Rules(4).start().after(0)]


def test_dashes_are_an_empty_board_where_they_are_the_free_cells(read):
    assert [each.ply for each in read("board\n---------\nX--------\n")] == [0, 1]


def test_a_column_headed_next_is_the_turn_if_it_holds_marks(read):
    assert [read(f"next,board\n{cell},XO./.../...")[0].turn for cell in ("o", "b2")] == ["O", "X"]


def test_nine_runs_are_nine_positions_and_not_a_9x9_board(read):
    assert read("XO.......\n" * 9) == [Position.parse("XO.......")] * 9


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("XO./.Q./..O\n" + LINES, "line 1: .*'Q' is not a mark"),
        ("Title\n\n" + LINES + "XXX/X../...", "line 6: .*4 X against 0 O"),
        ("XO..X..O\n" + LINES, "line 1: .*8 cells"),
        (LINES + "the end\n", "line 4"),
        (LINES + "---------\n" + LINES, "line 4: It may be no board"),
        (UCI + "," * 9 + "total\n", "line 4: It may be no board"),
        ("XO..X…O\n".encode("utf-16-le"), "not text.*UTF-8"),
        (UCI.replace("x,o,b", "x,q,b"), "line 1: .*'q' is not a mark"),
        (HEADER + UCI + "x,o,b,b,b,b,b,b,negative\n", "line 5: .*'negative' is not a mark"),
        (CELLS + "x,o,b,b,b,b,b,b\n", "line 4: .*have 9 columns, but .* has 8"),
        (CELLS + "x,o,b,b,b,b,b,b,b,b\n", "line 4: .*has 10"),
        ("120010003\n120010002\n", "line 1: .*3 is not a mark"),
        ("1000\n120010002\n", "line 1: '1000' has too few cells"),
        ("XO  X   Q\nXO  X   O\n", "line 1"),
        (UCI + "x,o,,b,b,b,b,b,b,negative\n", "line 4: .*column 3 is empty"),
        (each_line(CELLS, "{},x"), "line 1: 10 columns look like cells"),
        (each_line(LINES, "{0},{0}"), "Several columns hold boards"),
        ('XO./.X./..O,"open\nXXX/XOO/XOO,b\n', "line 1: .*never closed"),
        ("text,turn\nX../.../...,X\n", "line 2: .*cannot be X's turn"),
        ("1,0,0,0,1-,0,0,0,0,0\n", "columns argument"),
        ("0,0,0,0,1,0,0,0,0,0\n", "10 columns.*columns argument"),
        ('name,board\n"two\nlines",XO./.X./..O\nb,XXX/X../...\n', "line 4"),
        ("X\tO\nX\t\n\tO\n", "last row or column"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n", "a Piskvork"),
        ("(;GM[4]SZ[15]\n;B[hh])", "an SGF record"),
        ((DATA / "game-v1.json").read_text(), "Game.load"),
        ("", "no position"),
        (HEADER, "no position"),
        (b"PK\x03\x04\x14\x00\x00\x00", "as CSV"),
        ("x," * 2000, "limit of 1,250 columns"),
        (b"." * (MAX_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "",
)
def test_an_error_gives_the_file_the_line_and_the_cause(read, content, cause):
    with pytest.raises(ValueError, match=f"boards.csv: .*{cause}"):
        read(content)


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize(
    "rules",
    [Rules(3), Rules((3, 4), misere=True), Rules((5,), 3), Rules(1), Rules((2, 1, 2), 2)],
    ids=str,
)
def test_the_table_of_positions_reads_back(read, rules, index):
    positions = [random_position(rules, 7 - seed % 4, seed) for seed in range(8)]
    assert read(ttt.analysis.positions(positions).to_csv(index=index)) == positions


def test_numeric_cells_are_not_shifted_by_a_first_column_like_row_numbers(read):
    found = read("0,0,0,0,1,0,0,0,0,0\n1,0,0,0,-1,0,0,0,0,0\n")
    assert [each.text for each in found] == [".../.X./...", "X../.O./..."]


def test_a_number_that_is_no_cell_settles_a_larger_board(read):
    assert read("1" + ",0" * 15 + ",101") == [Rules(4).start().after(0)]


def test_columns_and_turn_settle_what_a_file_leaves_open(read):
    assert read("0,0,0,0,1,0,0,0,0,0", columns=range(1, 10))[0].text == ".../X../..."
    two = "Before,After\nXO./.../...,XO./.X./...\n"
    assert read(two, columns="after", turn="o")[0].text == "XO./.X./..."
    assert read(two, columns=[0], turn="o")[0].turn == "O"
    for columns in ("later", [2], [-1], [0, 0], [], 1.5):
        with pytest.raises(ValueError, match=r"columns (has|is empty)"):
            read(two, columns=columns)
    with pytest.raises(ValueError, match="Its turn is 'X', not O"):
        read("text,turn\nXO./.../...,X\n", turn="O")


@given(st.lists(st.sampled_from(reachable()), min_size=1, max_size=4), st.integers(1, 3), st.data())
@settings(max_examples=300)
@pytest.mark.slow
def test_numbers_with_labels_are_read_rightly_or_refused(read, positions, labels, data):
    rows = [
        [{"X": 1, "O": -1, None: 0}[mark] for mark in position.marks]
        + data.draw(st.lists(st.integers(-1, 2), min_size=labels, max_size=labels))
        for position in positions
    ]
    with suppress(ValueError):
        assert read("\n".join(",".join(map(str, row)) for row in rows)) == positions


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_what_a_word_processor_made_of_a_board(read, encoding):
    assert read("×O·/–×–/––O\nXO..X…O".encode(encoding)) == [Position.parse(TEXTS[0])] * 2


def test_rules_in_the_file_and_in_the_call_have_to_agree(read):
    with pytest.raises(ValueError, match="line 2: Its rules are 3x3 k=3 misere, not 3x3 k=3"):
        read("text,rules\nX../.../...,3x3 k=3 misere\n", Rules(3))


PIECES = [*'xob.01 \t\n/|,;["#', "\n", "text", "turn", "rules", "3x3 k=3", TEXTS[0], "x,o,b,b,b"]


@settings(max_examples=500)
@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), min_size=3).map("".join))
@pytest.mark.slow
def test_any_file_gives_positions_or_our_own_error(read, content):
    try:
        positions = read(content)
    except ValueError as error:
        assert "boards.csv: " in str(error)
        assert not any(words in str(error) for words in ("unpack", "sequence", "literal", "codec"))
    else:
        assert positions and all(isinstance(each, Position) for each in positions)


@pytest.mark.parametrize(
    "header", ["NW,W,SW,N,C,S,NE,E,SE", "r0c0,r1c0,r2c0,r0c1,r1c1,r2c1,r0c2,r1c2,r2c2"]
)
def test_cells_listed_down_the_columns_are_put_in_their_places(read, header):
    assert read(f"{header}\nx,.,.,o,x,.,.,.,o\n") == read("XO./.X./..O")


def test_a_column_that_contradicts_the_reading_is_not_ignored(read):
    board = "XX../OO../..../...."
    for name, claim, cause in [
        ("k", 3, "rules"),
        ("misere", True, "rules"),
        ("player", "O", "turn"),
    ]:
        with pytest.raises(ValueError, match=f"Its {name} is .* {cause}"):
            read(f"text,{name}\n{board},{claim}\n")
    [settled] = read(f"text,k,misere,side\n{board},3,False,O\n", Rules(4, 3), turn="X")
    assert settled == Position.parse(board, Rules(4, 3))
    assert (
        read(",".join("abcdefghijklmnop") + "\n" + ",".join("0" * 10 + "1" + "0" * 5))[0].ply == 1
    )


@pytest.mark.parametrize(
    ("content", "plies", "warning"),
    [
        ("board\n---------\nX........\n", [0, 1], "line 2: It was read as an empty board"),
        ("X........\n---------\nXO.......\n", [1, 0, 2], "line 2: It was read as an empty board"),
        ("board,note\n_________,first\nX........,then\n", [0, 1], "read as an empty board"),
        ("Positions\n---------\nX........\n", [1], "line 2: It was skipped"),
        ("board,k\nX........,7\nXO.......,12\n", [1, 2], 'column "k" was not taken'),
        ("k,board\n1,X........\n2,XO.......\n3,XOX......\n", [1, 2, 3], 'column "k"'),
    ],
)
def test_the_likely_reading_is_taken_with_a_warning_of_the_other(read, content, plies, warning):
    with pytest.warns(UserWarning, match=warning):
        assert [each.ply for each in read(content)] == plies


@pytest.mark.parametrize(
    ("content", "what"),
    [
        ('{"boards": ["XO./.X./..O"]}', "It is JSON"),
        ('[{"board": "X........"},\n{"board": "XO......."}]', "It is JSON"),
        ('{"board": "X........"}\n{"board": "XO......."}\n', "It is JSON"),
        ("MOVE1,MOVE2,MOVE3,MOVE4,MOVE5,CLASS\n0,8,1,3,?,loss\n4,7,2,6,?,win\n", "cells played"),
        ("4,0,8,2,1,7,3,5,6\n0,1,2,3,4,5,6\n", "cells played"),
        ("4453\n44\n", "columns played"),
    ],
)
def test_a_file_of_another_kind_is_named(content, what, tmp_path):
    (tmp_path / "file").write_text(content)
    with pytest.raises(ValueError, match=what):
        ttt.read_positions(tmp_path / "file")
