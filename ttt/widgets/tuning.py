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
from ttt.widgets.slow_start import SlowStart
from ttt.widgets.ticker import Ticker
from ttt.widgets.tuning_parts import Gallery, WeightSlider
from ttt.work import Errand

USUAL_SAMPLE = 500
DEPTHS, FIRST_DEPTH = (1, 2, 3, 4), 2
INCHES = (6.2, 3.5)
PLAY = "Play against it"
PATIENCE = 5  # Seconds that the cell waits for the first picture, which a saved notebook keeps.


class Answer(NamedTuple):
    """All that the screen shows for one setting of the controls."""

    weights: dict[str, float]
    depth: int
    width: float  # Of the picture, in inches.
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
    solve = partial(solved_positions, rules, sample, plies, seed, usual_sample=USUAL_SAMPLE)
    bench = Workbench(dict(features), solve, seed, partial(_arguments, rules))
    try:
        bench.first_solve.begin()
        bench.first_solve.wait(PATIENCE)
    except BaseException:
        bench.close()
        raise
    return bench


class Workbench(Shell):
    """The controls are `sliders`, by name, `depth`, `fit` and `play`. The rest follow."""

    def __init__(
        self,
        features: Features,
        solve: Callable[[], Solved],
        seed: int | None,
        arguments: Callable[[Solved], str],
    ) -> None:
        """`arguments` gives the code that names the positions."""
        self._features, self._seed, self._arguments = features, seed, arguments
        self.first_solve = SlowStart(partial(_prepare, features, solve), self._open)
        self._errand, self._ticker = Errand(self._refuse), Ticker(self._report)
        self._is_setting_controls = False  # Their changes are then not the user's.

        narrow = {"style": {"description_width": "initial"}, "layout": {"width": "auto"}}
        self.depth = widgets.Dropdown(
            description="Depth", options=DEPTHS, value=FIRST_DEPTH, **narrow
        )
        self.fit = parts.button("Fit", self._fit, "Set the weights that best fit the true values")
        self.play = parts.button(PLAY, self._toggle_board, "The opponent follows the sliders")
        self.stop = parts.button("Stop", self._give_up, "Give up, and keep the last result")
        self.rate, self.note = parts.html("ttt-rate", "ttt-spoken"), parts.html("ttt-note")
        self.picture, self.gallery = parts.picture(), Gallery()
        self.code = parts.html("ttt-code")
        self.board: PlayView | None = None
        self._board_slot = parts.stack([], "ttt-hidden")

        tools = parts.row([self.depth, self.fit, self.play, self.stop])
        self._knobs = parts.stack([tools, self.rate, self.note], "ttt-knobs")
        top = parts.row([self._knobs, self.picture], "ttt-columns")
        self._once_solved = [top, self.gallery, self.code]
        for part in self._once_solved:
            parts.set_visible(part, False)
        inside = [self.first_solve, *self._once_solved, self._board_slot]
        super().__init__(inside, "ttt-tuning", styles=["tuning.css"])
        self.keyboard.observe(self._follow_the_page, names="views")

    def _open(self, prepared: tuple[Solved, Trial, list[float]]) -> None:
        """The positions are solved, and with that the sliders' ranges are known."""
        self._solved, trial, scales = prepared
        self._trials = {FIRST_DEPTH: trial}
        self._weights = {
            name: WeightSlider(name, scale, self._follow_the_sliders)
            for name, scale in zip(self._features, scales, strict=True)
        }
        self._knobs.children = [*self._weights.values(), *self._knobs.children]
        parts.on_change(self.depth, self._follow_the_depth)
        self.keyboard.observe(self._follow_the_width, names="width")
        self._asked = self._setting()
        self._show(self._answer(*self._asked))
        for part in self._once_solved:
            parts.set_visible(part, True)

    @property
    def sliders(self) -> dict[str, widgets.FloatSlider]:
        self.first_solve.wait()
        return {name: row.slider for name, row in self._weights.items()}

    @property
    def heuristic(self) -> WeightedSum:
        """As the sliders stand now. It stays so when they move on."""
        self.first_solve.wait()
        return weighted_sum(self._features, self._weights_now())

    @property
    def audit(self) -> HeuristicAudit:
        """The one on the screen."""
        self.first_solve.wait()
        return self._shown.audit

    def _weights_now(self) -> dict[str, float]:
        return {name: row.weight for name, row in self._weights.items()}

    def _setting(self) -> tuple[dict[str, float], int, float]:
        return self._weights_now(), self.depth.value, parts.inches(self.keyboard.width, INCHES[0])

    # The work, on another thread.

    def _answer(self, weights: dict[str, float], depth: int, width: float) -> Answer:
        if depth not in self._trials:
            self._trials[depth] = Trial(self._features, self._solved, depth)
        audit = self._trials[depth].audit(weighted_sum(self._features, weights))
        height = INCHES[1] + (INCHES[0] - width) / 4  # Its lettering breaks into more lines.
        picture = png(lambda ax: plots.audit_heuristic(audit, "scatter", ax=ax), (width, height))
        return Answer(weights, depth, width, audit, audit.worst_blunders(depth), picture)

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

    def _follow_the_width(self, _: object) -> None:
        if (
            not self._errand.watch
            and parts.inches(self.keyboard.width, INCHES[0]) != self._shown.width
        ):
            self._refresh(self.note.value)

    def _refresh(self, note: str = "") -> None:
        self.note.value = note
        self._asked = self._setting()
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
        if not self.keyboard.views:
            self.first_solve.give_up()
            if self._errand.watch:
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
        self.picture.value, self.picture.width = answer.picture, round(100 * answer.width)
        parts.set_visible(self.picture, True)
        self.gallery.show(answer.blunders, answer.audit.has_margins)
        self.code.value = f"<code>{escape(self._code_for(answer))}</code>"
        self._set_busy(False)
        # What was asked last and is not shown has failed, and would only fail again.
        if self._setting() not in ((answer.weights, answer.depth, answer.width), self._asked):
            self._refresh()

    def _code_for(self, answer: Answer) -> str:
        weights = dumps(answer.weights, ensure_ascii=False)
        heuristic = f"ttt.analysis.weighted_sum(features, {weights})"
        arguments = f"{heuristic}, {self._arguments(self._solved)}, depths=[{answer.depth}]"
        return f'ttt.plots.audit_heuristic(ttt.analysis.audit_heuristic({arguments}), "scatter")'

    def release(self) -> None:
        self.first_solve.give_up()
        self._errand.cancel()

    def still(self) -> Bundle:
        return {"image/png": bytes(self.picture.value)} if self.picture.value else {}

    def __repr__(self) -> str:
        about = f" for {self._solved.about}" if self.first_solve.is_done else ""
        return f"<Workbench{about}: run this cell in Jupyter to use it>"


def _prepare(features: Features, solve: Callable[[], Solved]) -> tuple[Solved, Trial, list[float]]:
    solved = solve()
    return solved, Trial(features, solved, FIRST_DEPTH), _scales(features, solved)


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
