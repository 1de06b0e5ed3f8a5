import asyncio

import pytest

from ttt.widgets.explorer import BOARD_VIEWS, SEARCH_VIEWS, explore


def test_every_view_draws_its_own_picture():
    explorer, pictures = explore("2x3 k=3"), set()
    for view in [*SEARCH_VIEWS, *BOARD_VIEWS]:
        explorer.view.value = view
        assert explorer.note.value == f"{view}: 2x3 k=3"
        assert explorer.switches["prune"].disabled == (view in BOARD_VIEWS)
        pictures.add(bytes(explorer.picture.value))
    assert len(pictures) == 7


def test_the_plot_follows_the_options():
    explorer = explore()
    before = bytes(explorer.picture.value)
    explorer.switches["symmetry"].value = True
    assert bytes(explorer.picture.value) != before
    assert explorer.note.value.endswith("3x3 k=3, symmetry")


def test_a_refusal_replaces_the_picture():
    explorer = explore()
    explorer.board.value = "4x4 k=4"
    assert "too large" in explorer.note.value
    assert not explorer.picture.value
    assert "too large" in explore(5).note.value


def test_a_viewer_without_a_kernel_gets_a_picture():
    assert explore(2)._repr_mimebundle_()["image/png"].startswith(b"\x89PNG")


def test_only_the_latest_choice_is_shown():
    async def change_mind():
        explorer = explore()
        explorer.board.value = "3x4 k=3"
        explorer.board.value = "2x3 k=3"
        while explorer.note.value == "Working…":
            await asyncio.sleep(0.01)
        return explorer.note.value

    assert asyncio.run(asyncio.wait_for(change_mind(), 60)).endswith("2x3 k=3")


def test_closing_frees_the_parts():
    explorer = explore(2)
    explorer.close()
    assert explorer.picture.comm is None


def test_a_bad_board_is_refused():
    with pytest.raises(ValueError, match="'big' is not a board shape"):
        explore("big")
