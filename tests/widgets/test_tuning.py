"""The workbench, without a page."""

import html
import re
from threading import Event

import pytest
from matplotlib import pyplot

import ttt
from tests.widgets.kernel import on_a_loop, until
from ttt.search import open_lines
from ttt.widgets import tuning
from ttt.work import current_watch


def centre(position):
    return {None: 0, position.turn: 1}.get(position[4], -1)


FEATURES = {"lines": open_lines, '<b>"centre"': centre}


@pytest.fixture
def bench():
    made = ttt.tune(FEATURES, sample=80, seed=1)
    yield made
    made.close()


def test_the_line_of_code_gives_what_is_on_the_screen(bench):
    before = bench.audit.by_depth["blunders"][2]
    bench.sliders["lines"].value = -3
    bench.depth.value = 1
    assert bench.audit.by_depth["blunders"][1] > before
    code = html.unescape(re.sub("</?code>", "", bench.code.value))
    ax = eval(code, {"ttt": ttt, "features": FEATURES})
    pyplot.close(ax.figure)
    assert bench.audit.rate_in_words(1) in ax.get_xlabel()
    assert len(ax.lines[-1].get_xdata()) == bench.audit.by_depth["blunders"][1]
    assert bench.audit.rate_in_words(1).split()[0] in bench.rate.value
    assert "<b>" not in bench.code.value


def test_fit_sets_the_sliders_and_gives_its_verdict(bench):
    bench.fit.click()
    fit = ttt.analysis.fit_heuristic(FEATURES, sample=80, seed=1)
    for name, slider in bench.sliders.items():
        assert abs(bench.heuristic.weights[name] - fit.weights[name]) <= slider.step / 2
    assert fit.outcome in bench.note.value


def test_a_blunder_shows_the_move_chosen_beside_the_right_one(bench):
    bench.sliders["lines"].value = -3
    bench.gallery.buttons[0].click()
    node, move, values = bench.audit.worst_blunders(2)[0]
    assert move in ttt.players.alpha_beta(node, 2, heuristic=bench.heuristic)
    assert f"Chosen: {node.move_name(move)}" in bench.gallery.detail.value
    assert f"Right: {node.move_name(max(values, key=values.get))}" in bench.gallery.detail.value


def test_the_opponent_follows_the_sliders(bench):
    bench.depth.value = 1
    bench.play.click()
    bench.sliders['<b>"centre"'].value = 20
    bench.board.controller.move(0)
    assert bench.board.game.moves == (0, 4)
    bench.board.controller.undo()
    bench.sliders['<b>"centre"'].value = -20
    bench.board.controller.move(0)
    assert bench.board.game.moves[1] != 4


def test_a_feature_that_fails_deeper_down_is_named_and_the_last_result_stays():
    bench = ttt.tune({"risky": lambda at: 1 / (5 - at.ply)}, sample=10, plies=[2])
    bench.depth.value = 3
    assert "risky" in bench.note.value and "ZeroDivisionError" in bench.note.value
    assert bench.depth.value == 2 and "depths=[2]" in bench.code.value
    bench.close()


def test_a_narrow_page_gets_a_narrow_plot_and_keeps_the_note(bench):
    wide, bench.note.value = bytes(bench.picture.value), "The fit's verdict."
    bench.keyboard.width = 360
    assert bench.picture.width == "360" and bytes(bench.picture.value) != wide
    assert bench.note.value == "The fit's verdict."


def slow_bench(monkeypatch, feature=centre):
    """Its first solve lasts until the event is set."""
    monkeypatch.setattr(tuning, "PATIENCE", 0)
    may_end = Event()

    def slow(position):
        while not may_end.wait(0.01):
            current_watch().check()
        return feature(position)

    return ttt.tune({"slow": slow}, sample=5), may_end


@on_a_loop
async def test_a_slow_first_solve_can_be_stopped_and_started_again(monkeypatch):
    bench, may_end = slow_bench(monkeypatch)
    assert "image/png" not in bench._repr_mimebundle_()
    assert "ttt-hidden" not in bench.first_solve.stop._dom_classes
    bench.first_solve.stop.click()
    with pytest.raises(ValueError, match="Start again"):
        _ = bench.heuristic
    bench.first_solve.again.click()
    may_end.set()
    await until(lambda: bench.picture.value)
    assert list(bench.sliders) == ["slow"] and "ttt-hidden" in bench.first_solve._dom_classes
    bench.close()


@on_a_loop
async def test_the_next_cell_waits_for_the_first_solve(monkeypatch):
    bench, may_end = slow_bench(monkeypatch)
    may_end.set()
    assert bench.heuristic.weights["slow"] == 1
    bench.close()


@on_a_loop
async def test_an_early_error_is_raised_in_the_cell_and_a_late_one_is_shown(monkeypatch):
    monkeypatch.setattr(tuning, "PATIENCE", None)
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        ttt.tune({"broken": lambda _: 1 / 0}, sample=5)
    bench, may_end = slow_bench(monkeypatch, lambda _: 1 / 0)
    may_end.set()
    await until(lambda: "ZeroDivisionError" in bench.first_solve.note.value)
    bench.close()
