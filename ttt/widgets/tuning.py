"""`tune`: move the weights of a heuristic's features, and its audit follows."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from json import dumps
from typing import Any, NamedTuple

import ipywidgets as widgets

from ttt import plots
from ttt.analysis.evaluation.audits import Blunder, HeuristicAudit
from ttt.analysis.evaluation.fit_heuristic import Fit
from ttt.analysis.evaluation.trial import Trial
from ttt.analysis.evaluation.truth import Positions, Solved, solved_positions
from ttt.analysis.evaluation.weighted_sum import (
    Features,
    WeightedSum,
    check_features,
    measure_all,
    weighted_sum,
)
from ttt.board import Rules
from ttt.drawing.numbers import percent
from ttt.node import Move, Node
from ttt.players import alpha_beta
from ttt.plots.render import png
from ttt.widgets import parts
from ttt.widgets.playing import PlayView, play
from ttt.widgets.shell import Bundle, Shell
from ttt.widgets.ticker import Ticker
from ttt.widgets.tuning_parts import Gallery, WeightSlider
from ttt.work import Errand

USUAL_SAMPLE = 500
DEPTHS, FIRST_DEPTH = (1, 2, 3, 4), 2
INCHES = (6.2, 3.5)
PLAY = "Play against it"


class Answer(NamedTuple):
    """All that the screen shows for one setting of the controls."""

    weights: dict[str, float]
    depth: int
    audit: HeuristicAudit
    blunders: list[Blunder]
    picture: bytes


def tune(
    features: Features,
    rules: Positions = 3,
    *,
    sample: int | None = None,
    plies: Iterable[int] | None = None,
    seed: int | None = 0,
) -> "Workbench":
    """A widget with a slider for each feature's weight. Its `heuristic` is the one on the screen.

    The positions are those of `audit_heuristic`; in a game larger than 3x3, 500 by default.
    """
    check_features(features)
    solved = solved_positions(rules, sample, plies, seed, usual_sample=USUAL_SAMPLE)
    return Workbench(dict(features), solved, seed, _arguments(rules, solved))


class Workbench(Shell):
    """The controls are `sliders`, by name, `depth`, `fit` and `play`. The rest follow."""

    def __init__(
        self, features: Features, solved: Solved, seed: int | None, arguments: str
    ) -> None:
        """`arguments` is the code that names these positions."""
        self._features, self._solved, self._seed = features, solved, seed
        self._arguments, self._trials = arguments, dict[int, Trial]()
        # Before any widget is made, so that a feature's error is raised in the user's cell.
        self._trials[FIRST_DEPTH] = Trial(features, solved, FIRST_DEPTH)
        self._errand, self._ticker = Errand(self._refuse), Ticker(self._report)
        self._is_setting_controls = False  # Their changes are then not the user's.

        self._weights = {
            name: WeightSlider(name, scale, self._follow_the_sliders)
            for name, scale in zip(features, _scales(features, solved), strict=True)
        }
        self.sliders = {name: row.slider for name, row in self._weights.items()}
        narrow = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}
        self.depth = widgets.Dropdown(
            description="Depth", options=DEPTHS, value=FIRST_DEPTH, **narrow
        )
        self.fit = parts.button("Fit", self._fit, "Set the weights that best fit the true values")
        self.play = parts.button(PLAY, self._toggle_board, "The opponent follows the sliders")
        self.stop = parts.button("Stop", self._give_up, "Give up, and keep the last result")
        self.rate, self.note = parts.html("ttt-rate", "ttt-spoken"), parts.html("ttt-note")
        self.picture, self.gallery = parts.picture(), Gallery()
        self.picture.width = round(100 * INCHES[0])
        self.code = parts.html("ttt-code")
        self.board: PlayView | None = None
        self._board_slot = parts.stack([], "ttt-hidden")

        tools = parts.row([self.depth, self.fit, self.play, self.stop])
        controls = parts.stack([*self._weights.values(), tools, self.rate, self.note], "ttt-knobs")
        top = parts.row([controls, self.picture], "ttt-columns")
        inside = [top, self.gallery, self.code, self._board_slot]
        super().__init__(inside, "ttt-tuning", styles=["tuning.css"])
        parts.on_change(self.depth, self._follow_the_depth)
        self.keyboard.observe(self._follow_the_page, names="views")
        self._asked = self._weights_now(), FIRST_DEPTH
        self._show(self._answer(*self._asked))

    @property
    def heuristic(self) -> WeightedSum:
        """As the sliders stand now. It stays so when they move on."""
        return weighted_sum(self._features, self._weights_now())

    @property
    def audit(self) -> HeuristicAudit:
        """The one on the screen."""
        return self._shown.audit

    def _weights_now(self) -> dict[str, float]:
        return {name: row.weight for name, row in self._weights.items()}

    # The work, on another thread.

    def _answer(self, weights: dict[str, float], depth: int) -> Answer:
        if depth not in self._trials:
            self._trials[depth] = Trial(self._features, self._solved, depth)
        audit = self._trials[depth].audit(weighted_sum(self._features, weights))
        picture = png(lambda ax: plots.audit_heuristic(audit, "scatter", ax=ax), INCHES)
        return Answer(weights, depth, audit, audit.worst_blunders(depth), picture)

    def _start(self, job: Callable[[], Any], done: Callable[[Any], None]) -> None:
        self._errand.start(job, done)
        self._ticker.start()

    # The controls.

    def _follow_the_sliders(self) -> None:
        """A drag sends many values. Each picture, once it is done, catches up with the latest."""
        if not self._errand.watch and not self._is_setting_controls:
            self._refresh()

    def _follow_the_depth(self) -> None:
        if not self._is_setting_controls:
            self._refresh()

    def _refresh(self, note: str = "") -> None:
        self.note.value = note
        self._asked = self._weights_now(), self.depth.value
        self._start(partial(self._answer, *self._asked), partial(self._show, note=note))

    def _fit(self) -> None:
        job = partial(Fit, self._features, self._solved, self._seed, self.depth.value)
        self._start(job, self._take_the_fit)

    def _take_the_fit(self, fit: Fit) -> None:
        self._is_setting_controls = True
        for row, weight in zip(self._weights.values(), fit.weights, strict=True):
            row.move_to(weight)
        self._is_setting_controls = False
        verdict = escape(fit.verdict).replace("\n", "<br>")
        self._refresh(f"The sliders are at the step nearest to the fit.<br>{verdict}")

    def _toggle_board(self) -> None:
        def your_heuristic(node: Node) -> Sequence[Move]:
            return alpha_beta(node, self.depth.value, heuristic=self.heuristic)

        old = self.board
        self.board = None if old else play(self._solved.start, o=your_heuristic)
        self._board_slot.children = [self.board] if self.board else []
        parts.set_visible(self._board_slot, self.board)
        self.play.description = "Close the board" if self.board else PLAY
        if old:
            old.close()

    def _follow_the_page(self, _: object) -> None:
        """When its cell is rerun or cleared, a search should not go on behind it."""
        if not self.keyboard.views and self._errand.watch:
            self._give_up()

    def _give_up(self) -> None:
        self._go_back("Stopped.")

    def _refuse(self, error: Exception) -> None:
        self._go_back(parts.error_html(error))

    def _go_back(self, note: str) -> None:
        """To the depth that is on the screen, so that the controls and the result agree."""
        self._errand.cancel()
        self._is_setting_controls = True
        self.depth.value = self._shown.depth
        self._is_setting_controls = False
        self._show(self._shown, note)

    # The screen.

    def _report(self) -> bool:
        watch = self._errand.watch
        if watch and watch.progress:
            self.note.value = f"Working… {escape(str(watch.progress))}"
            self._set_busy(True)
        return watch is not None

    def _set_busy(self, is_busy: bool) -> None:
        parts.set_visible(self.stop, is_busy)
        parts.set_class(self, "ttt-working", is_busy)  # A stale answer would pass for the new one.

    def _show(self, answer: Answer, note: str = "") -> None:
        self._shown, self.note.value = answer, note
        self.rate.value = _rate_html(answer)
        self.picture.value = answer.picture
        parts.set_visible(self.picture, True)
        self.gallery.show(answer.blunders, answer.audit.has_margins)
        self.code.value = f"<code>{escape(self._code_for(answer))}</code>"
        self._set_busy(False)
        controls = self._weights_now(), self.depth.value
        # What was asked last and is not shown has failed, and would only fail again.
        if controls not in ((answer.weights, answer.depth), self._asked):
            self._refresh()

    def _code_for(self, answer: Answer) -> str:
        weights = dumps(answer.weights, ensure_ascii=False)
        heuristic = f"ttt.analysis.weighted_sum(features, {weights})"
        arguments = f"{heuristic}, {self._arguments}, depths=[{answer.depth}]"
        return f'ttt.plots.audit_heuristic(ttt.analysis.audit_heuristic({arguments}), "scatter")'

    def release(self) -> None:
        self._errand.cancel()

    def still(self) -> Bundle:
        return {"image/png": bytes(self.picture.value)}

    def __repr__(self) -> str:
        return f"<Workbench for {self._solved.about}: run this cell in Jupyter to use it>"


def _scales(features: Features, solved: Solved) -> list[float]:
    """For each feature, the weight at which it would vary half as much as the true values."""
    spread = (solved.values.std() or abs(solved.move_values).max() or 1) / 2
    rows = measure_all(features, solved.nodes)
    return [spread / (row.std() if row.min() < row.max() else abs(row[0]) or 1) for row in rows]


def _rate_html(answer: Answer) -> str:
    [row] = answer.audit.by_depth.to_dict("records")
    if not row["at_stake"]:
        return "No position here allows a blunder."
    said = f"blunders at depth {answer.depth}: {row['blunders']:,} of the {row['at_stake']:,}"
    said += " positions that allow one."
    if answer.audit.is_sample:
        said += f" The 95% interval is {percent(row['low'])} to {percent(row['high'])}."
    return f"<b>{percent(row['rate_at_stake'])}</b> {said}"


def _arguments(rules: Any, solved: Solved) -> str:
    """A game that has no name stands as `game`, and a list as `positions`."""
    if solved.is_sample and not solved.drawn_by:
        return "positions"
    if isinstance(rules, str | int | Rules):
        game = dumps(rules if isinstance(rules, int) else str(rules))
    else:
        game = "game"
    return f"{game}, {solved.drawn_by}" if solved.drawn_by else game
