from fractions import Fraction
from math import inf

import pytest
from matplotlib import style
from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from ttt import Controller, Game, Position, Rules, analysis, engine, plots
from ttt.drawing.colours import DARK, LIGHT
from ttt.plots.trees import sketch_tree
from ttt.search import Tree, run

TEXTBOOK = run(Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), prune=True, trace=True)


@pytest.fixture
def ax():
    return Figure().add_subplot()


def test_mirror_moves_fold_and_the_best_line_is_marked():
    sketch = sketch_tree(Rules(3).start(), None, True)
    assert [child.label for child in sketch.children] == ["a1 ×4", "b1 ×4", "b2"]
    assert len(list(sketch.walk())) == 16
    centre = sketch.children[2]
    assert [(child.label, child.value) for child in centre.children] == [
        ("a1 ×4", "0"),
        ("b1 ×4", "100"),
    ]
    assert [each.value for each in sketch.walk() if each.look == "best"] == ["0"] * 3


def test_a_worksheet_hides_the_answers_and_its_key_has_the_same_nodes():
    blank, key = (list(sketch_tree(TEXTBOOK, None, answers).walk()) for answers in (False, True))
    assert [each.node for each in blank] == [each.node for each in key]
    assert {tuple(each.boxes) for each in blank if each.children} == {("value", "α", "β")}
    assert {each.look for each in blank} == {"plain"}
    assert [each.value for each in key if each.look == "pruned"] == ["4", "6"]


@pytest.mark.parametrize("options", [{"order": True}, {"depth": 2}, {"depth": 2, "order": True}])
def test_a_worksheet_follows_the_order_and_the_limit_of_its_search(options):
    search = run(Tree.random(3, 3, seed=4), prune=True, trace=True, **options)
    blank, key = (list(sketch_tree(search, None, answers).walk()) for answers in (False, True))
    assert [each.node for each in blank] == [each.node for each in key]
    for given, solved in zip(blank, key, strict=True):
        assert bool(given.boxes) == bool(given.children)
        assert given.children or solved.value in ("", given.value)


def test_whatever_rests_on_a_guess_is_marked():
    sketch = sketch_tree(run(Rules(3).start(), depth=2, prune=True, trace=True), None, True)
    assert sketch.value == "≈ 1"
    marked = {(each.value[0], each.remark) for each in sketch.walk() if each.value}
    assert marked == {("≈", ""), ("≤", "(guess)")}


def test_any_number_can_be_a_leaf():
    sketch = sketch_tree(Tree([Fraction(1, 2), 1234567, -inf]), None, True)
    assert [each.value for each in sketch.walk()] == ["1234567", "0.5", "1234567", "−∞"]


@pytest.mark.parametrize(
    ("kind", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF")]
)
def test_a_tree_saves_in_each_format(ax, tmp_path, kind, start):
    assert plots.tree(TEXTBOOK, ax=ax) is ax
    ax.figure.savefig(tmp_path / f"tree.{kind}")
    assert (tmp_path / f"tree.{kind}").read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("source", "depth", "cause"),
    [
        (run(Tree([1])), 1, "trace=True"),
        ("X..", 1, "Pass a Position"),
        (Rules(3).start(), 9, "2,000"),
    ],
)
def test_what_cannot_be_drawn(ax, source, depth, cause):
    with pytest.raises(ValueError, match=cause):
        plots.tree(source, depth=depth, ax=ax)


def test_the_cache_plot_shows_the_controllers_log(ax):
    controller = Controller(Game(), x="minimax", o="minimax", seed=0)
    controller.new_game()
    sizes = plots.cache(controller, ax=ax).lines[0].get_ydata()
    assert list(sizes) == [sample.size for sample in controller.cache_log]
    assert (len(sizes), len(set(sizes))) == (18, 1)


def test_the_review_plot_names_the_mistake(ax):
    plots.review(analysis.review(Game(moves=[4, 1])), ax=ax)
    assert [text.get_text() for text in ax.texts] == ["O b1 threw it away"]


@pytest.mark.parametrize(("name", "colours"), [("default", LIGHT), ("dark_background", DARK)])
@pytest.mark.parametrize("plot", [plots.tree, plots.graph])
def test_a_figure_takes_the_colours_that_suit_its_ground(plot, name, colours):
    with style.context(name):
        ax = plot(Position.parse("XO./XO./..X"), depth=1, ax=Figure().add_subplot())
    used = {to_hex(each.get_facecolor()).upper() for each in ax.patches if each.get_facecolor()[3]}
    assert {colours.x, colours.o} <= used <= set(colours)


def test_names_that_are_not_mathematics_or_not_seen_can_be_drawn(ax):
    leaves = [{"name": name, "value": 1} for name in ("$\\frac$", "\N{ZERO WIDTH SPACE}")]
    assert plots.tree(Tree(leaves), ax=ax).patches
    ax.figure.draw_without_rendering()


def test_an_estimate_is_replaced_by_what_the_replies_show(monkeypatch):
    monkeypatch.setattr(engine, "appraise", lambda position, _: {at: at for at in position.moves})
    top = sketch_tree(Rules(5, 4).start().after(1), 2, True)
    assert {each.value for each in top.children} == {"≈ −24", "≈ −23", "+18"}
    assert top.value == "≈ −23"
