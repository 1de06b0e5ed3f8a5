"""Lettering can be read, on white and as a dark page shows it, and labels do not collide."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

import ttt
from ttt import plots
from ttt.drawing.colours import DARK, LIGHT
from ttt.plots import charts, slides

HALF_A_TURN_OF_HUE = np.array([[-0.574, 1.43, 0.144], [0.426, 0.43, 0.144], [0.426, 1.43, -0.856]])


def on_a_dark_page(colour):
    """CSS's invert(0.933) hue-rotate(180deg)."""
    return np.clip(HALF_A_TURN_OF_HUE @ (0.933 - 0.866 * np.array(to_rgb(colour))), 0, 1)


def contrast(*colours):
    channels = np.array([to_rgb(colour) for colour in colours])
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    darker, lighter = sorted(linear @ (0.2126, 0.7152, 0.0722) + 0.05)
    return lighter / darker


def worst_contrast(ink, ground, palette):
    inverted = contrast(on_a_dark_page(ink), on_a_dark_page(ground)) if palette is LIGHT else 21
    return min(contrast(ink, ground), inverted)


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
def test_lettering_has_a_contrast_of_4_5(palette):
    for name in ("ink", "muted", "x", "o", "good", "bad", "entries"):
        assert worst_contrast(getattr(palette, name), palette.paper, palette) >= 4.5, name
    ax = Figure(facecolor=palette.paper).subplots()
    fills = [palette.x, palette.o, palette.draw, palette.paper]
    for ends in [(palette.o, palette.tile, palette.x), (palette.bad, palette.draw, palette.good)]:
        fills += list(charts.pale_shades(ax, *ends)(np.linspace(0, 1, 21))[:, :3])
    for fill in fills:
        assert worst_contrast(charts.ink_on(fill), fill, palette) >= 4.5, fill


@pytest.mark.parametrize(
    "capacities", [(5740, 7176, 8970, 17940, 35880), (1, 10, 11, 12, 100_000), range(1000, 1020)]
)
def test_close_capacities_do_not_collide(capacities):
    visits = np.linspace(1_500_000, 1_000_000, len(capacities)).astype(int)
    table = pd.DataFrame({"visits": visits, "evictions": visits // 2}, list(capacities))
    figure = Figure(figsize=(8, 4.4), layout="constrained")
    ax = plots.cache_capacity(table, ax=figure.subplots())
    figure.draw_without_rendering()
    for labels in (ax.get_xticklabels(), ax.texts):
        boxes = [label.get_window_extent() for label in labels if label.get_text()]
        assert len(boxes) > 1
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: plots.review(ttt.analysis.review(ttt.Game(3, [0, 4, 8, 2, 6])), ax=ax),
        lambda ax: plots.census(ttt.analysis.census(3), "positions", ax=ax),
        lambda ax: plots.audit_heuristic(
            ttt.analysis.audit_heuristic(sample=20, depths=[1]), "scatter", ax=ax
        ),
    ],
    ids=["review", "census", "audit"],
)
def test_on_a_phone_no_lettering_is_cut_and_the_plot_keeps_its_room(draw):
    figure = Figure(figsize=(3.2, 4.4), layout="constrained")
    ax = draw(figure.subplots())
    figure.draw_without_rendering()
    inked = figure.get_tightbbox()
    assert inked.x0 >= 0 and inked.x1 <= 3.2
    assert ax.get_position().width > 0.6


def test_a_long_sentence_on_a_slide_ends_above_the_counters():
    story = ttt.step_through(ttt.search.Tree.random(3, 3, seed=4)).story
    step = story[0]._replace(sentence="A long verdict. " * 30)
    assert step.is_wide

    class OneStep(list):
        code = story.code

    figure = slides._slide(OneStep([step]), 0)
    figure.draw_without_rendering()
    sentence, counters, _caption = (text.get_window_extent() for text in figure.texts[-3:])
    assert sentence.y0 > counters.y1
