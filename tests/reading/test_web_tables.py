"""A web page's table whose marks may be drawn by its style."""

import pytest

from ttt.reading.web_tables import read_table


def table(first, second, empty="<td></td>"):
    return f"<table><tr>{first}{second}{empty}</tr>{f'<tr>{empty * 3}</tr>' * 2}</table>"


@pytest.mark.parametrize(("written", "drawn"), ["XO", "OX"])
@pytest.mark.parametrize(
    ("marked", "empty"),
    [
        ('<td class="nought"></td>', "<td></td>"),
        ('<td class="cell p2"></td>', '<td class="cell"></td>'),
        ('<td data-player="2"></td>', '<td data-player="0"></td>'),
        ('<td><div class="ring"></div></td>', "<td><div></div></td>"),
        ('<td style="background-color: red"></td>', "<td>&nbsp;</td>"),
        ("<td></td>", "<td>-</td>"),
    ],
)
def test_one_side_drawn_by_style_is_refused(written, drawn, marked, empty):
    with pytest.raises(ValueError, match=f"Only {written} is written.*style may draw {drawn}"):
        read_table(table(f"<td>{written}</td>", marked, empty))


@pytest.mark.parametrize(
    ("second", "empty"),
    [
        ('<td class="cell"></td>', '<td class="cell"></td>'),
        ('<td id="b1" class=""></td>', "<td></td>"),
        ('<td width="64" style="border-left: none"><br></td>', "<td></td>"),
    ],
)
def test_a_first_move_is_read_where_the_empty_cells_are_alike(second, empty):
    assert read_table(table('<td class="x">X</td>', second, empty)).text == "X . .\n. . .\n. . ."


def test_empty_cells_may_differ_once_both_sides_are_written():
    striped = table("<td>X</td>", "<td>O</td>").replace("<td></td>", '<td class="dark"></td>', 3)
    assert read_table(striped).text == "X O .\n. . .\n. . ."
