import asyncio
import re
from html import unescape

import pytest

import ttt
from ttt.analysis.counting.census import counts_html
from ttt.plots.render import png
from ttt.widgets.explorer import FIRST_SEARCH, explore
from ttt.widgets.explorer_views import INCHES, VIEWS


def code_in(part):
    return unescape(part.value.removeprefix("<code>").removesuffix("</code>"))


@pytest.mark.slow
def test_every_view_shows_the_code_that_makes_its_picture_and_its_numbers():
    explorer, pictures = explore((2, 3), k=3, misere=True), set()
    explorer.switches["prune"].value = True
    for name, view in VIEWS.items():
        explorer.view.value = name
        code = code_in(explorer.code)
        assert '"2x3 k=3 misere"' in code
        assert ("prune=True" in code) != explorer.switches["prune"].disabled
        picture = png(
            lambda ax, code=code: eval(f"{code[:-1]}, ax=ax)", {"ttt": ttt, "ax": ax}), INCHES
        )
        assert picture == bytes(explorer.picture.value)
        table = eval(code_in(explorer.table_code), {"ttt": ttt})
        assert explorer.table.value == counts_html(table, view.table == "by_ply")
        pictures.add(picture)
    assert len(pictures) == len(VIEWS)


def test_it_opens_on_the_games():
    assert "<td>131,184</td>" in explore().table.value


def test_a_refusal_replaces_the_picture_and_speaks_of_the_controls():
    explorer = explore(5)
    assert "too large to count" in explorer.note.value
    explorer.view.value = FIRST_SEARCH
    explorer.switches["order"].value = True
    assert explorer.note.value.endswith("Choose a smaller Board.</span>")  # No switch would help.
    explorer.board.value = "4x4 k=4"
    assert "Tick Prune and Use symmetry, or choose a smaller Board." in explorer.note.value
    explorer.switches["order"].value = False
    assert "Tick Prune, Use symmetry and Order moves, or" in explorer.note.value
    assert not explorer.picture.value
    assert not explorer.table.value


def test_a_narrow_page_gets_a_narrow_plot():
    explorer = explore(2)
    wide = bytes(explorer.picture.value)
    explorer.keyboard.width = 360
    assert explorer.picture.width == "360" and bytes(explorer.picture.value) != wide


def test_a_viewer_without_a_kernel_gets_a_picture():
    assert explore(2)._repr_mimebundle_()["image/png"].startswith(b"\x89PNG")


@pytest.mark.slow
def test_work_is_counted_and_only_the_latest_choice_is_shown():
    async def change_mind():
        explorer = explore("3x4")
        explorer.view.value = "Work against capacity"
        while not re.search(
            r"Search 1, with room for everything: .*00 of at most 2,000,000 visits",
            explorer.note.value,
        ):
            await asyncio.sleep(0.01)
        explorer.board.value = "2x3 k=3"
        while explorer.note.value.startswith("Working…"):
            await asyncio.sleep(0.01)
        return explorer.code.value

    assert "2x3 k=3" in asyncio.run(asyncio.wait_for(change_mind(), 60))


def test_a_position_is_searched_from():
    position = ttt.Position.parse("XO./.X./...")
    explorer = explore(position)
    assert eval(code_in(explorer.table_code).removesuffix(".sizes"), {"ttt": ttt}).root == position
    explorer.view.value = "Positions by ply"
    assert "of the empty board" in explorer.note.value


def test_gravity_is_kept():
    assert "3x4 k=3 gravity" in explore("3x4 k=3 gravity").code.value


def test_a_search_stops_when_no_page_shows_it():
    async def rerun_the_cell():
        explorer = explore("3x4")
        explorer.keyboard.views = 1
        explorer.view.value = "Work against capacity"
        assert explorer.note.value.startswith("Working…")
        explorer.keyboard.views = 0
        assert explorer.note.value.startswith("Stopped.")
        explorer.keyboard.views = 1
        assert explorer.note.value.startswith("Working…")
        explorer.close()

    asyncio.run(rerun_the_cell())


def test_it_can_be_started_again_after_stop():
    async def stop_and_start():
        explorer = explore("3x4")
        explorer.view.value = "Work against capacity"
        stop, again, note = explorer.children[3].children
        assert "ttt-hidden" in again._dom_classes
        stop.click()
        assert note.value.startswith("Stopped.") and "ttt-hidden" not in again._dom_classes
        again.click()
        assert note.value.startswith("Working…") and "ttt-hidden" in again._dom_classes
        explorer.close()

    asyncio.run(stop_and_start())


def test_closing_frees_the_parts():
    explorer = explore(2)
    explorer.close()
    assert explorer.picture.comm is None


def test_a_bad_board_is_refused():
    with pytest.raises(ValueError, match="'big' is not a board shape"):
        explore("big")
