import ttt
from tests.widgets.kernel import on_a_loop, until
from ttt import Position
from ttt.search import Cache, Tree, limits
from ttt.widgets import stepping

TEXTBOOK = Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def test_stepping_over_whole_subtrees():
    ui = ttt.step_through(TEXTBOOK, prune=True)
    ui.go_to(1)
    ui.step_over()
    assert ui.sentence.value.startswith("3 backs up from branch 1")
    ui.step_over()
    assert ui.sentence.value.startswith("≤\xa02 backs up from branch 2")
    ui.go_to(ui.slider.value - 1)
    assert "so α_=_3_≥_β_=_2: MAX".replace("_", "\xa0") in ui.sentence.value
    ui.go_to(999)
    assert "worth 3 to MAX" in ui.sentence.value


def test_switches_rerun_the_real_search_from_a_cold_cache():
    root = Position.parse("X../.O./...")
    ui = ttt.step_through(root, cache=Cache())
    ui.switches["prune"].value = ui.switches["symmetry"].value = True
    assert ui.result.stats == ttt.search.run(root, prune=True, symmetry=True).stats
    ui.switches["cache"].value = False
    assert not ui.switches["symmetry"].value
    assert ui.result.stats == ttt.search.run(root, prune=True).stats


def test_a_switch_that_makes_the_search_too_large_springs_back(monkeypatch):
    ui = ttt.step_through(ttt.Rules(3).start(), prune=True, symmetry=True, order=True)
    monkeypatch.setattr(limits, "MAX_TRACED_VISITS", 1000)
    ui.switches["prune"].value = False
    assert "too large" in ui.sentence.value
    assert ui.switches["prune"].value


@on_a_loop
async def test_play_runs_to_the_end(monkeypatch):
    monkeypatch.setattr(stepping, "PACE", 0)
    ui = ttt.step_through(Tree([1, 2]))
    ui.play.value = True
    await until(lambda: not ui.play.value)
    assert ui.slider.value == ui.slider.max == 5
