"""The words around the board, as HTML."""

from collections import Counter
from collections.abc import Mapping
from html import escape

from ttt.board.cells import labels
from ttt.game import Controller, Game, wording
from ttt.players.hints import Appraisal
from ttt.search.outcomes import Outcome
from ttt.widgets.parts import error_html
from ttt.work import Watch


def status(controller: Controller) -> str:
    text = wording.status(controller)
    return error_html(text) if controller.error else escape(text)


def tally(controller: Controller) -> Counter[str]:
    """The matches between the present players, under the mark that each of them has now."""
    return controller.history.record.score_between(controller.players)


def score(controller: Controller) -> str:
    counts = tally(controller)
    x, o = (
        f'<span title="Wins against this opponent, on either side">{_mark(side)}'
        f"<i>{escape(controller.name(side))}</i><b>{counts[side]}</b></span>"
        for side in "XO"
    )
    return f'<div class="ttt-score">{x}<span><i>draws</i><b>{counts["draw"]}</b></span>{o}</div>'


def moves(game: Game) -> str:
    names = labels(game.start.rules)
    made = "".join(
        f"<span>{number}. {_mark(before.turn)} {names[cell]}</span>"
        for number, (before, cell) in enumerate(zip(game.positions, game.moves, strict=False), 1)
    )
    return f'<div class="ttt-moves"><div>{made}</div></div>'


def last_move(controller: Controller) -> str:
    rules = controller.game.start.rules
    goal = f"{rules.k} in a row {'loses' if rules.misere else 'wins'}"
    said = wording.last_move(controller) or goal
    return " · ".join(filter(None, [said, wording.lent_side(controller)]))


def progress(watch: Watch) -> str:
    if watch.compiling:
        return "Preparing the engine, which is slow only once…"
    if job := watch.progress:
        done = f"{job.done} of {job.total} {job.unit}, " if job.total else ""
        return f"{job.title}: {done}{watch.nodes:,} nodes"
    depth = f"Depth {watch.depth}, " if watch.depth else ""
    return f"{depth}{watch.nodes:,} nodes" if watch.nodes else ""


def _mark(side: str) -> str:
    return f'<b class="ttt-mark-{side}">{side}</b>'


def values_key(values: Mapping[int, Appraisal], turn: str, abbreviated: bool) -> str:
    proved = [isinstance(appraisal, Outcome) for appraisal in values.values()]
    key = [f"Values for {turn}"]
    if any(proved):
        key.append("W win, D draw, L loss: proved" if abbreviated else "proved, counted in plies")
    if not all(proved):
        key.append("bare numbers are estimates" if abbreviated else "≈ estimated")
        key.append("greener is better")
    return " · ".join(key)
