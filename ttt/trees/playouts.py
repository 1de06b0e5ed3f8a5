"""Monte Carlo tree search, replayed from its record for the stepper."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate, pairwise
from math import floor, inf, log, log10, sqrt
from typing import NamedTuple

from ttt.drawing.numbers import number
from ttt.node import (
    Move,
    Node,
    face_of,
    max_side,
    move_name,
    side_name,
    sign_for,
    utility_of,
    win_value,
)
from ttt.search.playouts import Branch, Tally
from ttt.trees.glyphs import glyph_of
from ttt.trees.layout import DROP, in_rows
from ttt.trees.scene import Sketch, grow, sketch_of
from ttt.trees.shapes import LINE, text_width
from ttt.trees.steps import ABOVE, BESIDE, Step, counted

CODE = {
    "select": "for each playout:\n  node = root\n  while node has tried all its moves:\n"
    "    node = the child with the best score,\n      {gain}/visits + c·√(ln N / visits)",
    "expand": "  node = a new child, by an untried move",
    "simulate": "  result = play at random to the end",
    "back up": "  for each node on the path:\n    visits += 1; {gain} += its side's result",
    "choose": "return the most visited move",
}
MAX_MORE_PLACES = 4  # Decimals that may be added to tell two close scores apart.


class Score(NamedTuple):
    """As it is written: the first two add up to the third."""

    mean: str
    bonus: str  # For exploring.
    total: str


class Playouts:
    """A `Story`. A picture holds three levels of the tree, and slides along a playout's path."""

    way_out = "Use fewer playouts, such as playouts=30."

    def __init__(self, tally: Tally) -> None:
        if not tally.trace:
            raise ValueError("The game is over at the root, so there is no playout to show.")
        self.tally, self.root, self.trace = tally, tally.root, tally.trace
        # Where a game says what a win is worth, results count as wins.
        self.win = win_value(self.root) if win_value(self.root) < inf else None
        # For each branch, the playouts that crossed it, and its total before each and after all.
        self._crossed: dict[Branch, list[int]] = defaultdict(list)
        self._totals: dict[Branch, list[float]] = defaultdict(lambda: [0])
        for playout, (path, _, end, _) in enumerate(self.trace):
            for parent, branch in pairwise([path[0], *path]):
                self._crossed[branch].append(playout)
                result = sign_for(parent.node.turn, end) * utility_of(end)
                self._totals[branch].append(self._totals[branch][-1] + result)
        lengths = (len(self._phases(playout)) for playout in range(len(self.trace)))
        self._starts = [0, *accumulate(lengths)]
        glyph = glyph_of(sketch_of(self.root))
        height = 3 * (glyph.above + glyph.below) + 2 * DROP + 6 * LINE + 12
        pairs = (pair for path, *_ in self.trace for pair in pairwise(path))
        if any(parent.node.turn == child.node.turn for parent, child in pairs):
            height += 2 * LINE  # For "MAX again".
        width, _ = ABOVE if height < 1.2 * ABOVE[1] else BESIDE
        self._frame = width, height
        self._pitch = max(92, glyph.left + glyph.right + 1)
        gain = "wins" if self.win else "total"
        self.code = {name: lines.format(gain=gain) for name, lines in CODE.items()}

    def __str__(self) -> str:
        return counted(len(self.trace), "playouts")

    def __len__(self) -> int:
        return self._starts[-1] + 1

    def jumps(self, step: int) -> dict[str, int]:
        """Each leads to the end of a playout or of the search, with the root in the picture."""
        done = bisect_right(self._starts, step + 1) - 1
        return {
            words: self._starts[done + n] - 1 if done + n < len(self.trace) else len(self) - 1
            for words, n in {"+1 playout": 1, "+10": 10, "+100": 100}.items()
        }

    def __getitem__(self, step: int) -> Step:
        step = range(len(self))[step]
        playout = min(bisect_right(self._starts, step), len(self.trace)) - 1
        phase, level = [*self._phases(playout), ("choose", 1)][step - self._starts[playout]]
        path, rollout, end, _ = self.trace[playout]
        if phase == "choose":
            path = [path[0], path[0].children[self.tally.move]]
        line = [_move(parent, child) for parent, child in pairwise(path)]
        done = playout + 1 if phase in ("back up", "choose") else playout
        ends = phase == "simulate" and bool(rollout)
        first = max(0, level - (1 if ends else 2))
        # Scores are shown where a choice is made, and at the root for the choice to come.
        scored = None
        if phase == "select":
            scored = level
        elif done > playout and first == 0:
            scored = 1

        top = sketch_of(path[first].node, max_side(self.root))
        top.moves = tuple(line[:first])

        def children_of(sketch: Sketch) -> list[Sketch]:
            depth = len(sketch.moves)
            if sketch.moves != tuple(line[:depth]) or depth > level:
                return []  # It is off the playout's path.
            sketch.look = "path"
            if depth == level:
                sketch.look = "best" if phase == "choose" else "current"
            if depth < max(level, 1):
                taken = path[depth + 1] if level else None
                return self._row(sketch, path[depth], taken, done, scored == depth + 1)
            return [self._end_of(sketch, rollout, end)] if ends else []

        grow(top, children_of)
        counters = {"playouts": done}
        if scored:
            counters["visits to the parent, N"] = self._figures(path[scored - 1], done)[0]
        caption = "Wins / visits (a draw is half)" if self.win else "Total / visits"
        caption += ", for the side that moved there; then mean + exploration = score."
        if first:
            caption += f" The top node is at depth {first}."
        layout = in_rows(top, self._frame[0]).centred_in(*self._frame)
        sentence = self._tell(phase, level, playout, line)
        return Step(top, layout, phase, sentence, counters, caption)

    def _phases(self, playout: int) -> list[tuple[str, int]]:
        """Each step of a playout, with the deepest level that it shows."""
        depth = len(self.trace[playout][0]) - 1
        chosen = depth - 1 if self._grew(playout) else depth
        down = [("select", level) for level in range(1, chosen + 1)] or [("select", 0)]
        up = [("back up", level) for level in (*range(depth, 2, -2), min(depth, 2))]
        return [*down, ("expand", depth), ("simulate", depth), *up]

    def _grew(self, playout: int) -> bool:
        return self._crossed[self.trace[playout][0][-1]][0] == playout

    def _figures(self, branch: Branch, done: int) -> tuple[int, float]:
        """Its visits, and its wins or total, after `done` playouts."""
        visits = bisect_left(self._crossed[branch], done)
        total = self._totals[branch][visits]
        return visits, (total / self.win + visits) / 2 if self.win else total

    def _scores(self, parent: Branch, done: int) -> dict[Move, Score]:
        """Of the moves tried, with enough decimals for the best sum to be the best move's."""
        c = self.trace[min(done, len(self.trace) - 1)][3] / (2 * self.win if self.win else 1)
        parent_visits, _ = self._figures(parent, done)
        exact = {}
        for move, child in parent.children.items():
            visits, gain = self._figures(child, done)
            if visits:
                exact[move] = gain / visits, c * sqrt(log(parent_visits) / visits)
        highest = max(map(sum, exact.values()))
        best = [move for move, terms in exact.items() if sum(terms) == highest]
        largest = max(abs(term) for terms in exact.values() for term in terms)
        fewest = 2 if self.win else _places_for(largest)
        for places in range(fewest, fewest + MAX_MORE_PLACES + 1):
            rounded = {move: [round(term, places) for term in exact[move]] for move in exact}
            totals = {move: round(sum(terms), places) for move, terms in rounded.items()}
            if all(totals[move] == max(totals.values()) for move in best):
                break

        def write(value: float) -> str:
            text = f"{value:z.{places}f}".replace("-", "−").replace("inf", "∞")
            return text if self.win or not places else text.rstrip("0").removesuffix(".")

        return {move: Score(*map(write, [*rounded[move], totals[move]])) for move in exact}

    def _end_of(self, sketch: Sketch, rollout: list[Move], end: Node) -> Sketch:
        last = sketch_of(end, sketch.maximiser)
        last.moves, last.look = (*sketch.moves, *rollout), "ahead"
        last.label, last.tag = f"{len(rollout)} at random", self._ending(end)
        return last

    def _row(
        self, sketch: Sketch, branch: Branch, taken: Branch | None, done: int, scored: bool
    ) -> list[Sketch]:
        """The children to show: `taken`, and the most visited if they are many."""
        moves, children = face_of(branch.node).in_reading_order(), branch.children
        scores = self._scores(branch, done) if scored else {}
        sums = {move: f"{score.mean}+{score.bonus}" for move, score in scores.items()}
        pitch = max([self._pitch, *(text_width(text) + 1 for text in sums.values())])
        across = max(3, int((self._frame[0] - 70) // pitch))
        visits = {move: self._figures(child, done)[0] for move, child in children.items()}
        move_taken = _move(branch, taken) if taken else object()
        ranked = sorted(moves, key=lambda move: (move != move_taken, -visits.get(move, 0)))
        shown = ranked if len(moves) <= across else ranked[: across - 1]
        drawn = {move: sketch.after(move) for move in moves if move in shown}
        for move, child in drawn.items():
            if not visits.get(move) and move != move_taken:
                child.look, child.notes = "ahead", ("untried",)
                continue
            count, gain = self._figures(children[move], done)
            child.notes = (f"{number(gain)} / {count}",)
            if scored:
                child.notes += sums[move], f"= {scores[move].total}"
        return [*drawn.values(), *sketch.more(len(moves) - len(shown))]

    def _ending(self, end: Node) -> str:
        if winner := face_of(end).winner:
            return f"{winner} wins"
        result = sign_for(self.root.turn, end) * utility_of(end)
        return f"{side_name(self.root.turn)} gets {number(result)}"

    def _tell(self, phase: str, level: int, playout: int, line: list[Move]) -> str:
        path, rollout, end, _ = self.trace[playout]
        if phase == "select" and not level:
            return "Select: the root still has an untried move, so the path ends there."
        parent = path[level - 1]
        name = move_name(parent.node, line[level - 1])
        if phase == "select":
            mean, bonus, score = self._scores(parent, playout)[line[level - 1]]
            return (
                f"Select: {side_name(parent.node.turn)} takes {name}, which has the best score: "
                f"a mean of {mean}, plus {bonus} for exploring, is {score}."
            )
        if phase == "expand" and self._grew(playout):
            return f"Expand: {name} has not been tried here, so it joins the tree."
        if phase == "expand":
            return f"Expand: the game is over after {name}, so there is nothing to add."
        if phase == "simulate":
            played = "both sides play at random to the end" if rollout else "no move is left"
            return f"Simulate: {played}. The result is that {self._ending(end)}."
        if phase == "back up":
            return f"Back up: each node on the path counts a visit, and that {self._ending(end)}."
        return f"The search plays {name}, which had {self.tally.playouts[line[0]]:,} of {self}."


def _places_for(largest: float) -> int:
    """The decimals that give four digits."""
    return max(0, 3 - floor(log10(largest))) if 0 < largest < inf else 0


def _move(parent: Branch, child: Branch) -> Move:
    return next(move for move, each in parent.children.items() if each is child)
