"""A story's steps as the pages of a PDF, or the frames of a GIF."""

from collections.abc import Iterator
from io import BytesIO
from textwrap import fill

from matplotlib.figure import Figure
from PIL import Image

from ttt.drawing.colours import LIGHT
from ttt.plots import render
from ttt.plots.tree_drawing import draw
from ttt.trees.steps import Story, zoom
from ttt.work import progress

WIDTH, HEIGHT, MARGIN = 1280, 720, 24  # Pixels, at 96 to the inch; y points up.
CODE_WIDTH, LINE, SENTENCE_LINE = 430, 21, 29


def pdf(story: Story) -> bytes:
    return render.pdf(_slides(story))


def gif(story: Story, seconds: float) -> bytes:
    data = BytesIO()
    first, *rest = map(_frame, _slides(story))
    times = [1000 * seconds] * len(rest) + [3000 * seconds]  # The answer stays longer.
    first.save(data, "GIF", save_all=True, append_images=rest, duration=times, loop=0)
    return data.getvalue()


def _frame(figure: Figure) -> Image.Image:
    data = BytesIO()
    figure.savefig(
        data, format="png", dpi=96, facecolor=LIGHT.paper, bbox_inches=figure.bbox_inches
    )
    return Image.open(data).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)


def _slides(story: Story) -> Iterator[Figure]:
    with progress("Saving", "steps", len(story)) as job:
        for index in range(len(story)):
            yield _slide(story, index)
            job.advance()


def _slide(story: Story, index: int) -> Figure:
    """As on the screen: the tree lies above the code, or beside it."""
    figure, step = Figure((WIDTH / 96, HEIGHT / 96)), story[index]
    figure.set_layout_engine("none")

    def write(x: float, y: float, text: str, pixels: int, colour: str, **more: object) -> None:
        figure.text(x / WIDTH, y / HEIGHT, text, size=0.75 * pixels, color=colour, va="top",
                    family="DejaVu Sans", parse_math=False, **more)  # type: ignore[arg-type]  # fmt: skip

    lines = [(name, line) for name, text in story.code.items() for line in text.splitlines()]
    sentence = fill(step.unbroken_sentence, 66 if step.is_wide else 37)
    code_top = 2 * MARGIN + LINE * (max(len(lines), 8) if step.is_wide else len(lines) + 2)
    if step.is_wide:
        # The verdict on a student's search may need more room than any code.
        code_top = max(code_top, 2 * MARGIN + LINE + SENTENCE_LINE * len(sentence.splitlines()))
        code_x, words_x, words_top = MARGIN, 2 * MARGIN + CODE_WIDTH, code_top
        left, low, room = MARGIN, code_top + 8, (WIDTH - 2 * MARGIN, HEIGHT - code_top - MARGIN)
    else:
        code_x = words_x = WIDTH - CODE_WIDTH - MARGIN
        words_top = HEIGHT - MARGIN
        left, low, room = MARGIN, 2 * MARGIN, (code_x - 2 * MARGIN, HEIGHT - 3 * MARGIN)
    width = step.layout.width * min(zoom(step.layout, room), 2)
    box = ((left + (room[0] - width) / 2) / WIDTH, low / HEIGHT, width / WIDTH, room[1] / HEIGHT)
    draw(figure.add_axes(box), step.scene, step.layout)

    for row, (name, line) in enumerate(lines):
        glow = {"facecolor": LIGHT.glow, "linewidth": 0, "pad": 2} if name == step.lit else None
        y = code_top - LINE * row
        write(code_x + 16, y, line.replace("  ", "    "), 15, LIGHT.ink, bbox=glow)
        write(code_x, y, "▶" if glow else "", 15, LIGHT.ink)
    write(words_x, words_top, sentence, 20, LIGHT.ink, linespacing=1.4)
    counters = "   ".join(f"{words}: {count:,}" for words, count in step.counters.items())
    write(words_x, 2 * MARGIN + LINE, counters, 15, LIGHT.ink)
    caption = f"Step {index:,} of {len(story) - 1:,} · {step.caption}"
    write(MARGIN, 1.4 * MARGIN, caption, 14, LIGHT.muted)
    return figure
