import gc
import random
import threading

import pytest
from ipywidgets import Widget
from matplotlib import pyplot
from matplotlib.figure import Figure

import ttt
from tests.widgets.kernel import on_a_loop, until
from ttt import Game, Position, Rules
from ttt.engine.boards.tables import whole_game
from ttt.game import computers
from ttt.plots import cache_log
from ttt.widgets import playing, scoreboard, stuck_players


@pytest.fixture
def open_widgets():
    """Counts the widgets that the test has made and not closed."""
    made = []
    Widget.on_widget_constructed(made.append)
    yield lambda: sum(widget.comm is not None for widget in made)
    Widget.on_widget_constructed(None)


def shown(ui):
    return "".join(button.description for button in ui.grid.buttons).replace(" ", ".")


def marked(ui, name):
    return [cell for cell, button in enumerate(ui.grid.buttons) if name in button._dom_classes]


def click(ui, *cells):
    for cell in cells:
        ui.grid.buttons[cell].click()


def press(box, text):
    found = [child for row in box.children for child in getattr(row, "children", ())]
    next(child for child in found if child.description == text).click()


def test_a_game_with_a_double_click_a_win_and_undo():
    ui = ttt.play(o="human")
    click(ui, 0, 0, 3, 1, 4, 2, 8)
    assert (shown(ui), ui.status.value) == ("XXXOO....", "X wins")
    assert (marked(ui, "ttt-line"), marked(ui, "ttt-last")) == ([0, 1, 2], [2])
    assert ui.grid.buttons[2].tooltip == "c1: X, last move, in the final line"
    assert "ttt-inert" in ui.grid._dom_classes
    ui.undo.click()
    assert (ui.grid.buttons[2].description, ui.status.value) == (" ", "X to move")


def test_hint_and_values():
    ui = ttt.play(Position.parse("XX./OO./..."), o="human")
    ui.hint.click()
    assert marked(ui, "ttt-hint") == [2]
    assert ui.detail.value == "Hint: c1 (proved: win in 1)"
    ui.values.value = True
    texts = [button.description for button in ui.grid.buttons]
    assert (texts[2], texts[5], texts[8]) == ("win in 1", "draw", "loss in 2")
    click(ui, 5)
    assert (marked(ui, "ttt-hint"), ui.grid.buttons[2].description) == ([], "draw")
    ui.hint.click()
    ui.values.value = False
    assert shown(ui) == "XX.OOX..."


def test_settings_change_the_game_and_follow_undo():
    ui = ttt.play(o="rulebook")
    settings = ui.settings
    settings.preset.value = "4x4x4"
    settings.misere.value = True
    settings.k.value = 3
    assert (ui.game.start.rules, len(ui.grid.buttons)) == (Rules("4x4x4", 3, misere=True), 64)
    settings.size.value = "99x99"
    assert "the most is 625" in settings.message.value
    assert settings.size.value == "4x4x4"
    settings.size.value = "3x5"
    settings.first.value = "O"
    assert (shown(ui).count("O"), len(shown(ui)), settings.preset.value) == (1, 15, "Custom")
    settings.sides["O"].value = "human"
    for _ in range(6):
        ui.undo.click()
    assert (ui.game.start, settings.preset.value) == (Rules(3).start(), "3x3, the classic")


@on_a_loop
async def test_a_players_name_and_exception_stay_text():
    def broken(position):
        raise RuntimeError("<img src=x>")

    broken.__name__ = "<b>best</b>"
    ui = ttt.play(o=broken)
    click(ui, 4)
    await until(lambda: "RuntimeError" in ui.status.value)
    assert "&lt;img src=x&gt;" in ui.status.value
    assert "<b>best" not in ui.status.value + ui.score.value
    ui.settings.sides["O"].value = "best"
    await until(lambda: ui.status.value == "X to move")


def test_two_views_share_a_history_and_two_boards_share_nothing():
    one, other = ttt.play(o="human"), ttt.play()
    two = ttt.play(one.game)
    click(one, 0)
    click(two, 4)
    one.undo.click()
    assert (shown(one), shown(two), shown(other)) == ("X........", "X........", ".........")
    one.close()
    two.redo.click()
    assert shown(two) == "X...O...."


def test_a_script_can_drive_the_game_on_screen():
    ui = ttt.play(o="human")
    ttt.Controller(ui.game).move(0)
    assert (shown(ui), ui.status.value, ui.undo.disabled) == ("X...O....", "X to move", False)


