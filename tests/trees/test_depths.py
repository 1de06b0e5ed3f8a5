"""The stepper on iterative deepening."""

import pytest

import ttt
from tests.search.games import Coins
from ttt import Position
from ttt.search import Tree

OPENED = Position.parse("X../.O./..X")
CHANCE = Tree(Tree.random(3, 2, seed=1).tolist(), turns=("CHANCE", "MAX", "MIN"))


@pytest.mark.parametrize("root", [OPENED, Tree.random(3, 3, seed=4), CHANCE, Coins((3, 2, 7))])
@pytest.mark.parametrize("cache", [False, True])
def test_every_visit_of_every_depth_is_shown(root, cache):
    options = {"prune": True, "cache": cache, "depth": 3, "heuristic": lambda _: 1}
    stepper = ttt.step_through(root, deepen=True, **options)
    steps = [stepper.story[at] for at in range(len(stepper.story))]
    visits = [step.counters["visits"] for step in steps]
    assert visits == sorted(visits)
    assert len(steps) == 2 * visits[-1] == 2 * stepper.result.stats.visits
    assert {step.lit for step in steps} <= set(stepper.story.code)
    openings = [step.sentence[:7] for step in steps if step.lit == "deepen"]
    assert openings == ["Depth 1", "Depth 2", "Depth 3"]
    assert [step.sentence.startswith("The search is done") for step in steps].count(True) == 1


def test_next_depth_leads_to_the_move_that_is_tried_first():
    stepper = ttt.step_through(Tree([[1, 2], [8, 9]]), prune=True, deepen=True)
    stepper.jump("Next depth")
    story, at = stepper.story, stepper.slider.value
    assert story[at - 1].sentence.endswith("If time ran out now, the move would be branch 2.")
    assert story[at].sentence.endswith("its last best move: here, branch 2.")
    assert story[at + 1].sentence.startswith("MAX tries branch 2")
    assert story[0].layout.height == story[at].layout.height
    stepper.jump("Next depth")
    assert stepper.slider.value == len(story) - 1


def test_a_switch_keeps_the_depth_and_the_node():
    stepper = ttt.step_through(OPENED, depth=3, deepen=True)
    stepper.jump("Next depth")
    stepper.go_to(stepper.slider.value + 1)
    before = stepper.story[stepper.slider.value]
    stepper.switches["prune"].value = True
    after = stepper.story[stepper.slider.value]
    assert (after.sentence, after.caption[:12]) == (before.sentence, "Depth 2 of 3")
    stepper.switches["deepen"].value = False
    assert stepper.trace.shallower == []
    stepper.switches["deepen"].value = True
    assert stepper.story[stepper.slider.value].caption.startswith("Depth 3 of 3")
