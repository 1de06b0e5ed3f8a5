"""A story's steps as HTML, and the files that a stepper saves."""

import re
import sys
from html import escape
from os import PathLike

from ttt.checks import TooLargeError, quote
from ttt.drawing import pages
from ttt.reading.files import as_path, check_writable, write_atomically
from ttt.trees.steps import LEAST_ZOOM, Step, Story, words_for
from ttt.trees.svg import STYLE, svg
from ttt.widgets import parts

PACE = 1.5  # Seconds a step when playing.
EM_SPACE = "\N{EM SPACE}"  # A level of indentation.
MAX_STEPS = {".html": 2000, ".pdf": 300, ".gif": 300}
SHARED_HEIGHT, CODE_LINE = 530, 19  # Pixels: what a small laptop leaves for a tree over its code.
# Apart from the picture, since a new style makes the browser restyle the whole notebook.
TREE_STYLE = f"<style>{STYLE}</style>"


def step_html(story: Story, index: int, instead: str = "") -> tuple[str, str]:
    """The sentence, or HTML to say `instead`; and the whole view, which includes it."""
    step = story[index]
    sentence = instead or escape(step.unbroken_sentence)
    size = f"--width:{step.layout.width:.0f};--height:{step.layout.height:.0f}"
    size += f";--least:{LEAST_ZOOM:.3f}px"
    arrangement = _arrangement(story, step)
    lines = {name: escape(line).replace("  ", EM_SPACE) for name, line in story.code.items()}
    code = "".join(
        f'<div class="{"ttt-lit" if name == step.lit else ""}">{line}</div>'
        for name, line in lines.items()
    )
    counters = "".join(
        f"<span><b>{count:,}</b>{words_for(count, counter)}</span>"
        for counter, count in step.counters.items()
    )
    picture = svg(step.scene, step.layout, styled=False)
    caption = f"Step {index:,} of {len(story) - 1:,} · {step.caption}"
    return sentence, (
        f'<div class="ttt-stage {arrangement}">'
        f'<div class="ttt-sentence" aria-hidden="true">{sentence}</div>'
        f'<div class="ttt-scene" style="{size}">{picture}</div>'
        f'<div class="ttt-code">{code}</div><div class="ttt-counters">{counters}</div>'
        f'<div class="ttt-caption">{escape(caption)}</div></div>'
    )


def _arrangement(story: Story, step: Step) -> str:
    """The tree lies beside the code, above it or, if it is tall too, above two columns of it."""
    if not step.is_wide:
        return ""
    lines = sum(len(text.splitlines()) for text in story.code.values())
    is_tall = step.layout.height + lines * CODE_LINE > SHARED_HEIGHT
    return "ttt-wide ttt-tall" if is_tall else "ttt-wide"


def save(story: Story, path: str | PathLike[str]) -> None:
    kind = as_path(path).suffix.lower()
    if kind not in MAX_STEPS:
        raise ValueError(
            f"Cannot save {quote(str(path))}. End the name in .html for a page that steps, "
            ".pdf for slides or .gif for an animation."
        )
    if len(story) > MAX_STEPS[kind]:
        fits_a_page = (
            "Save it as .html, or shorten it. " if len(story) <= MAX_STEPS[".html"] else ""
        )
        raise TooLargeError(
            f"This search has {len(story):,} steps, and a {kind} file holds at most "
            f"{MAX_STEPS[kind]:,}. {fits_a_page}{story.way_out}"
        )
    check_writable(path)
    if kind == ".html":
        write(path, _page(story, as_path(path).stem))
    else:
        from ttt.plots import slides

        write(path, slides.pdf(story) if kind == ".pdf" else slides.gif(story, PACE))


def write(path: str | PathLike[str], content: str | bytes) -> None:
    """And say where, since few people know which folder their notebook runs in."""
    write_atomically(path, content)
    print(f"Saved {as_path(path).absolute()}", file=sys.stderr)


def _page(story: Story, title: str) -> str:
    pieces: dict[str, int] = {}  # Most of a step is as in the one before, so it is written once.
    steps = []
    for index in range(len(story)):
        sentence, view = step_html(story, index)
        numbered = [
            pieces.setdefault(each, len(pieces)) for each in re.split("(?=<g |<div )", view)
        ]
        steps.append([sentence, numbered, list(story.jumps(index).values())])
    jumps = "".join(
        f'<button class="ttt-tool ttt-jump">{escape(words)}</button>' for words in story.jumps(0)
    )
    _, first_view = step_html(story, 0)
    body = f"""{TREE_STYLE}
<main class="ttt ttt-stepper">
<div class="ttt-row">
<button class="ttt-tool ttt-back">Back</button>
<button class="ttt-tool ttt-forward">Forward</button>
{jumps}
<input class="ttt-slider" type="range" aria-label="Step" value="0" max="{len(story) - 1}">
<button class="ttt-tool ttt-fill">Full screen</button>
</div>
<div class="ttt-view">{first_view}</div><div class="ttt-spoken" role="status"></div>
</main>"""
    start = f"replay({pages.as_script(list(pieces))}, {pages.as_script(steps)});"
    script = parts.asset("stepper.js") + start
    return pages.page(title, body, parts.stylesheet("stepper.css"), script)