@on_a_loop
async def test_code_gets_its_reply_at_once_even_on_a_kernel():
    ui = ttt.play(x="best", o="human", seed=0)
    ui.controller.move(ttt.players.best(ui.game.position)[0] if ui.game.moves else "b1")
    assert len(ui.game.moves) == 3


@on_a_loop
async def test_two_computers_are_paced_and_can_pause(monkeypatch):
    monkeypatch.setattr(computers, "PACE", 0.02)
    ui = ttt.play(x="rulebook", o="rulebook")
    assert ui.game.moves == ()
    ui.pause.click()
    assert (ui.status.value, ui.pause.description) == ("Paused, X to move", "Resume")
    ui.pause.click()
    await until(lambda: ui.status.value == "Draw")


@on_a_loop
async def test_only_the_open_panel_draws_and_each_follows_the_game():
    ui = ttt.play(Game(moves=[4, 1]), o="human")
    tree, cache, explanation, review = ui.panels.values()
    click(ui, 0)
    await until(lambda: tree.walk.root == ui.game.position and not tree.errand.watch)
    assert not cache.image.value
    ui.tabs.selected_index = 1
    await until(lambda: cache.image.value)
    ui.tabs.selected_index = 2
    await until(lambda: "X a1 wins" in explanation.text.value)
    explanation.choice.label = "if O plays c1"
    await until(lambda: "O c1 loses" in explanation.text.value)
    ui.tabs.selected_index = 3
    await until(lambda: "Move 2, O b1, threw it away" in review.text.value)
    review.explain.click()
    assert ui.tabs.selected_index == 2
    await until(lambda: "2. O b1" in explanation.text.value)


@pytest.mark.slow
@on_a_loop
async def test_the_cache_tab_is_true_for_each_player_and_board():
    ui = ttt.play(x="minimax", o="human")
    ui.tabs.selected_index, tab = 1, ui.panels["Cache"]
    await until(lambda: "5,478 misses. With no cache it would visit 549,946" in tab.text.value)
    growth = ui.controller.history.record.log[0].usage.growth
    assert (len(growth) > 10, growth[-1][1], sorted(growth)) == (True, 5478, list(growth))
    tab.clear.click()
    assert (len(ui.controller.cache), ui.controller.cache_log) == (0, [])
    assert tab.about.value.startswith("0 entries")
    ui.settings.sides["X"].value = "best"
    ui.settings.size.value = "2x5"
    await until(lambda: "table of the whole game" in tab.about.value)
    ui.settings.sides["X"].value = "easy"
    ui.new_game.click()
    await until(lambda: "easy keeps nothing" in tab.about.value)


@pytest.mark.slow
@on_a_loop
async def test_the_cache_tab_counts_what_an_undone_move_left(monkeypatch):
    sizes = []
    monkeypatch.setattr(cache_log, "cache", lambda table, ax: sizes.append(list(table["size"])))
    ui = ttt.play()
    ui.controller.move("a1")
    ui.controller.undo()
    ui.controller.move("a1")
    ui.tabs.selected_index, tab = 1, ui.panels["Cache"]
    await until(lambda: sizes)
    assert sizes[0] == [1870, 1870]
    ui.undo.click()
    assert tab.about.value.startswith("1,870 entries")
    tab.clear.click()
    assert tab.about.value.startswith("0 entries")


def test_clear_leaves_the_engines_table_to_the_other_boards():
    one, other = ttt.play((2, 5)), ttt.play((2, 5))
    click(one, 0)
    table = whole_game(other.game.start.rules)
    one.panels["Cache"].clear.click()
    assert whole_game(other.game.start.rules) is table


def test_settings_show_the_stand_in_and_then_the_chosen_player_again():
    ui = ttt.play(o="easy")
    ui.settings.preset.value = "Ultimate"
    box = ui.settings.sides["O"]
    assert (box.value, "easy" in box.options) == ("best", False)
    assert ui.detail.value == "easy plays boards alone, so best took its place."
    ui.undo.click()
    assert (box.value, ui.detail.value) == ("easy", "")


def test_a_stepper_that_is_left_behind_can_catch_up_or_be_closed():
    ui = ttt.play(Game(moves="a1 b2 c3 b1"), o="human")
    ui.step.click()
    click(ui, 7)
    assert "ttt-hidden" not in ui.stepper.notice._dom_classes
    ui.stepper.notice.children[1].click()
    assert ui.stepper.root == ui.game.position
    click(ui, 6)
    ui.step.click()
    assert ui.stepper is None


