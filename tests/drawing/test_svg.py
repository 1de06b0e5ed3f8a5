import re

import numpy as np
import pytest
from matplotlib.colors import to_rgb

import ttt
from ttt.drawing.colours import DARK, LIGHT
from ttt.drawing.svg import MARK_COLOURS, svg
from ttt.node import face_of


def luminance(rgb):
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


@pytest.mark.parametrize("page", [LIGHT.paper, DARK.paper])
def test_marks_stand_out_from_a_plain_tile_and_from_a_lit_one(page):
    picture = svg(face_of(ttt.Position.parse("XO./.../...")), highlight=[0, 1])
    tile, glow = re.findall(r'<path fill="(#\w+)"([^>]*) d=', picture)
    ground = np.array(to_rgb(page))
    for colour, rest in (tile, glow):
        opacity = float(next(iter(re.findall(r'opacity="([\d.]+)"', rest)), 1))
        ground = opacity * np.array(to_rgb(colour)) + (1 - opacity) * ground
        for mark in MARK_COLOURS.values():
            darker, lighter = sorted([luminance(ground), luminance(np.array(to_rgb(mark)))])
            assert (lighter + 0.05) / (darker + 0.05) >= 3
