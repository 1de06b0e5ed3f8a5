"""Fonts for names in any script. matplotlib's own has no Chinese, and it looks for no other."""

from collections.abc import Iterable
from contextlib import suppress

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font


def families_for(texts: Iterable[object]) -> list[str]:
    """The usual family, and after it installed ones that have the letters which that lacks."""
    usual = FontProperties()
    families = list(usual.get_family())
    lacking = {ord(letter) for text in texts for letter in str(text) if letter.isprintable()}
    lacking -= get_font(findfont(usual)).get_charmap().keys()
    # A Last Resort font claims every letter, and draws boxes.
    upright = [
        font
        for font in fontManager.ttflist
        if (font.style, font.weight) == ("normal", 400) and "Last" not in font.name
    ]
    for font in sorted(upright, key=lambda font: ("Sans" not in font.name, font.name)):
        if not lacking:
            break
        with suppress(OSError, RuntimeError):  # It has been removed, or is damaged.
            if found := lacking & get_font(font.fname).get_charmap().keys():
                families.append(font.name)
                lacking -= found
    return families
