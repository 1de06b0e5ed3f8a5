"""The words around the board, as HTML."""

from collections import Counter
from html import escape

from ttt.game import Controller, Game, wording
from ttt.node import face_of, mark_to_move, move_name
from ttt.widgets.parts import error_html
from ttt.work import Watch

COUNTED = "Matches that these two played from the start, on this board and on either side"
NOT_COUNTED = "Not scored: these two did not play it from the start."


def status(controller: Controller) -> str:
    text = wording.status(controller)
    return error_html(text) if controller.error else escape(text)


def rules(game: Game) -> str:
    face = face_of(game.start)
    heading = f"<b>{escape(face.heading)}</b>" if face.heading else ""
    return f"{heading} {escape(face.rules_line.removeprefix(face.heading))}".strip()


def tally(controller: Controller) -> Counter[str]:
    """The matches between the present players, under the mark that each of them has now."""
    return controller.history.record.score_between(controller.players)


def score(controller: Controller) -> str:
    counts = tally(controller)
    x, o = (
        f"<span>{_side(controller.game, mark)}"
        f"<i>{escape(controller.name(mark))}</i><b>{counts[mark]}</b></span>"
        for mark in "XO"
    )
    draws = f"<span><i>draws</i><b>{counts['draw']}</b></span>"
    return f'<div class="ttt-score" title="{COUNTED}">{x}{draws}{o}</div>'


def moves(controller: Controller) -> str:
    game, made = controller.game, []
    for number, (before, move) in enumerate(zip(game.positions, game.moves, strict=False), 1):
        side = _side(game, mark_to_move(game.start, before))
        made.append(f"<span>{number}. {side} {escape(move_name(before, move))}</span>")
    # keyboard.js says "seen" whenever the moves of two computers change.
    classes = "ttt-moves" if controller.has_human else "ttt-moves ttt-unattended"
    return f'<div class="{classes}"><div>{" ".join(made)}</div></div>'


def last_move(controller: Controller) -> str:
    said = [
        wording.last_move(controller),
        wording.lent_side(controller),
        wording.stand_ins(controller),
        wording.untrained_sides(controller),
        wording.repetition(controller.game),
    ]
    if controller.game.position.is_over and controller.history.record.match.players is None:
        said.append(NOT_COUNTED)
    return " · ".join(filter(None, said))


def progress(watch: Watch) -> str:
    if watch.compiling:
        return "Preparing the engine, which is slow only once…"
    if job := watch.progress:
        if not watch.nodes:
            return str(job)
        done = f"{job.done} of {job.total} {job.unit}, " if job.total else ""
        return f"{job.title}: {done}{watch.nodes:,} nodes"
    depth = f"Depth {watch.depth}, " if watch.depth else ""
    return f"{depth}{watch.nodes:,} nodes" if watch.nodes else ""


def _side(game: Game, mark: str) -> str:
    return f'<b class="ttt-mark-{mark}">{escape(wording.side_name(game, mark))}</b>'
