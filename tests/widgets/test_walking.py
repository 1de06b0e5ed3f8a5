import re

import pytest

from tests.widgets.kernel import on_a_loop, until
from ttt import Controller, Game, engine
from ttt.trees.layout import wrapped
from ttt.trees.svg import svg
from ttt.trees.walks import Walk
from ttt.widgets.walking import TreeTab


@pytest.fixture
def tab():
    made = TreeTab(Controller(Game(), x="human", o="best", seed=0), lambda command: command())
    yield made
    made.close()


async def drawn(tab):
    tab.refresh()
    await until(lambda: tab.errand.watch is None)
    return tab.picture.shown


def click(tab, moves):
    message = {"root": tab.picture.shown["root"], "moves": moves, "keepOpen": False}
    tab._hear(tab.picture, message, [])


def chosen(content):
    return re.search(r'data-look="current" data-moves="(.*?)"', "".join(content["parts"]))[1]


@on_a_loop
async def test_walking_leaves_the_game_alone_and_playing_is_one_step(tab):
    game = tab.controller.game
    assert (await drawn(tab))["caption"].endswith("Click a board to follow it.")
    assert tab.play.disabled
    click(tab, "4 1 0")
    assert (await drawn(tab))["caption"].startswith("After b2, b1, a1: X wins in 5 plies")
    assert not game.moves
    tab.play.click()
    assert list(game.moves) == [4, 1, 0]
    assert chosen(await drawn(tab)) == ""
    tab.controller.undo()
    assert not game.moves


@on_a_loop
async def test_a_line_from_an_earlier_position_is_never_played(tab):
    await drawn(tab)
    click(tab, "0 1")
    tab.controller.play_line([4, 8])
    tab.play.click()
    click(tab, "4 8")
    assert list(tab.controller.game.moves) == [4, 8]
    assert chosen(await drawn(tab)) == ""


@on_a_loop
async def test_a_click_sends_only_what_is_new_and_gives_the_picture_of_a_fresh_walk(tab):
    patches, page = [], (await drawn(tab))["parts"]
    tab.picture.send = patches.append
    for line in [(4,), (4, 1), (4, 0), (0, 1, 2), (4, 1), ()]:
        click(tab, " ".join(map(str, line)))
        sent = patches.pop()["parts"]
        page = [page[part] if isinstance(part, int) else part for part in sent]
        scene, _ = Walk(tab.walk.root, line).sketch(9, 1)
        assert "\n".join([*page, "</svg>"]) == svg(scene, wrapped(scene, 620))
        assert any(isinstance(part, int) for part in sent)


@on_a_loop
async def test_work_put_to_rest_is_taken_up_again(tab):
    tab.refresh()
    tab.rest()
    assert tab.errand.watch is None
    assert chosen(await drawn(tab)) == ""


@on_a_loop
async def test_a_failure_is_shown_as_text(tab, monkeypatch):
    def fail(position, seconds):
        raise ValueError("<no>")

    monkeypatch.setattr(engine, "appraise", fail)
    assert "&lt;no&gt;" in (await drawn(tab))["caption"]
