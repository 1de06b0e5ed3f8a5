"""Puzzles, the level in Settings, and Try again."""

import pytest

import ttt
from tests.oracle import outcomes_of
from tests.search.games import Nim
from tests.widgets.kernel import on_a_loop, until
from ttt import Game


def moves_worth(ui, is_wanted):
    return [move for move, (value, _) in outcomes_of(ui.game.position).items() if is_wanted(value)]


def win(ui):
    while not ui.game.position.is_over:
        outcomes = outcomes_of(ui.game.position)
        quickest = min(moves_worth(ui, lambda value: value > 0), key=lambda move: outcomes[move][1])
        ui.board.grid.buttons[quickest].click()


@pytest.mark.parametrize("board", ["3x3", "3x3 misere"])
def test_a_set_is_played_out_against_the_longest_defence(board):
    ui = ttt.puzzles(board, seed=1)
    for position in ui.positions:
        [plies] = [plies for value, plies in outcomes_of(position).values() if value > 0]
        assert ui.status.value == f"{position.turn} to move, and win in {plies} plies"
        win(ui)
        assert (len(ui.game.moves), ui.game.winner) == (plies, position.turn)
        last_words = ui.status.value
        ui.next.click()
    assert (last_words, ui.solved) == ("All solved", set(range(10)))
    assert "<i>unaided</i><b>10</b>" in ui.score.value


def test_a_wrong_move_is_refuted_and_can_be_tried_again():
    ui = ttt.puzzles(seed=0)
    for wrong in moves_worth(ui, lambda value: value <= 0):
        value, _ = outcomes_of(ui.positions[0])[wrong]
        ui.board.grid.buttons[wrong].click()
        assert ui.status.value.endswith("loses" if value else "only draws")
        reply = ui.game.moves[1]
        assert outcomes_of(ui.game.positions[1])[reply][0] == -value
        assert "<img" in ui.refutation.value
        ui.board.grid.buttons[(ui.game.position.moves or [0])[0]].click()
        assert len(ui.game.moves) == 2
        ui.again.click()
        assert (ui.game.position, ui.refutation.value) == (ui.positions[0], "")
    win(ui)
    ui.again.click()
    win(ui)
    assert "<i>solved</i><b>1</b></span><span><i>unaided</i><b>0</b>" in ui.score.value


def test_the_hint_and_a_game_without_a_grid():
    ui = ttt.puzzles(Nim((2, 3)), 100, seed=0)
    ui.previous.click()
    while not ui.game.position.is_over:
        ui.hint.click()
        [hinted] = [each for each in ui.board.choices.buttons if "ttt-hint" in each.looks]
        assert ui.detail.value == f"Hint: {hinted.description}"
        hinted.click()
    assert ui.solved == {len(ui.positions) - 1}


def test_a_move_with_no_proof_is_taken_back(monkeypatch):
    def too_slow(*_, seconds):
        raise TimeoutError

    ui = ttt.puzzles(seed=0)
    monkeypatch.setattr("ttt.widgets.puzzling.explain", too_slow)
    ui.board.grid.buttons[moves_worth(ui, lambda value: value <= 0)[0]].click()
    assert ui.game.moves == () and ui.detail.value.startswith("No proof")


def test_the_level_follows_the_opponent_on_either_side():
    ui = ttt.play(seed=0)
    settings = ui.settings
    assert settings.level.value == 6
    settings.level.value = 2
    assert (ui.controller.name("O"), settings.sides["O"].value) == ("level 2", "level 2")
    ui.swap.click()
    settings.level.value = 4
    settings.preset.value = "Ultimate"
    assert [ui.controller.name(side) for side in "XO"] == ["level 4", "human"]
    settings.sides["X"].value = "random"
    assert settings.level.value is None


@pytest.mark.parametrize(
    ("game", "is_offered"), [(3, True), ("wild", True), ("5x5 k=4", False), ("ultimate", False)]
)
def test_minimax_is_offered_only_where_it_can_play(game, is_offered):
    options = ttt.play(game, o="human").settings.sides["O"].options
    assert ("minimax" in options, "level 5" in options) == (is_offered, True)


async def review(ui):
    ui.tabs.buttons["Review"].click()
    panel = ui.panels["Review"]
    await until(lambda: "ttt-stale" not in panel._dom_classes and panel.image.value)
    return panel


@on_a_loop
async def test_try_again_says_whether_the_new_move_holds():
    ui = ttt.play()
    for cell in ("a1", "b1", "c3"):
        ui.controller.move(cell)
    (await review(ui)).again.click()
    line = ui.second_try.line
    assert (ui.game.moves, ui.controller.score) == ((0, 4, 1, 2), {"O": 1})
    assert line.value == "Move 5 was c3. Find one that keeps a draw."
    ui.controller.move("a2")
    await until(lambda: "No, a2 does not hold" in line.value)
    ui.undo.click()
    assert line.value.startswith("Move 5 was c3.")
    ui.controller.move("a3")
    await until(lambda: "Yes, a3 holds" in line.value)
    ui.new_game.click()
    assert line.value == ""


@on_a_loop
async def test_try_again_gives_the_losers_side_of_a_loaded_game():
    ui = ttt.play(Game(moves="b2 b1 a1 c3 a3"))
    (await review(ui)).again.click()
    assert (ui.game.moves, ui.controller.name("O")) == ((4,), "human")
    ui.controller.move("c1")
    await until(
        lambda: "Yes, c1 holds:</b> with best play it is a draw" in ui.second_try.line.value
    )


@on_a_loop
async def test_the_computers_mistake_is_not_tried_again():
    ui = ttt.play(o=lambda position: position.moves[0])
    for cell in ("a3", "b3", "c3"):
        ui.controller.move(cell)
    assert "ttt-hidden" in (await review(ui)).again._dom_classes
