"""The charts of positions, caches and strategies draw the figures that they are given."""

from fractions import Fraction
from functools import cache, partial
from io import BytesIO

import pytest
from matplotlib import pyplot
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

import ttt
from ttt import Position, Rules, analysis, plots
from ttt.analysis.strength.odds import Odds
from ttt.checks import TooLargeError
from ttt.plots import render

START, MIDGAME = Rules().start(), Position.parse("XO./.X./..O")
AWKWARD_NAME = r"$\oops{$"

DATA = {
    "census": analysis.census,
    "cache_profile": lambda: analysis.cache_profile(prune=True),
    "cache_capacity": lambda: analysis.cache_capacity("2x3 k=3"),
    "cache_growth": lambda: analysis.cache_growth([2, 3, 5]),
    "odds": lambda: {AWKWARD_NAME: analysis.odds("random", "random")},
    "tournament": lambda: analysis.tournament({AWKWARD_NAME: "easy", "b": "medium"}, seed=0),
    "audit": lambda: analysis.audit("blocker"),
    "audit_heuristic": analysis.audit_heuristic,
}


@cache
def data(name):
    return DATA[name]()


def drawn(plot, *args, **options):
    figure = Figure(layout="constrained")
    ax = figure.add_subplot()
    assert plot(*args, ax=ax, **options) is ax
    figure.savefig(BytesIO(), dpi=30)
    return ax


def heights(ax):
    return {bars.get_label(): sum(bar.get_height() for bar in bars) for bars in ax.containers}


def texts(ax):
    return [text.get_text() for text in ax.texts if text.get_gid() != "about"]


def about(ax):
    return "".join(text.get_text() for text in ax.texts if text.get_gid() == "about")


@pytest.mark.parametrize("name", DATA)
def test_each_analysis_has_a_labelled_plot_of_its_name(name):
    ax = getattr(plots, name)(data(name))
    ax.figure.savefig(BytesIO(), dpi=30)
    pyplot.close(ax.figure)
    assert ax.get_title(loc="left")
    assert "k=3" in about(ax) or name == "cache_growth"
    assert not ax.axison or (ax.get_xlabel() and ax.get_ylabel())


@pytest.mark.parametrize("name", DATA)
def test_other_data_is_refused(name):
    with pytest.raises(ValueError, match=f"ttt.analysis.{name}"):
        getattr(plots, name)(3)


def test_census():
    lines = {line.get_label(): line for line in drawn(plots.census, data("census")).lines}
    assert sum(lines["positions"].get_ydata()) == 5478
    values = heights(drawn(plots.census, data("census"), "values"))
    assert values == {"X wins": 2936, "draw": 1068, "O wins": 1474}
    games = drawn(plots.census, data("census"), "games")
    assert heights(games) == {"X wins": 131_184, "draw": 46_080, "O wins": 77_904}
    assert texts(games) == ["1,440", "5,328", "47,952", "72,576", "127,872"]
    assert games.get_title(loc="left").startswith("255,168 games")
    with pytest.raises(ValueError, match="positions, values, games, not 'vals'"):
        plots.census(data("census"), "vals")


def test_cache_profile():
    profile = data("cache_profile")
    ax = drawn(plots.cache_profile, profile, marks={"bound": 39_366})
    assert ax.lines[0].get_ydata()[-1] == profile.entries
    assert texts(ax) == ["bound: 39,366"]
    assert ax.get_ylim()[1] > 39_366
    assert (
        heights(drawn(plots.cache_profile, profile, "probes"))["hits"] == profile.runs["hits"].cold
    )
    assert sum(heights(drawn(plots.cache_profile, profile, "entries")).values()) == profile.entries


def test_capacity_and_growth_use_log_scales():
    ax = drawn(plots.cache_capacity, data("cache_capacity"))
    baseline, visits, _ = ax.lines
    assert list(visits.get_ydata()) == list(data("cache_capacity")["visits"])
    assert texts(ax) == [f"{count:,.0f}" for count in visits.get_ydata()]
    assert baseline.get_ydata()[0] == analysis.census("2x3 k=3").tree_nodes
    growth = drawn(plots.cache_growth, data("cache_growth"))
    assert ax.get_yscale() == growth.get_yscale() == "log"
    assert "not searched" in growth.get_xticklabels()[-1].get_text()


def test_growth_is_drawn_up_to_20x20():
    assert drawn(plots.cache_growth, analysis.cache_growth([2, 20])).get_ylim()[1] > 3**400
    with pytest.raises(TooLargeError, match="625 cells"):
        plots.cache_growth(analysis.cache_growth([25]))


