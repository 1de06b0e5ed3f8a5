"""The sentences of a verdict, in the student's own numbers and numbering."""

from dataclasses import dataclass
from math import inf
from traceback import extract_tb
from typing import Any, Literal

from ttt.board import Position
from ttt.checks import is_whole, quote
from ttt.classroom.following.calls import Call
from ttt.classroom.following.readers import Reader
from ttt.classroom.following.readings import Reading
from ttt.drawing.numbers import number
from ttt.node import OTHER, Move, move_name, side_of, sign_for
from ttt.node.sides import side_name

Verdict = Literal["right", "wrong", "unsure", "failed"]
MAX_PATH, MAX_VALUES = 11, 9


@dataclass
class Finding(Exception):
    verdict: Verdict
    why: str
    call: Call | None = None  # The one that is wrong, that failed, or that is in doubt.

    def adding(self, *sentences: str) -> "Finding":
        return Finding(self.verdict, " ".join(filter(None, (self.why, *sentences))), self.call)


@dataclass
class Wording:
    reader: Reader
    root: Call
    filled_dict: str | None  # The name of a cache that held results before the run.

    def wrong(self, call: Call, what: str, verdict: Verdict = "wrong") -> Finding:
        return Finding(verdict, f"At {self._place(call)}, {call.name} {what}.", call)

    def doubt(self, call: Call, doubt: str) -> Finding:
        returned = f"{call.name} returned {quote(call.result)}"
        return Finding("unsure", f"Cannot tell: at {self._place(call)}, {returned}, {doubt}.", call)

    def as_doubt(self, finding: Finding, is_right: bool | None) -> Finding:
        doubt = Finding("unsure", f"Cannot tell: at{finding.why.removeprefix('At')}", finding.call)
        settles = "If it has bounds, name them alpha and beta."
        if self.filled_dict:
            settles = f"Empty {self.filled_dict}, which was not empty at first, and follow again."
        elif is_right:
            settles = "It is right all the same, perhaps by luck: follow it from another start."
        return doubt.adding(settles)

    # Values.

    def wrong_end(self, call: Call, way: Reading) -> Finding:
        node = call.node
        said = f"{self._returned(call)}, but the game is over, and is "
        said += self._outcome(node, node.utility, way)
        if way.draws and way.side is None:
            said += f"; its results are for the side {'to move' if way.flip > 0 else 'that moved'}"
        elif way.draws:
            maximiser = node if way.sign(node) > 0 or not call.parent else call.parent.node
            said += f"; it takes the {_wanted(way, maximiser)} for {side_name(maximiser.turn)}"
        wins = (end for end in self.root.walk() if end.node.is_over and end.node.utility)
        is_reversed = all(way.value(end) * end.node.utility < 0 for end in wins)
        if way.draws and node.utility and is_reversed:
            said += ", so the score or the choice is the wrong way round"
        if way.draws and node.utility and way.draws != (0, 0):
            said += f", and it takes {number(way.draws.low)} for a draw"
        return self.wrong(call, said)

    def not_the_best(self, call: Call, way: Reading) -> Finding:
        node, values = call.node, [way.value(child, call) for child in call.children]
        said = f"{self._returned(call)}, but {self._gave(call, way)}, and "
        value, score = way.value(call), way.score(call)
        said += self._wants(node, way, took_the_worst=value == min(values))
        if score not in map(way.score, call.children) and self._is_a_floor(call, way):
            said += f"; none gave {number(score)}, so look at what its best starts from"
        return self.wrong(call, said)

    def not_the_average(self, call: Call, way: Reading) -> Finding:
        gave = f"{self._gave(call, way)}, and chance takes their weighted average"
        return self.wrong(call, f"{self._returned(call)}, but {gave}")

    def unsupported_value(self, call: Call, move: Move, way: Reading) -> Finding:
        said, first = f"{self._returned(call)}, but {self._gap(call, move)}", call.children[0]
        given = way.window(first).times(sign_for(side_of(call.node), first.node))
        low, high = way.window(call)
        if call.window and given == (way.value(call), high) and low < given.low:
            said += "; its first call already had that bound, so look at what its best starts from"
        return self.wrong(call, said)

    def wrong_stop(self, call: Call, true: float, way: Reading) -> Finding:
        said = f"{self._returned(call)} and made no call, but the game is not over, and with "
        return self.wrong(call, f"{said}best play it is {self._outcome(call.node, true, way)}")

    def bound_from_cache(self, call: Call) -> Finding:
        return self.wrong(
            call,
            f"{self._returned(call)} and made no call, as a cache would; but when this position "
            "was searched, that result was only a bound",
        )

    def unexplained_stop(self, call: Call) -> Finding:
        missing = f" for {self.reader.name(call.node, call.untried[0])}" if call.children else ""
        table = self.filled_dict or "a dict of its own"
        advice = f"If {table} answered from an earlier run, empty it and follow again"
        if call.depth == 1 and call.depths and not call.children:
            advice += "; if that is its depth limit, search one ply deeper"
        return self.doubt(call, f"and made no call{missing}, although the game goes on. {advice}")

    # Moves.

    def chose(self, move: Move) -> str:
        return f"chose {self.reader.name(self.root.node, move)}"

    def illegal(self, written: Any, move: Move, is_the_value: bool) -> Finding:
        node, form = self.root.node, self.reader.form
        if move is None:
            legal = [self.reader.spelling(each) for each in node.moves]
            legal = list(map(quote, sorted(legal) if all(map(is_whole, legal)) else legal))
            said = f"gave {quote(written)} as its move, which is no move. The legal ones are "
            said += _listed(legal)
        else:
            why = form.why_illegal(move, node) if form else "is not a legal move"
            said = f"chose {quote(written)}, which {why}"
        finding = self.wrong(self.root, said)
        return finding.adding(self.value_for_a_move(written) if is_the_value else "")

    def value_for_a_move(self, written: Any) -> str:
        return f"{quote(written)} is the position's value, and a player has to return a cell."

    def outranked(self, move: Move, better: Move, way: Reading) -> Finding:
        root = self.root
        gave = {child.move: number(way.score(child)) for child in root.children}
        other = self.reader.name(root.node, better)
        said = f"{self.chose(move)}, whose call gave {gave[move]}, but {other} gave {gave[better]}"
        values = {child.move: way.value(child, root) for child in root.children}
        wants = self._wants(root.node, way, took_the_worst=values[move] == min(values.values()))
        return self.wrong(root, f"{said}, and {wants}")

    def unsupported_move(self, move: Move, unclear: Move) -> Finding:
        return self.wrong(self.root, f"{self.chose(move)}, but {self._gap(self.root, unclear)}")

    def worse(self, move: Move, right: Move) -> str:
        node = self.root.node
        better = f"{self.reader.name(node, right)} is better for {side_name(node.turn)}"
        return f"{self.chose(move)}, but {better}"

    # The run as a whole.

    def left_changed(self, call: Call) -> Finding:
        said = f"left the board changed, as {self.reader.label(call.left_as)}"
        return self.wrong(call, f"{said}: undo each move, or make it on a copy of every row")

    def left_foreign_mark(self, call: Call) -> Finding:
        mark = quote(call.foreign_marks[0])
        said = f"left {mark} on the board, which is no mark of {self.reader.form}"
        return self.wrong(call, f"{said}: an undo has to write back what the cell held")

    def marked_illegally(self) -> Finding:
        left, side = self.reader.label(self.root.left_as), self.root.node.turn
        return self.wrong(
            self.root, f"made the board {left}, which is not one legal move by {side}"
        )

    def strayed(self, call: Call) -> Finding:
        node, stray = call.node, call.stray
        if node.is_over:
            return self.wrong(call, f"played on, but the game is over, and is {_end_of(node)}")
        said = f"called on {self.reader.label(stray)}"
        has_one_more = isinstance(stray, Position) and stray.ply == node.ply + 1
        if not has_one_more or stray.bits_of(node.turn) != node.bits_of(node.turn):
            return self.doubt(call, f"and {said}, to which no single move leads from there")
        said = f"{said}, a move by {OTHER[node.turn]}, but {node.turn} is to move"
        if call.parent and not call.children:
            return self.wrong(call, said)
        return self.doubt(call, f"and {said}. In a Form, x is the mark that moves first")

    def failure(self, call: Call, error: BaseException) -> Finding:
        if isinstance(error, RecursionError):
            said = "went on calling without end; each call should get the node after a move"
            return self.wrong(call, said, "failed")
        files = {each.code.co_filename for each in self.root.walk() if each.code}
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename in files]
        line = f" at `{frames[-1].line}`" if frames and frames[-1].line else ""
        said = f"raised {type(error).__name__}{line}"
        if str(error):
            said += f": {str(error).rstrip('.')}"
        if call.children and call.children[-1].result is None:
            said += "; its last call returned None"
        return self.wrong(call, said, "failed")

    def stops(self, horizon: set[Call]) -> str:
        depth = max(call.depth for call in horizon)
        plies = "1 ply" if depth == 1 else f"{depth} plies"
        if not all(call.is_spent for call in horizon):
            return f"It stops {plies} down, and the results there were taken as given."
        where = f"at a depth limit, {plies} down"
        return f"It stops {where}, and guesses there; the guesses were taken as given."

    def hidden(self, move: Move, right: Move) -> str:
        node = self.root.node
        better, ranked = self.reader.name(node, right), self.reader.name(node, move)
        return f"Its horizon hid that {better} is better for {node.turn} than {ranked}."

    def _is_a_floor(self, call: Call, way: Reading) -> bool:
        """It did better than any of its calls, and that side's calls never did worse."""
        value = way.value(call)
        if value <= way.best(call) or (
            value and value == sum(way.value(c, call) for c in call.children)
        ):
            return False
        alike = (c for c in self.root.walk() if c.parent and c.node.turn == call.node.turn)
        return all(way.value(c) >= min(value, way.window(c).high) for c in alike if c.children)

    def _wants(self, node: Any, way: Reading, took_the_worst: bool) -> str:
        wants = f"{side_name(node.turn)} wants the {_wanted(way, node)}"
        if way.side is None:
            return f"{wants} once negated"
        if took_the_worst and not any(c.node.is_over and c.node.utility for c in self.root.walk()):
            # No win shows whose scores these are, so the fault may as well be the other side's.
            return f"{wants}, or else the other side does: they cannot both take the same"
        return wants

    def _returned(self, call: Call) -> str:
        return f"returned {quote(call.result)}{_with_window(call)}"

    def _gave(self, call: Call, way: Reading) -> str:
        return f"its calls gave {_listed([number(way.score(child)) for child in call.children])}"

    def _gap(self, call: Call, move: Move) -> str:
        """Why its calls do not show what this move is worth."""
        name = self.reader.name(call.node, move)
        made = [child for child in call.children if child.move == move]
        if not made:
            return f"it made no call for {name}, and no cut-off allows that"
        return f"its call for {name} {self._returned(made[-1])}, which is only a bound"

    def _outcome(self, node: Any, true: float, way: Reading) -> str:
        """`true` is for the side to move."""
        if way.draws:
            return _result(node, true)
        side = side_of(node) if way.side is None else way.side
        return f"worth {number(sign_for(side, node) * true)} for {side_name(side)}"

    def _place(self, call: Call) -> str:
        path, here = list[str](), call
        while here.parent:
            path.insert(0, move_name(here.parent.node, here.move))
            here = here.parent
        if len(path) > MAX_PATH:
            path = [*path[:8], "…", *path[-2:]]
        where = f"after {', '.join(path)}" if path else "the root"
        return f"{self.reader.label(call.node)} ({where})"


def _wanted(way: Reading, node: Any) -> str:
    return "highest" if way.sign(node) > 0 else "lowest"


def _with_window(call: Call) -> str:
    if not call.window or call.window == (-inf, inf) or call.node.is_over:
        return ""
    alpha, beta = map(number, call.window)
    return f" with α = {alpha} and β = {beta}"


def _end_of(node: Any) -> str:
    return _result(node, node.utility)


def _result(node: Any, true: float) -> str:
    if true == 0:
        return "a draw"
    if true < 0 and node.turn in OTHER:
        return f"a win for {OTHER[node.turn]}"
    return f"a {'win' if true > 0 else 'loss'} for {side_name(node.turn)}"


def _listed(items: list[str]) -> str:
    return ", ".join(items[:MAX_VALUES]) + (", …" if len(items) > MAX_VALUES else "")
