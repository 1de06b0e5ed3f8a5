"""The Game tree, the stepper under it and Explain tell one story."""

import re

import pytest

import ttt
from tests.cases import unfinished
from ttt import Game, Position, Rules
from ttt.search import Tree, run
from ttt.trees import advice
from ttt.trees.answers import Exercise
from ttt.trees.layout import wrapped
from ttt.trees.narration import Narrator
from ttt.trees.replay import Replay
from ttt.trees.shapes import Text
from ttt.trees.svg import svg
from ttt.trees.walks import Walk
from ttt.widgets.stepping import stepper_beside

LOST = "a1 a2 b2"  # Every move of O's loses, and all but c3 at once.


def last_step(root, **options):
    story = Replay(Narrator(run(root, trace=True, **options).trace))
    return story[len(story) - 1]


def headings(layout):
    return [each.text for each in layout.backdrop if isinstance(each, Text)]


@pytest.mark.parametrize("moves", ["b2", LOST])
def test_the_tree_and_the_stepper_give_a_row_one_name(moves):
    game = Game(moves=moves)
    scene, _ = Walk(game.position).sketch(9, 60)
    stepped = headings(stepper_beside(game).story[1].layout)
    assert headings(wrapped(scene, 620))[:4] == stepped[:4] == ["MIN", "plays O", "MAX", "plays X"]


def test_the_tree_counts_a_win_as_explain_does():
    position = Game(moves="b2").position
    scene, _ = Walk(position).sketch(9, 60)
    edge = next(child for child in scene.children if child.moves == (1,))
    assert "X wins in 6 plies with best play, counting b1" in edge.hint
    assert "X wins within 6 plies" in ttt.analysis.explain(position, 1).summary


def test_where_all_moves_lose_the_stepper_advises_the_starred_one():
    story = stepper_beside(Game(moves=LOST)).story
    last = story[len(story) - 1]
    assert last.sentence.endswith(
        "Every move loses for MIN. The search cannot tell how soon, but c3 holds out longest."
    )
    assert [child.label for child in last.scene.children if child.look == "best"] == ["c3"]


def test_the_move_that_is_named_last_is_always_one_of_the_best():
    for position in [each for each in unfinished() if each.ply > 3][::80]:
        sentence = last_step(position, prune=True).sentence
        named = re.findall(r"\b[abc][123]\b", sentence)[-1]
        assert named in map(position.move_name, ttt.players.best(position)), sentence


def test_no_move_is_advised_if_the_slowest_loss_is_too_dear_to_find(monkeypatch):
    monkeypatch.setattr(advice, "MAX_VISITS", -1)
    sentence = last_step(Game(moves=LOST).position, prune=True).sentence
    assert sentence.endswith("cannot tell how soon.")


@pytest.mark.parametrize("options", [{}, {"deepen": True}])
def test_under_gravity_they_speak_of_columns(options):
    position = Game(Rules((3, 4), 3, gravity=True).start(), "22").position
    scene, _ = Walk(position).sketch(9, 60)
    said = [svg(scene, wrapped(scene, 620))]
    story = ttt.step_through(position, prune=True, depth=2, **options).story
    for step in (story[at] for at in range(len(story))):
        said += [step.sentence, step.caption, *(each.label for each in step.scene.walk())]
    assert "After column 1:" in said[0] and "column 3" in said
    assert not re.search(r"\b[a-d][1-3]\b", " ".join(said))


def test_no_leaf_of_a_large_tree_stands_under_another_parent():
    story = ttt.step_through(Tree.random(4, 3, seed=1), prune=True).story
    for step in (story[at] for at in range(len(story))):
        x = {moves: place.x for moves, place in step.layout.places.items()}
        for node in step.scene.walk():
            for leaf in node.children:
                row = (
                    each.moves for each in step.scene.walk() if len(each.moves) == len(node.moves)
                )
                if not leaf.children and leaf.node.is_over:
                    assert min(row, key=lambda at: abs(x[at] - x[leaf.moves])) == node.moves


def test_a_short_row_of_boards_lies_under_its_parent():
    story = ttt.step_through(Position.parse("XO./.X./..O"), prune=False).story
    step = next(story[at] for at in range(len(story)) if len(story[at].scene.moves) == 1)
    parent = next(child for child in step.scene.children if child.children)
    row = [step.layout.places[child.moves].x for child in parent.children]
    assert min(row) <= step.layout.places[parent.moves].x <= max(row)


def test_the_quiz_says_that_it_is_fail_soft_and_no_box_gives_its_answer_away():
    exercise = Exercise(Tree([[3, 12], [-100, 4]]))
    assert "fail-soft" in exercise.task()
    why = {each.moves: each.why for each in exercise.answers if each.asked == "value"}
    assert why[1,].endswith("so it returns that and not α = 3.")
    assert "fail-soft" not in why[0,]
    assert {each.longest_answer for each in exercise.blank().walk()} == {"≤−100"}
