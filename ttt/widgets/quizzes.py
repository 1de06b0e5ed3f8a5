"""`ttt.quiz`: a worksheet that marks itself. The page does the marking, live or saved."""

from hashlib import sha256
from html import escape
from os import PathLike
from typing import Any

import traitlets

from ttt.checks import quote
from ttt.drawing import pages
from ttt.plots import render
from ttt.plots.tree_drawing import draw
from ttt.reading.files import as_path
from ttt.search import Tree
from ttt.trees.answers import Exercise
from ttt.trees.layout import Layout, tidy
from ttt.trees.scene import Sketch
from ttt.trees.shapes import FONT, Box
from ttt.trees.svg import moves_attribute, svg
from ttt.widgets import handouts, parts
from ttt.widgets.scripted import Scripted
from ttt.widgets.shell import Shell

TARGET = 28  # The side of the button that lies over a node.


def quiz(tree: Tree, **options: Any) -> "Quiz":
    """Ask for each node's value, α and β, and for the cuts. `prune=False` asks for values alone.

    The other options are those of `ttt.search.run`: cut_on_tie, order, depth and heuristic.
    """
    return Quiz(Exercise(tree, **options))


class _Form(Scripted):
    script = "quiz.js"
    markup = traitlets.Unicode().tag(sync=True)
    answers = traitlets.Any().tag(sync=True)
    entries = traitlets.Dict().tag(sync=True)  # The student's, so that a reload loses nothing.


class Quiz(Shell):
    def __init__(self, exercise: Exercise) -> None:
        self._blank = exercise.blank()
        self._layout = tidy(self._blank, exercise.filled())
        markup = _markup(exercise, self._blank, self._layout)
        self._form = _Form(markup=markup, answers=_answers(exercise, self._blank))
        super().__init__([self._form], styles=["quiz.css"])

    def save(self, path: str | PathLike[str]) -> None:
        """Write the blank quiz as one HTML page that works offline."""
        if as_path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"A quiz is saved as a page. Use quiz.html, not {quote(str(path))}.")
        answers = pages.as_script(self._form.answers)
        name = "ttt-quiz-" + sha256((self._form.markup + answers).encode()).hexdigest()[:16]
        script = f"{parts.asset('quiz.js')}\nstartSaved({answers}, '{name}');"
        body = f'<main class="ttt">{self._form.markup}</main>'
        css = parts.stylesheet("quiz.css")
        handouts.write(path, pages.page("Game tree quiz", body, css, script))

    def still(self) -> dict[str, Any]:
        size = self._layout.width / render.DPI, self._layout.height / render.DPI
        picture = render.png(lambda ax: draw(ax, self._blank, self._layout), size, fill=True)
        return {"image/png": picture}

    def __repr__(self) -> str:
        return f"<ttt quiz on a tree of {len(self._layout.places)} nodes>"


def _markup(exercise: Exercise, top: Sketch, layout: Layout) -> str:
    def placed(box: Box) -> str:
        across, down = 100 / layout.width, 100 / layout.height
        return (
            f'style="left:{box.x * across:.2f}%;top:{box.y * down:.2f}%;'
            f"width:{box.width * across:.2f}%;height:{box.height * down:.2f}%;"
            f'--room:{(box.width - 4) * across:.2f}cqw"'
        )

    controls, names = [], _names(top)
    for sketch in top.walk():  # The order of the search, which Tab then follows.
        name, at = escape(names[sketch]), f'data-at="{moves_attribute(sketch)}"'
        if sketch.moves and exercise.trace.prune:
            x, y, _, _ = layout.places[sketch.moves]
            controls.append(
                f'<button {at} name="cut" aria-label="Strike out {name}" '
                f'title="Strike out {name}" {placed(Box(x, y, TARGET, TARGET))}></button>'
            )
        for asked, box in layout.boxes(sketch).items():
            controls.append(
                f'<input {at} name="{asked}" aria-label="{asked} of {name}" autocomplete="off" '
                f'autocapitalize="off" spellcheck="false" {placed(box)}>'
            )
    tips = " Click a node to strike it out, and type inf for ∞." if exercise.trace.prune else ""
    size = f"--width:{layout.width:.0f}px;--font:{100 * FONT / layout.width:.3f}cqw"
    return (
        f'<div class="ttt-quiz"><p>{exercise.task()}{tips}</p><div class="ttt-scroll">'
        f'<div class="ttt-sheet" style="{size}">{svg(top, layout)}{"".join(controls)}</div></div>'
        '<div class="ttt-bar"><button class="ttt-tool" name="check">Check</button>'
        '<span class="ttt-marks" role="status"></span>'
        '<button class="ttt-tool" name="clear">Start again</button></div>'
        '<p class="ttt-sentence"></p></div>'
    )


def _answers(exercise: Exercise, top: Sketch) -> list[dict[str, Any]]:
    names, sketches = _names(top), {sketch.moves: sketch for sketch in top.walk()}
    has_averages = any(node.chances for node in exercise.tree.walk())
    return [
        {
            "at": moves_attribute(sketches[answer.moves]),
            "name": names[sketches[answer.moves]],
            "asked": answer.asked,
            "accepted": [str(float(each)) for each in answer.accepted],  # JSON has no infinity.
            "mayRound": has_averages or bool(exercise.trace.limit),
            "bound": answer.bound,
            "why": answer.why,
        }
        for answer in exercise.answers
    ]


def _names(top: Sketch) -> dict[Sketch, str]:
    below = {
        child: child.name or f"leaf {place} of {parent.name}"
        for parent in top.walk()
        for place, child in enumerate(parent.children, 1)
    }
    return {top: top.name, **below}
