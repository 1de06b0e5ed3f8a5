"""Every way to renumber the cells that keeps the lines: more than a board's own symmetries."""

from math import prod

import numpy as np

from ttt.board import Rules
from ttt.engine.boards.arrays import MAX_SYMMETRIES, Array, geometry
from ttt.work import Task


def line_symmetries(rules: Rules) -> Task[Array]:
    """All the symmetries of the lines; or only the board's, if there are too many to use.

    Cells are coloured by how they lie on the lines. Singling out a few tells all of them apart,
    and each other choice that gives the same colours may be a symmetry. Every one is checked.
    """
    lines, _, _, _, group = geometry(rules)
    steps = []  # Each colouring on the way, and the cells among which it has to choose.
    colours = yield from _refined(lines, np.ones(rules.size, np.uint64))
    while len(alike := _first_alike(colours)):
        steps.append((colours, alike))
        if prod(len(cells) for _, cells in steps) > MAX_SYMMETRIES:
            return group
        colours = yield from _singled_out(lines, colours, alike[0])
    if prod(len(cells) for _, cells in steps) <= len(group):
        return group

    def search(start: Array, choices: Array) -> Task[Array | None]:
        for cell in choices:
            other = yield from _singled_out(lines, start, cell)
            if len(alike := _first_alike(other)):
                if (image := (yield from search(other, alike))) is not None:
                    return image
                continue
            image = np.empty(rules.size, np.uint16)
            image[colours.argsort()] = other.argsort()
            if set(map(tuple, np.sort(image[lines]).tolist())) == set(rules.lines):
                return image
        return None

    # Each symmetry is a product of one from each step, which fixes the cells chosen before.
    group = group[:1]
    for start, alike in reversed(steps):
        products = [group]
        for cell in alike[1:]:
            if (image := (yield from search(start, cell[None]))) is not None:
                products.append(image[group])
        group = np.vstack(products)
    return group


def _first_alike(colours: Array) -> Array:
    """The cells of the least colour that several share, if there is one."""
    ordered = np.sort(colours)
    return np.flatnonzero(np.isin(colours, ordered[1:][ordered[1:] == ordered[:-1]][:1]))


def _singled_out(lines: Array, colours: Array, cell: int) -> Task[Array]:
    return _refined(lines, colours + (np.arange(len(colours)) == cell))


def _refined(lines: Array, colours: Array) -> Task[Array]:
    """Mix the colours of its lines into each cell's, until that tells no more cells apart."""
    count = 0
    while len(np.unique(colours)) > count:
        count = len(np.unique(colours))
        yield
        colours = _mixed(colours)
        np.add.at(colours, lines, _mixed(colours[lines].sum(1))[:, None])
    return colours


def _mixed(numbers: Array) -> Array:
    numbers = numbers * np.uint64(0x9E3779B97F4A7C15)
    numbers ^= numbers >> np.uint64(29)
    return numbers * np.uint64(0xBF58476D1CE4E5B9)
