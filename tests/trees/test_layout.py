from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ttt import Position, Rules
from ttt.drawing.sheet import window
from ttt.node import face_of
from ttt.plots.trees import sketch_tree
from ttt.search import Tree, run
from ttt.trees.layout import sideways, tidy, wrapped
from ttt.trees.svg import svg
from ttt.trees.walks import Walk

WORDS = st.sampled_from(["a", "left", "W" * 60, "a long name of many words " * 3, "井字棋"])
TREES = st.recursive(
    st.sampled_from([0, -7, 12345.5]),
    lambda below: st.fixed_dictionaries(
        {"children": st.lists(below, min_size=1, max_size=3)},
        optional={"name": WORDS, "action": WORDS, "turn": st.sampled_from(["MIN", "CHANCE"])},
    ),
    max_leaves=12,
)


def assert_tidy(scene, layout):
    """Every node lies within the picture, and none touches another."""
    rooms = [
        (x - glyph.left, y - glyph.above, x + glyph.right, y + glyph.below)
        for _, x, y, glyph, _ in layout.pieces(scene)
    ]
    assert len(rooms) == len(list(scene.walk()))
    for left, top, right, bottom in rooms:
        assert 0 <= left < right <= layout.width
        assert 0 <= top < bottom <= layout.height
    for a, b in combinations(rooms, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


@pytest.mark.slow
@settings(max_examples=40, derandomize=True, deadline=None)
@given(TREES, st.booleans())
def test_no_two_nodes_of_a_course_tree_overlap(branches, answers):
    scene = sketch_tree(run(Tree(branches), prune=True, trace=True), None, answers)
    assert_tidy(scene, tidy(scene))


@pytest.mark.parametrize("lay_out", [tidy, sideways])
@pytest.mark.parametrize(("text", "depth"), [("XO./X.O/.X.", 3), ("X.../..../..../....", 1)])
@pytest.mark.parametrize("answers", [True, False])
def test_no_two_boards_overlap(lay_out, text, depth, answers):
    search = run(Position.parse(text), depth=depth, prune=True, cache=True, trace=True)
    scene = sketch_tree(search, depth, answers)
    assert_tidy(scene, lay_out(scene))


@pytest.mark.parametrize("width", [240, 400, 600])
def test_a_walk_fits_its_width(width):
    scene, _ = Walk(Rules(3).start(), is_folded=False).sketch(9, 60)
    layout = wrapped(scene, width)
    assert layout.width == width
    assert bool(layout.framed) == (width < 600)
    assert_tidy(scene, layout)


def test_27_leaves_with_their_windows_fit_a_projector():
    scene = sketch_tree(run(Tree.random(3, 3, seed=4), prune=True, trace=True), None, True)
    layout = tidy(scene)
    assert layout.width < 1000
    assert layout.height < 330


def test_a_name_stays_text():
    scene = sketch_tree(Tree([{"name": '<b x="&">', "action": "</svg>", "value": 1}]), None, True)
    scene.hint = "</title>"
    picture = ElementTree.fromstring(svg(scene, tidy(scene)))
    assert {'<b x="&">', "</svg>", "</title>"} <= set(picture.itertext())
    nodes = picture.findall("*[@class='ttt-node']")
    assert [node.get("data-moves") for node in nodes] == ["", "0"]


def test_a_cropped_board_keeps_the_marks_round_the_move():
    position = Rules(15, 5).start().after("o15").after("a1").after("k11")
    part, lit = window(face_of(position).diagram, 224, (224,))
    assert (part.plan.shape, lit) == ((9, 9), (80,))
    assert {cell: mark for cell, mark in enumerate(part.marks) if mark} == {40: "X", 80: "X"}