def test_odds_and_the_losing_game():
    ax = drawn(plots.odds, analysis.odds("random", "random"))
    assert texts(ax) == ["X wins", "58.5%", "draw", "12.7%", "O wins", "28.8%"]
    assert ax.get_yticklabels()[0].get_text() == "random v random"
    nearly = Odds(Fraction(6929, 6930), Fraction(0), Fraction(1, 6930))
    assert texts(drawn(plots.odds, nearly))[1::2] == ["99.99%", "0.01%", "0.0%"]
    assert texts(drawn(plots.heat_map, START, {0: nearly.x_wins}))[0] == "0.99986"
    assert len(texts(drawn(plots.audit, data("audit")))) == 8
    assert "never loses" in drawn(plots.audit, analysis.audit("rulebook")).get_title(loc="left")


def test_the_cross_table_puts_the_strongest_first():
    table = data("tournament")
    ax = drawn(plots.tournament, table)
    assert ax.get_xticklabels()[0].get_text() == "b"
    score = table.query("player == 'b' and side == 'X'")["score"].item()
    assert ax.collections[0].get_array()[0, 1] == score


def test_a_forfeit_is_shown_with_its_cause():
    table = analysis.tournament({"a": lambda position: 1 / 0, "b": "easy"}, games=1)
    assert texts(drawn(plots.tournament, table))[-1].startswith("a forfeits: ZeroDivisionError")


def test_the_work_of_a_cache_stands_beside_none():
    ax = drawn(plots.cache_profile, data("cache_profile"), "work")
    assert texts(ax) == ["18,297", "4,866", "1"]
    assert about(ax) == "3x3 k=3, alpha-beta"


@pytest.mark.slow
@pytest.mark.parametrize("name", DATA)
def test_lettering_can_be_read_under_a_dark_style(name):
    def lightness(colour):
        return sum(to_rgb(colour)) / 3

    draw = partial(getattr(plots, name), data(name))
    with pyplot.style.context("dark_background"):
        on_black, in_a_widget = draw(), []
        render.png(lambda ax: in_a_widget.append(draw(ax=ax)), (6, 4))
    pyplot.close(on_black.figure)
    for ax in (on_black, *in_a_widget):
        ground = lightness(ax.figure.get_facecolor())
        legend = ax.get_legend().get_texts() if ax.get_legend() else []
        for text in (ax.xaxis.label, *ax.get_xticklabels(), *legend, ax.texts[-1]):
            assert abs(lightness(text.get_color()) - ground) > 0.5


def test_a_cell_figure_follows_the_theme_unless_it_holds_a_photograph():
    ax = drawn(plots.census, data("census"), "values")
    assert 'class="ttt-figure" alt="5,478 positions' in ax.figure._repr_html_()
    assert to_rgb(ax.figure.get_facecolor()) == (1, 1, 1)
    ax.imshow([[0]])
    assert ax.figure._repr_html_() is None


@pytest.mark.parametrize("guess", [ttt.search.open_lines, lambda at: at.ply / 7, lambda at: 0])
def test_heuristic(guess):
    result = analysis.audit_heuristic(guess, depths=[1, 2])
    assert sum(heights(drawn(plots.audit_heuristic, result)).values()) == 4520
    blunders = texts(drawn(plots.audit_heuristic, result, "blunders"))
    assert blunders == [f"{count:,} of 3,191" for count in result.by_depth["blunders"]]
    assert len(texts(drawn(plots.audit_heuristic, result, "worst"))) == 6


def test_heat_map_writes_each_value_in_its_cell():
    ax = drawn(plots.heat_map, MIDGAME, ttt.evaluate(MIDGAME))
    written = {text.get_position(): text.get_text() for text in ax.texts[:9]}
    assert (written[0, 1], written[2, 0], written[1, 0]) == ("win\nin 3", "draw", "O")
    cube = drawn(plots.heat_map, Rules("3x3x3").start(), {"2b2": 0.25})
    assert (cube.texts[0].get_position(), texts(cube)[0]) == ((5, 1), "0.25")
    with pytest.raises(ValueError, match="'high' cannot be drawn"):
        plots.heat_map(START, {4: "high"})


@pytest.mark.parametrize(
    ("options", "nodes"),
    [({"merge": False}, 1 + 9 + 72 + 504), ({}, 1 + 9 + 72 + 252), ({"symmetry": True}, 54)],
)
def test_graph_merges_transpositions(options, nodes):
    assert drawn(plots.graph, START, **options).get_title(loc="left").endswith(f": {nodes} nodes")


def test_a_huge_graph_is_refused():
    with pytest.raises(TooLargeError, match="Use depth=4"):
        plots.graph(START, depth=9, merge=False)
