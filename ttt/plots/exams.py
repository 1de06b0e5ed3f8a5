"""An exam's sheets and keys, a tree to a page."""

from textwrap import fill

from matplotlib.figure import Figure

from ttt.checks import TooLargeError
from ttt.drawing.colours import LIGHT
from ttt.drawing.numbers import number
from ttt.plots.tree_drawing import draw
from ttt.trees.answers import Exercise
from ttt.trees.layout import tidy
from ttt.trees.shapes import FONT

# Inches, sideways: as long as Letter and as wide as A4, so that it fits either without scaling.
WIDTH, HEIGHT, MARGIN = 11, 8.26, 0.5
TREE_TOP, TREE_BOTTOM = 1.75, 6.8
MIN_POINTS, MAX_POINTS = 7, 14
WHICH_LEAVES = "Values of the pruned leaves:"


def sheet(exercise: Exercise, title: str) -> Figure:
    figure = _page(exercise, title, is_key=False)
    _write(figure, "Name: " + "_" * 34, 7.3, MARGIN + 0.3)
    _write(figure, f"Best move: from {exercise.tree} to ________", MARGIN, TREE_BOTTOM + 0.3)
    _write(figure, f"{WHICH_LEAVES} {'_' * 80}", MARGIN, TREE_BOTTOM + 0.7)
    return figure


def key(exercise: Exercise, title: str, origin: str) -> Figure:
    figure, tree, result = _page(exercise, title, is_key=True), exercise.tree, exercise.result
    pruned = ", ".join(exercise.pruned_leaves()) or "none"
    names = {sketch.moves: sketch.name for sketch in exercise.blank().walk()}
    others = [
        f"{answer.asked} = {number(answer.accepted[1])} at {names[answer.moves]}".replace(
            " ", "\xa0"
        )
        for answer in exercise.answers
        if answer.accepted[1:]
    ]
    best = f"Best move: from {tree} to {tree.after(result.move)}"
    _write(figure, best, MARGIN, TREE_BOTTOM + 0.1, weight="bold")
    _write(figure, f"{WHICH_LEAVES} {pruned}", MARGIN, TREE_BOTTOM + 0.34, weight="bold")
    note = "The signs ≤ and ≥ may be left out."
    if others:
        note += (
            f" Also right, for those who test for a cut before they update: {', '.join(others)}."
        )
    _write(figure, fill(note, 150), MARGIN, TREE_BOTTOM + 0.6, size=9)
    _write(figure, origin, WIDTH - MARGIN, MARGIN + 0.32, size=9, ha="right")
    return figure


def _page(exercise: Exercise, title: str, is_key: bool) -> Figure:
    blank, filled = exercise.blank(), exercise.filled()
    layout = tidy(blank, filled)  # One for both, so that a key lies over its sheet.
    room = min((WIDTH - 2 * MARGIN) / layout.width, (TREE_BOTTOM - TREE_TOP) / layout.height)
    inches = min(room, MAX_POINTS / 72 / FONT)  # For each unit of the layout.
    if inches * FONT * 72 < MIN_POINTS:
        raise TooLargeError(
            f"A tree of {len(layout.places)} nodes does not fit a page in letters of "
            f"{MIN_POINTS} points. Use a smaller depth or branching, such as 3 and 3, or 4 and 2."
        )
    figure = Figure((WIDTH, HEIGHT), facecolor=LIGHT.paper)
    figure.set_layout_engine("none")
    width, height = layout.width * inches / WIDTH, layout.height * inches / HEIGHT
    ax = figure.add_axes(((1 - width) / 2, 1 - TREE_TOP / HEIGHT - height, width, height))
    draw(ax, filled if is_key else blank, layout)
    _write(figure, title, MARGIN, MARGIN - 0.04, size=14, weight="bold")
    _write(figure, fill(exercise.task(), 120), MARGIN, MARGIN + 0.6)
    return figure


def _write(figure: Figure, text: str, x: float, y: float, size: float = 11, **look: str) -> None:
    """`x` and `y` are inches from the top left corner."""
    place = x / WIDTH, 1 - y / HEIGHT
    figure.text(*place, text, look, size=size, color=LIGHT.ink, va="top", parse_math=False)