@pytest.mark.slow
def test_the_stepper_on_the_largest_board_looks_one_ply_ahead():
    ui = ttt.play(Game(Rules(25, 5).start(), [312, 313]), o="human")
    ui.step.click()
    assert ui.stepper.result.stats.visits == 1 + 623


def test_the_score_belongs_to_the_players():
    ui = ttt.play()
    click(ui, 0, 1, 8)
    ui.swap.click()
    assert (shown(ui).count("."), ui.status.value, ui.swap.description) == (
        8,
        "O to move",
        "Play X",
    )
    assert (scoreboard.tally(ui.controller), ui.controller.score) == ({"X": 1}, {"O": 1})
    ui.settings.sides["X"].value = "easy"
    assert not scoreboard.tally(ui.controller)


def test_two_computers_chosen_in_settings_wait_for_resume():
    ui = ttt.play()
    ui.settings.sides["X"].value = "best"
    assert (ui.game.moves, ui.status.value) == ((), "Paused, X to move")
    ui.settings.sides["O"].value = "human"
    assert (len(ui.game.moves), ui.status.value) == (1, "O to move")


@pytest.mark.parametrize("text", ["X../.O./..X", "a1 b2 c3"])
def test_a_paste_leaves_the_move_to_the_user_and_new_game_leaves_the_paste(text):
    ui = ttt.play()
    ui.files.pasted.value = text
    press(ui.files, "Play from here")
    assert (shown(ui), ui.status.value, ui.settings.first.value) == ("X...O...X", "O to move", "X")
    assert "You play O" in ui.detail.value
    assert "pasted" in ui.files.message.value
    click(ui, 1)
    assert (shown(ui), ui.files.message.value) == ("XO..O..XX", "")
    ui.new_game.click()
    assert (shown(ui), ui.controller.name("X")) == ("." * 9, "human")


@pytest.mark.parametrize(
    ("size", "said"), [(3, "Choose its rules in Settings"), (9, "has five in a row")]
)
def test_a_paste_says_when_k_was_assumed(size, said):
    ui = ttt.play(size, o="human")
    ui.files.pasted.value = "/".join(["XXXXX....", "OOOO.....", *["." * 9] * 7])
    press(ui.files, "Play from here")
    assert said in ui.files.message.value


