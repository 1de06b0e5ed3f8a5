"""The verdict on a recorded search. A call is wrong only if no way of reading it makes it right."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import inf
from numbers import Integral
from traceback import extract_tb
from typing import Any, Literal

from ttt.board import OTHER, Position, Rules
from ttt.board.cells import read_cell
from ttt.checks import TooLargeError, is_number, is_whole, quote
from ttt.classroom.following.readings import Reading, Truth, View, readings
from ttt.classroom.following.recorder import Call, Recorder, TooManyCalls, parts
from ttt.formats.numbers import number
from ttt.search.node import move_name

Verdict = Literal["right", "wrong", "unsure", "failed"]
Ruling = tuple[Verdict, Call | None, str]


class Judge:
    """`view` turns a value for the side to move into one for `side`."""

    def __init__(self, recorder: Recorder, truth: Truth, side: Any, view: View) -> None:
        self.recorder, self.truth, self.side, self.view = recorder, truth, side, view
        self.root, self.calls = recorder.root, list(recorder.root.walk())
        self.deepest = max(call.depth for call in self.calls)
        tried = [child.move for child in self.root.children]
        self.deepens = len(set(tried)) < len(tried)  # As iterative deepening does.
        self.reading = Reading(0, view, 1, None)
        self.played: Any = None  # The move that the search chose, if it said.

    def ruling(self) -> Ruling:
        verdict, culprit, why = self._ruling()
        if verdict == "wrong" and self.recorder.lists:  # They do not show their rules.
            misere = Judge(self.recorder, lambda at: self.truth(_misere(at)), self.side, self.view)
            if misere._ruling()[0] != "wrong":
                return _excused("for misère", why)
        return verdict, culprit, why

    def _ruling(self) -> Ruling:
        if self.recorder.error:
            return self._failure(self.recorder.error)
        # The first call may play the move that it found.
        changed = [c for c in self.calls if c.left_changed and (c.depth or c.stray is not None)]
        if changed and any(call.stray is not None for call in self.calls):
            fault = "left the board changed: undo each move, or make it on a copy of every row"
            return self._wrong(changed[0], fault)
        is_large = isinstance(self.root.node, Position) and len(self.root.node.moves) > 9
        if not (is_large and any(map(self._may_guess, self.calls))):
            with suppress(TooLargeError):
                return self._of_values()
        return "unsure", None, "Cannot tell: this game is too large to find the true values."

    def _of_values(self) -> Ruling:
        # A search comes by the same nodes again and again; one call stands for those like it.
        alike: dict[Any, Call] = {}
        for call in self.calls[:-1]:
            numbers = tuple(part if is_number(part) else None for part in parts(call.result))
            alike.setdefault((call.code, call.node, call.window, numbers, not call.children), call)
        calls = list(alike.values())
        by_outcome = isinstance(self.root.node, Position) or (
            not hasattr(self.root.node, "children")
            and len({abs(self.truth(call.node)) for call in self.calls} - {0}) <= 1
        )
        ways = list(dict.fromkeys(readings(calls or self.calls, self.view, self.truth, by_outcome)))
        # Each function may have a view of its own, as one that only negates another's result does.
        fitting = {call.code: ways for call in calls}
        for call in calls:
            fitting[call.code] = [way for way in fitting[call.code] if way.fits(call, self.truth)]
        shared = [way for way in ways if all(way in each for each in fitting.values())]
        self.reading = min(shared or ways, key=lambda way: self._strain(way, calls))
        suspects = [call for call in calls if not fitting[call.code]]
        faults = [call for call in suspects if not self.reading.fits(call, self.truth)]
        for call in faults:  # These put every value above them in doubt.
            if self.reading.value(call) is None:
                return self._unsure(call, "which holds no number")
            if self._may_guess(call):
                return self._unsure(call, "which may be a guess at a depth limit")
        own_ways = fitting.get(self.root.code)
        answer = self._of_answer([self.reading] if own_ways == [] else own_ways)
        plain = [call for call in faults if call.node.is_over or not call.has_unknowns]
        is_sure = any(not call.window or call.window[0] <= call.window[1] for call in plain)
        if plain and (is_sure or answer[0] == "wrong"):
            return self._wrong(plain[0], self._wrong_value(plain[0]))
        if faults and answer[0] != "wrong":
            return self._unsure(faults[0], "which may be a bound, but no α below a β shows that")
        strayed = next((call for call in self.calls if call.stray is not None), None)
        if strayed and answer[0] == "right":
            return self._unsure(strayed, self._strayed(strayed))
        return answer

    def _strain(self, way: Reading, calls: list[Call]) -> tuple[int, ...]:
        """How unlikely it is that the search was meant to be read this way."""
        ends = sum(not way.fits(call, self.truth) for call in calls if call.node.is_over)
        others = sum(not way.fits(call, self.truth) for call in calls)
        inner = [call for call in (*calls, self.root) if call.children]
        inner = [call for call in inner if call.depth or call.code is call.children[0].code]
        whole = [call for call in inner if len(call.children) == len(tuple(call.node.moves))]
        backs_up = bool(whole) and all(map(way.backs_up, whole))
        is_learnt = way.draws not in (None, (0, 0)) or way.scale != (1, 0)
        good_signs = [ends == 0, backs_up].count(True)
        is_flipped = way.flip < 0
        return -good_signs, is_flipped, not backs_up, is_learnt, ends, others

    def _of_answer(self, own_ways: list[Reading] | None) -> Ruling:
        """The first call may give a value, a move, several moves, or a value and a move.

        `own_ways` are the readings of its function, if that is the one that recurs.
        """
        root, given = self.root, parts(self.root.result)
        if not root.children and not root.node.is_over:
            return self._unsure(root, "and made no recursive call on the node after a move")
        single = self._move(root.result)
        moves = [single] if single is not None else [self._move(part) for part in given]
        # Each claim is one way to take the answer: what is then wrong with it, or "".
        is_cs50_move = self.recorder.lists and not own_ways and single is not None and given[1:]
        claims = [] if is_cs50_move else sorted(self._value_claims(own_ways), key=bool)[:1]
        # The recursion gives values, so what it returns is tried as a move only to excuse it.
        if own_ways:
            is_wrong_as_a_value = all(claims)
            may_be_move = is_wrong_as_a_value and len(given) == 1
        else:
            may_be_move = single is not None
        if moves and None not in moves and (may_be_move or not claims):
            self.played = None if claims else moves[0]
            claims.append(next(filter(None, map(self._wrong_move, moves)), ""))
        if claims and not any(claims):
            return "right", None, f"Every call was right ({len(self.calls):,} in all)."
        sizes = [abs(part) for part in given if is_number(part)]
        may_be_scores = not own_ways and len(sizes) > 1 and sorted(sizes) == self._sizes_below()
        if not claims or may_be_scores:
            return self._unsure(root, "which is not plainly a value or a move")
        if all(claims) and any(map(self._keeps_value, self._namesakes())):
            _, _, why = self._wrong(root, claims[0])
            return _excused("if cells count from 1, or the column comes first", why)
        if all(claims):
            return self._wrong(root, claims[0])
        return self._unsure(root, "which may be a value or a move, and is right as only one")

    def _value_claims(self, own_ways: list[Reading] | None) -> Iterator[str]:
        root, given = self.root, parts(self.root.result)
        views = product((self.reading.slot, 0, -1), (self.view, None))
        for way in own_ways or [self.reading._replace(slot=s, view=v, flip=1) for s, v in views]:
            value, move = way.value(root), self._move_beside(way.slot % max(1, len(given)))
            if value is None:
                continue
            # A function that does not recur may return anything, so a value has to look like one.
            looks_like_one = abs(value) in self._sizes_below() or root.node.is_over
            if not own_ways and (not looks_like_one or (root.gives_move and move is None)):
                continue
            alpha, beta = root.window or (-inf, inf)
            if way.fits(root, self.truth):
                self.played = move
                is_exact = root.window is None or alpha < value < beta
                yield self._wrong_move(move) if move is not None and is_exact else ""
            elif own_ways or (is_number(root.result) and not self.recorder.lists):
                yield self._wrong_value(root, way)

    def _namesakes(self) -> list[int]:
        """Lists do not show how their cells are named: what else may the move played be?"""
        if self.played is None or not self.recorder.lists:
            return []
        if self.recorder.is_flat:
            return [self.played - 1]
        row, column = divmod(self.played, 3)
        swapped = 3 * column + row
        return [swapped, self.played - 4, swapped - 4] if row and column else [swapped]

    def _sizes_below(self) -> list[float]:
        return sorted(abs(self.reading.value(child) or 0) for child in self.root.children)

    def _move_beside(self, slot: int) -> Any:
        """The move that comes with the first call's value, unless it may be a count or a path."""
        rest = tuple(part for at, part in enumerate(parts(self.root.result)) if at != slot)
        answer = rest[0] if len(rest) == 1 else rest
        ends = (parts(call.result) for call in self.calls if call.node.is_over)
        is_plain = self.root.gives_move or (self.recorder.lists and not is_whole(answer))
        if is_plain or all(any(part is None for part in end) for end in ends):
            return self._move(answer)
        return None

    def _move(self, answer: Any) -> Any:
        """The move that `answer` names: as a move, a cell, a label or the node that it leads to."""
        node = self.root.node
        if (child := self.recorder.read(answer)) is not None:
            texts = {getattr(node.after(m), "text", node.after(m)): m for m in node.moves}
            return texts.get(getattr(child, "text", child))
        if isinstance(node, Position):
            spellings = (Integral,) if self.recorder.is_flat else (tuple, list)
            if self.recorder.lists and not isinstance(answer, spellings):
                return None  # Nothing says how its author numbers or labels the cells.
            with suppress(ValueError):
                cell = read_cell(node.rules, answer)
                return None if is_whole(answer) and cell not in node.moves else cell
            return None
        for move in node.moves:
            labels = [getattr(node.after(move), kind, "") for kind in ("action", "name")]
            if (type(answer) is type(move) and answer == move) or answer in filter(None, labels):
                return move
        return None

    def _may_guess(self, call: Call) -> bool:
        at_limit = call.depth == self.deepest or call.is_spent or self.deepens
        return at_limit and not (call.children or call.node.is_over or call.stray is not None)

    def _keeps_value(self, move: Any) -> bool:
        node = self.root.node
        if move not in tuple(node.moves) or node.turn == "CHANCE":
            return bool(node.turn == "CHANCE")
        child = node.after(move)
        return self.view(child) * self.truth(child) == self.view(node) * self.truth(node)

    # The sentences.

    def _wrong_move(self, move: Any) -> str:
        if self._keeps_value(move):
            return ""
        node = self.root.node
        right = next(filter(self._keeps_value, node.moves))
        return (
            f"chose {move_name(node, move)} by returning {quote(self.root.result)}, although its "
            f"calls were right and {move_name(node, right)} is better for {node.turn}"
        )

    def _wrong_value(self, call: Call, way: Reading | None = None) -> str:
        node, way = call.node, way or self.reading
        true = way.sign(node) * self.truth(node)
        whose = f"{self.side}" if way.view else f"the side to move ({node.turn})"
        whose = whose if way.flip > 0 else f"the opponent of {whose}"
        worth = f"worth {number(way.scale[0] * true + way.scale[1])}"
        if way.draws:
            worth = "a win" if true > 0 else "a loss" if true < 0 else "a draw"
        said = f"returned {quote(call.result)}"
        if call.window and call.window != (-inf, inf) and not node.is_over:
            said += f" with α = {number(call.window[0])} and β = {number(call.window[1])}"
        if node.is_over:
            return f"{said}, but the game is over, and is {worth} for {whose}"
        untried = [m for m in node.moves if all(child.move != m for child in call.children)]
        cause = "its calls gave " + ", ".join(number(way.value(c) or 0) for c in call.children[:9])
        if not call.children:
            cause = "it made no calls, so look at its cache and at its test for the end"
        elif untried:
            cause += f", and it made none for {move_name(node, untried[0])}"
        elif node.turn != "CHANCE":
            wanted = "lowest" if way.sign(node) < 0 else "highest"
            cause += f", and {node.turn} wants the {wanted}" + ("" if way.view else " once negated")
        cause = cause if call.stray is None else self._strayed(call).removeprefix("and ")
        return f"{said}, but with best play this is {worth} for {whose}; {cause}"

    def _strayed(self, call: Call) -> str:
        if call.node.is_over:
            return "and it played on although the game is over"
        return f"and it called on {_label(call.stray)}, to which no move leads from there"

    def _failure(self, error: BaseException) -> Ruling:
        call = next(call for call in self.calls if call.has_failed)
        if isinstance(error, TooManyCalls):
            return "unsure", None, "Cannot tell: the search was too long. Start nearer the end."
        if isinstance(error, RecursionError):
            fault = "went on calling without end; each call should get the node after a move"
        else:
            frames = extract_tb(error.__traceback__)
            files = {each.code.co_filename for each in self.calls if each.code}
            frame = next((each for each in reversed(frames) if each.filename in files), None)
            line = f" at `{frame.line}`" if frame and frame.line else ""
            fault = f"raised {type(error).__name__}{line}: {str(error).rstrip('.')}"
            if call.children and call.children[-1].result is None:
                fault += "; its last call returned None"
        return "failed", call, f"{self._place(call)}, {call.name} {fault}."

    def _wrong(self, call: Call, fault: str) -> Ruling:
        return "wrong", call, f"{self._place(call)}, {call.name} {fault}."

    def _unsure(self, call: Call, doubt: str) -> Ruling:
        place = self._place(call).replace("At", "at", 1)
        said = f"{call.name} returned {quote(call.result)}"
        return "unsure", None, f"Cannot tell: {place}, {said}, {doubt}."

    def _place(self, call: Call) -> str:
        path, here = list[str](), call
        while here.parent:
            path.insert(0, move_name(here.parent.node, here.move))
            here = here.parent
        path = path if len(path) <= 11 else [*path[:8], "…", *path[-2:]]
        return f"At {_label(call.node)} ({'after ' + ', '.join(path) if path else 'the root'})"


def _excused(excuse: str, why: str) -> Ruling:
    return "unsure", None, f"Cannot tell: it may be right {excuse}. If not: {why}"


def _misere(board: Any) -> Any:
    return replace(board, rules=Rules(3, misere=True), winner=OTHER.get(board.winner or ""))


def _label(node: Any) -> str:
    if isinstance(node, Position):
        return node.text
    return f"leaf {node}" if getattr(node, "name", None) == "" else str(node)
