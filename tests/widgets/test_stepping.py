import re

import pytest
from PIL import Image

import ttt
from tests.classroom import students
from tests.search.games import Nim
from tests.widgets.kernel import on_a_loop, until
from ttt import Position
from ttt.search import Cache, Tree, follow, limits, run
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


def current(ui):
    return re.search(r'data-look="current" data-moves="(.*?)"', ui.view.value)[1]


def test_a_switch_keeps_the_place():
    ui = ttt.step_through(TEXTBOOK)
    ui.go_to(18)
    assert (current(ui), ui.sentence.value[:20]) == ("2 0", "MIN tries branch 1: ")
    ui.switches["prune"].value = True
    assert (current(ui), ui.slider.value) == ("2 0", 14)
    ui.switches["order"].value = True
    assert "pruned" in ui.sentence.value  # The leaf is now cut off, and this is the cut.
    assert current(ui) == "2"


@pytest.mark.parametrize(
    ("root", "options", "switches"),
    [
        (TEXTBOOK, {}, "prune order"),
        (TEXTBOOK, {"cache": Cache()}, "prune cache order"),
        (Tree([[1, 2], [3, 4]], turns=("MAX", "CHANCE")), {}, "order"),
        (Nim((2,)), {"order": None}, "prune cache"),
        (Nim((2,)), {"order": lambda node: node.moves}, "prune cache order"),
        (Position.parse("XOX/.O./.X."), {}, "prune cache symmetry order"),
        (run(TEXTBOOK, trace=True), {}, ""),
    ],
)
def test_only_the_switches_that_mean_something_are_there(root, options, switches):
    assert list(ttt.step_through(root, **options).switches) == switches.split()


def test_a_finished_search_needs_its_trace_and_takes_no_options():
    search = run(TEXTBOOK, prune=True, trace=True)
    assert ttt.step_through(search).trace is search.trace
    with pytest.raises(ValueError, match="so prune cannot change it"):
        ttt.step_through(search, prune=False)
    with pytest.raises(ValueError, match="trace=True"):
        ttt.step_through(run(TEXTBOOK))


def test_a_stale_stepper_says_so():
    ui, calls = ttt.step_through(TEXTBOOK), []
    ui.mark_stale(lambda: calls.append("caught up"))
    assert "ttt-hidden" not in ui.notice._dom_classes
    ui.notice.children[1].click()
    ui.mark_stale(None)
    assert "ttt-hidden" in ui.notice._dom_classes
    assert calls == ["caught up"]


@pytest.mark.slow
def test_slides_and_animations_have_a_page_for_each_step(tmp_path):
    ui = ttt.step_through(Tree([{"name": r"$\oops$", "value": 1}]))
    ui.save(tmp_path / "steps.PDF")
    ui.save(str(tmp_path / "steps.gif"))
    assert (tmp_path / "steps.PDF").read_bytes().count(b"/Type /Page ") == 4
    with Image.open(tmp_path / "steps.gif") as animation:
        assert (animation.n_frames, animation.size) == (4, (1280, 720))


@pytest.mark.parametrize(
    ("depth", "name", "cause"),
    [
        (4, "long.html", r"7,220 steps.* at most 2,000\. Start .* prune=True"),
        (3, "long.pdf", r"at most 300\. Save it as \.html"),
        (1, "steps.png", r"steps\.png'.* \.html .* \.pdf .* \.gif"),
    ],
)
def test_what_cannot_be_saved_is_refused_with_the_way_out(tmp_path, depth, name, cause):
    with pytest.raises(ValueError, match=cause):
        ttt.step_through(ttt.Rules(3).start(), depth=depth).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_followed_search_opens_at_its_first_wrong_call():
    found = follow(students.no_minus, TEXTBOOK)
    ui = ttt.step_through(found)
    step = ui.story[ui.slider.value]
    marked = [each for each in step.scene.walk() if each.look == "wrong"]
    assert [(each.node, each.value) for each in marked] == [
        (found.first_wrong.node, found.first_wrong.returned)
    ]
    assert step.sentence == found.why
    ui.go_to(0)
    assert '"wrong"' not in ui.view.value
    ui.jump("First mistake")
    assert ui.slider.value == found.first_wrong.left


@pytest.mark.parametrize("search", ["scout", "memoised", "best_move", "no_base_case"])
def test_every_step_of_a_followed_search_shows_its_call(search):
    for root in (TEXTBOOK, Position.parse("XOX/OO./X..")):
        found = follow(getattr(students, search), root)
        story = ttt.step_through(found).story
        for index, visit in enumerate(found.trace.steps):
            drawn = story[index].scene.walk()
            assert visit.node in [each.node for each in drawn if each.look in ("current", "wrong")]
        assert story[len(story) - 1].sentence == found.why