@pytest.mark.parametrize(("name", "said"), [("~game.json", "Saved to"), (".", "It is a folder")])
def test_an_odd_file_name_gets_a_plain_answer(name, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ui = ttt.play()
    ui.files.path.value = name
    press(ui.files, "Save")
    assert said in ui.files.message.value
    click(ui, 0)
    assert ui.files.message.value == ""


def test_the_hint_is_the_best_of_the_values_shown(monkeypatch):
    appraisals = iter([{0: -20, 1: 40, 2: 10, 3: 40}])
    monkeypatch.setattr(playing.engine, "appraise", lambda *_: next(appraisals))
    ui = ttt.play(2, o="human")
    ui.values.value = True
    ui.hint.click()
    assert marked(ui, "ttt-hint") == marked(ui, "ttt-shade-3") == [1, 3]
    assert (marked(ui, "ttt-shade-0"), ui.detail.value) == ([0], "Hint: b1, b2 (estimated)")


@pytest.mark.parametrize("way_out", ["stop", "undo", "new_game"])
@on_a_loop
async def test_a_player_that_loops_for_ever_is_ended(way_out, monkeypatch):
    def endless(position):
        while True:
            pass

    monkeypatch.setattr(stuck_players, "TICK", 0.02)
    ui = ttt.play(o=endless)
    click(ui, 4)
    await until(lambda: "ttt-hidden" not in ui.stop._dom_classes)
    getattr(ui, way_out).click()
    await until(lambda: "endless did not answer" in ui.detail.value and not workers())
    assert ui.status.value == ("Paused, O to move" if way_out == "stop" else "X to move")


@on_a_loop
async def test_a_player_that_cannot_be_ended_is_reported(monkeypatch):
    monkeypatch.setattr(stuck_players, "TICK", 0.01)
    lock = threading.Lock()
    with lock:
        ui = ttt.play(o=lambda position: lock.acquire())
        click(ui, 4)
        ui.undo.click()
        await until(lambda: "could not be stopped" in ui.detail.value)
    await until(lambda: not workers())
    assert ui.game.moves == ()


def test_paste_keeps_the_rules_and_a_bad_paste_keeps_the_game():
    ui = ttt.play(misere=True, o="human")
    for text in ("X O _\n_ X _\n_ _ O", "XQ./.../..."):
        ui.files.pasted.value = text
        press(ui.files, "Play from here")
        assert (shown(ui), ui.game.start.rules.misere) == ("XO..X...O", True)
    assert "Q" in ui.files.message.value


def test_paste_changes_the_rules_only_for_another_shape():
    ui = ttt.play(4, k=3, o="human")
    ui.files.pasted.value = "XXX./OOO./..../...."
    press(ui.files, "Play from here")
    assert "Both sides" in ui.files.message.value
    ui.files.pasted.value = "/".join(["." * 5] * 5)
    press(ui.files, "Play from here")
    assert ui.game.start.rules == Rules(5)


def test_a_second_view_changes_only_the_players_that_it_names():
    ui = ttt.play(o="human")
    ttt.play(ui.game, x="easy")
    assert [ui.controller.name(side) for side in "XO"] == ["easy", "human"]
    ttt.play(ui.game, x="human", o="best")
    assert [ui.controller.name(side) for side in "XO"] == ["human", "best"]


def test_save_asks_first_and_a_damaged_file_leaves_the_game_alone(tmp_path):
    ui, path = ttt.play(o="human"), tmp_path / "<game>.json"
    ui.files.path.value = str(path)
    click(ui, 4)
    press(ui.files, "Save")
    click(ui, 0)
    press(ui.files, "Save")
    assert "&lt;game&gt;.json exists" in ui.files.message.value
    assert Game.load(path).moves == (4,)
    press(ui.files, "Overwrite")
    click(ui, 8)
    press(ui.files, "Load")
    assert ui.game.moves == (4, 0)
    path.write_text("{")
    press(ui.files, "Load")
    assert "damaged" in ui.files.message.value
    assert shown(ui) == "O...X...."


def test_static_viewers_get_a_picture():
    bundle = ttt.play()._repr_mimebundle_()
    assert bundle["image/png"].startswith(b"\x89PNG")
    assert bundle["text/plain"] == "<ttt board .../.../...: X to move>"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"o": "bset"}, "not a player"),
        ({"first": "Z"}, "first must be"),
        ({"board": Rules(3).start(), "k": 2}, "its own rules"),
    ],
)
def test_bad_arguments_leave_no_widgets_behind(options, cause, open_widgets):
    with pytest.raises(ValueError, match=cause):
        ttt.play(**options)
    assert open_widgets() == 0


def workers():
    return [thread for thread in threading.enumerate() if thread.name == "ttt-thinking"]


@pytest.mark.slow
@on_a_loop
async def test_a_hundred_changes_leak_nothing(open_widgets):
    def figures():
        gc.collect()
        return sum(isinstance(each, Figure) for each in gc.get_objects()), pyplot.get_fignums()

    await until(lambda: not workers())
    figures_at_first = figures()
    ui, chance = ttt.play(o="rulebook"), random.Random(0)
    while_open = open_widgets(), len(ui.game._observers), len(ui.controller._observers)
    for _ in range(100):
        ui.settings.size.value = chance.choice(["3x3", "2x4", "4x4", "2x2x2", "6x6"])
        click(ui, 0)
    ui.settings.size.value = "3x3"
    await until(lambda: not ui.panels["Game tree"].errand.watch and not workers())
    assert while_open[0] > 9
    assert (open_widgets(), len(ui.game._observers), len(ui.controller._observers)) == while_open
    ui.step.click()
    ui.close()
    assert (open_widgets(), ui.game._observers, figures()) == (0, [], figures_at_first)


@on_a_loop
async def test_stop_moves_now_and_closing_ends_the_search():
    ui = ttt.play(15, k=5, o=lambda position: ttt.players.best(position, seconds=600))
    click(ui, 112)
    await until(lambda: "nodes" in ui.detail.value)
    assert "ttt-hidden" not in ui.stop._dom_classes
    ui.stop.click()
    await until(lambda: len(ui.game.moves) == 2)
    assert "estimated" in ui.detail.value
    click(ui, ui.game.position.moves[0])
    await until(lambda: "nodes" in ui.detail.value)
    ui.close()
    await until(lambda: not workers())
    assert len(ui.game.moves) == 3


def test_each_tab_takes_a_class_like_any_widget():
    for page in ttt.play().tabs.pages.values():
        page.add_class("mine")
        assert "mine" in page._dom_classes
