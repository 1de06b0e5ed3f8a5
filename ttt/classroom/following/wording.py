"""The sentences of a verdict, in the student's own numbers and numbering."""

from dataclasses import dataclass
from math import inf
from traceback import extract_tb
from typing import Any, Literal

from ttt.board import Position
from ttt.checks import is_number, is_whole, quote
from ttt.classroom.following.calls import Call
from ttt.classroom.following.readers import Reader
from ttt.classroom.following.readings import Reading
from ttt.drawing.numbers import number
from ttt.node import OTHER, Move, move_name, side_of, sign_for
from ttt.node.sides import side_name

Verdict = Literal["right", "wrong", "unsure", "failed"]
MAX_PATH, MAX_VALUES = 11, 9
AMBIGUOUS = "This run does not show whose view its scores are in, and it is wrong in each."


@dataclass
class Finding(Exception):
    verdict: Verdict
    why: str
    call: Call | None = None  # The one that is wrong, that failed, or that is in doubt.

    @property
    def deed(self) -> str:
        """What the call did, without what is held against it."""
        return self.why.partition(", but ")[0]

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

    def in_each(self, faults: list[tuple[Reading, Finding]]) -> Finding:
        """The first fault in each reading that fits as well as any."""
        (way, first), *others = faults
        if not others:
            is_a_score = way.draws and first.call and first.call.node.is_over
            return first.adding(
                f"Its results were read as scores for {self._view(way)}." if is_a_score else ""
            )
        said = [f"As scores for {self._view(way)}: a{fault.why[1:]}" for way, fault in faults]
        return Finding("wrong", AMBIGUOUS, first.call).adding(*said)

    def wrong_end(self, call: Call, way: Reading) -> Finding:
        outcome = self._outcome(call.node, call.node.utility, way)
        said = f"{self._returned(call)}, but the game is over, and is {outcome}"
        if call.node.utility and way.draws not in (None, (0, 0)):
            ends = (each for each in self.root.walk() if each.node.is_over)
            drawn = sorted({way.score(end) for end in ends if not end.node.utility})
            said += f"; it scores draws as {_listed(list(map(number, drawn)))}" if drawn else ""
        return self.wrong(call, said)

    def not_the_best(self, call: Call, way: Reading) -> Finding:
        said = f"{self._returned(call)}, but {self._gave(call, way)}"
        if way.score(call) == 0 and way.best(call) < way.value(call):
            return self.wrong(call, f"{said}; none gave 0, so look at what its best starts from")
        return self.wrong(call, f"{said}, and {_wants(call.node, way)}")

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
        said = f"and made no call{missing}, although the game goes on. Look at why it stopped"
        table = self.filled_dict or "a dict of its own"
        advice = f"If {table} answered from an earlier run, empty it and follow again"
        if call.depth == 1 and call.depths and not call.children:
            advice += "; if that is its depth limit, search one ply deeper"
        return self.doubt(call, f"{said}. {advice}")

    # Moves.

    def chose(self, move: Move) -> str:
        return f"chose {self.reader.name(self.root.node, move)}"

    def illegal(self, written: Any, move: Move) -> Finding:
        node, form = self.root.node, self.reader.form
        if move is None:
            legal = [self.reader.spelling(each) for each in node.moves]
            legal = list(map(quote, sorted(legal) if all(map(is_whole, legal)) else legal))
            said = f"gave {quote(written)} as its move, which is no move. The legal ones are "
            said += _listed(legal)
        else:
            why = form.why_illegal(move, node) if form else "is not a legal move"
            said = f"chose {quote(written)}, which {why}"
        return self.wrong(self.root, said)

    def move_not_plain(self) -> Finding:
        said = "and which part is the move is not clear. Say so with a Form's move_at"
        return self.doubt(self.root, f"{said}, or return only the move, or only the value")

    def value_or_move(self, fits_as_a_value: bool) -> Finding:
        right, wrong = ("value", "move") if fits_as_a_value else ("move", "value")
        said = f"which is right as a {right} and wrong as a {wrong}; a player has to return a cell"
        return self.doubt(self.root, f"{said}. An earlier start would show which it gives")

    def value_for_a_move(self, written: Any) -> str:
        said = f"{quote(written)} is the position's value"
        return f"{said}. If a move was meant: a player has to return a cell."

    def outranked(self, move: Move, better: Move, way: Reading) -> Finding:
        root = self.root
        gave = {child.move: number(way.score(child)) for child in root.children}
        other = self.reader.name(root.node, better)
        said = f"{self.chose(move)}, whose call gave {gave[move]}, but {other} gave {gave[better]}"
        return self.wrong(root, f"{said}, and {_wants(root.node, way)}")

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
            return self.wrong(
                call, f"played on, but the game is over, and is {_result(node, node.utility)}"
            )
        said = f"called on {self.reader.label(stray)}"
        has_one_more = isinstance(stray, Position) and stray.ply == node.ply + 1
        if not has_one_more or stray.bits_of(node.turn) != node.bits_of(node.turn):
            advice = "Make one move before each call, and check a Form's rules and bottom_up"
            return self.doubt(call, f"and {said}, to which no single move leads. {advice}")
        said = f"{said}, a move by {OTHER[node.turn]}, but {node.turn} is to move"
        if call.parent and not call.children:
            return self.wrong(call, said)
        return self.doubt(call, f"and {said}. Start where {OTHER[node.turn]} is to move")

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

    def stops(self, horizon: list[Call]) -> str:
        depth = max(call.depth for call in horizon)
        plies = "1 ply" if depth == 1 else f"{depth} plies"
        if not all(call.is_spent for call in horizon):
            return f"It stops {plies} down, and the results there were taken as given."
        where = f"at a depth limit, {plies} down"
        return f"It stops {where}, and guesses there; the guesses were taken as given."

    def hidden(self, move: Move, better: Move, way: Reading) -> str:
        """The horizon is not to blame if a guess can outweigh a win that the search saw."""
        calls = list(self.root.walk())
        guess = max(abs(way.value(call)) for call in calls if call.is_at_horizon)
        wins = (call for call in calls if call.node.is_over and call.node.utility)
        win = min((abs(way.value(call)) for call in wins if way.draws), default=inf)
        if guess < win:
            return f"Its horizon hid that {self._ranking(move, better)}."
        sizes = f"It guesses as much as {number(guess)}, where a win scores only {number(win)}."
        return f"{self.with_best_play(move, better)} {sizes}"

    def with_best_play(self, move: Move, better: Move) -> str:
        return f"With best play, {self._ranking(move, better)}."

    def prunes_too_little(self, visits: int, needless: int) -> str:
        figures = f"it made {visits:,} visits, where the textbook's makes {visits - needless:,}"
        return f"But it prunes too little: {figures}."

    def _ranking(self, move: Move, better: Move) -> str:
        node = self.root.node
        better, move = (self.reader.name(node, each) for each in (better, move))
        return f"{better} is better for {side_name(node.turn)} than {move}"

    def _view(self, way: Reading) -> str:
        if way.side is None:
            return "the side to move" if way.flip > 0 else "the side that has just moved"
        return side_name(way.side) if way.flip > 0 else self._against(way.side)

    def _against(self, side: Any) -> str:
        sides = (side_of(call.node) for call in self.root.walk())
        return side_name(next((each for each in sides if each != side), "the other side"))

    def _returned(self, call: Call) -> str:
        result = number(call.result) if is_number(call.result) else quote(call.result)
        return f"returned {result}{_with_window(call)}"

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
            to_move = "" if way.side else f", with {side_name(node.turn)} to move"
            return _result(node, true) + to_move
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


def _wants(node: Any, way: Reading) -> str:
    wants = f"{side_name(node.turn)} wants the {'highest' if way.sign(node) > 0 else 'lowest'}"
    return f"{wants} of their negatives" if way.side is None else wants


def _with_window(call: Call) -> str:
    if not call.window or call.window == (-inf, inf) or call.node.is_over:
        return ""
    alpha, beta = map(number, call.window)
    is_empty = call.window[0] >= call.window[1]
    return f" with α = {alpha} and β = {beta}{' (an empty window)' if is_empty else ''}"


def _result(node: Any, true: float) -> str:
    if true == 0:
        return "a draw"
    if true < 0 and node.turn in OTHER:
        return f"a win for {OTHER[node.turn]}"
    return f"a {'win' if true > 0 else 'loss'} for {side_name(node.turn)}"


def _listed(items: list[str]) -> str:
    return ", ".join(items[:MAX_VALUES]) + (", …" if len(items) > MAX_VALUES else "")
