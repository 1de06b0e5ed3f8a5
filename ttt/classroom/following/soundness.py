"""The main check: each call against its own calls.

A call is sound if it returns the best of what its calls returned, for its side and within its
window, and skips only what that window allows. Both come to one test. Its calls confine its value
to a `Span`, which is open at the top if it skipped a move; seen through the window, that span has
to be the one number that it returned. All values here are for the side to move.
"""

from collections import defaultdict
from collections.abc import Hashable
from functools import reduce
from math import inf
from typing import Any

from ttt.checks import is_number
from ttt.classroom.following.calls import Call
from ttt.classroom.following.readings import Reading, Span
from ttt.classroom.following.truth import Truth
from ttt.classroom.following.wording import Finding, Wording
from ttt.node import Move, canonical, key_of, moves_of, side_of, sign_for

Options = dict[Move, Span]  # What each move is known to be worth to its maker.
UNKNOWN = Span()


def horizon_of(root: Call) -> set[Call]:
    """The calls that stop at a depth, whose results are taken as given."""
    deepest = max(call.depth for call in root.walk())
    last_round = {child.move: child for child in root.children}
    found, searched = set(), set()
    for child in root.children:
        goes_deeper_later = last_round[child.move] is not child
        for call in child.walk():
            if call.children:
                searched.add(key_of(call.node))
            elif call.stops_short and call.is_spent:
                found.add(call)
            elif call.stops_short and key_of(call.node) in searched:
                call.is_hit = True
            elif call.stops_short and (call.depth == deepest or goes_deeper_later):
                found.add(call)
    return found


class Soundness:
    """Its checks raise the first `Finding` that is sure, and keep the first that is a doubt."""

    def __init__(
        self, root: Call, horizon: set[Call], way: Reading, truth: Truth, words: Wording
    ) -> None:
        self.root, self.horizon, self.way, self.truth, self.words = root, horizon, way, truth, words
        self.doubt: Finding | None = None
        self.options: Options = {}  # The root's.
        self._known: dict[Hashable, set[Span]] = defaultdict(set)  # From earlier calls.
        self._of_twins: dict[Hashable, set[Span]] = defaultdict(set)  # The same, by symmetry.
        self._least_win = {1: inf, -1: inf}  # The lowest score of a win by the root's side, or not.
        # A first call with no window of its own has the one that it begins with.
        first = root.children[0]
        given = (
            way.window(root) if root.window else way.window(first).times(_turn(root, first.node))
        )
        self.window = given if given.low < given.high else Span()

    def check_calls(self) -> None:
        self.options = self._options(self.root, self.window)

    def check_value(self, call: Call) -> None:
        """Of the root, or of a call that searched in its place."""
        self._conclude(call, self.options, self.window, self.window)

    def check_move(self, move: Move) -> None:
        """The root's move has to be one that its calls rank best."""
        root, node, window = self.root, self.root.node, self.window
        if node.turn == "CHANCE" or self._wins_at_once(node, move):
            return
        options = self._with_skipped(root, self.options)
        chosen = options.pop(move)
        rival = max(options, key=lambda each: options[each].high, default=None)
        if rival is None or window.clamp(options[rival].high) <= window.clamp(chosen.low) + 1e-9:
            return
        better = max(options, key=lambda each: options[each].low)
        if window.clamp(options[better].low) > window.clamp(chosen.high) and move in self.options:
            if better in self.options:
                raise self.words.outranked(move, better, self.way)
            rival = better
        if self._is_a_win(node, chosen.low):  # Any win will do.
            return
        unclear = move if chosen.low < chosen.high or move not in self.options else rival
        is_right = None if self.horizon else self.truth.keeps_value(node, move)
        self._unsupported(self.words.unsupported_move(move, unclear), is_right)

    def _options(self, call: Call, needed: Span) -> Options:
        """`needed` is the textbook's window here: no value outside it can matter at the root."""
        options: Options = {}
        last: dict[Move, Call] = {}
        for child in call.children:
            turn = _turn(call, child.node)
            is_chance = call.node.turn == "CHANCE"
            span = self._check(child, Span() if is_chance else needed.times(turn)).times(turn)
            if child.move in last and last[child.move].depths == child.depths:  # Searched again.
                span = _meet(options[child.move], span)
            options[child.move], last[child.move] = span, child
            if child.depths == call.children[-1].depths:  # It is of no earlier, shallower round.
                needed = Span(max(needed.low, span.low), needed.high)
        return options

    def _check(self, call: Call, needed: Span) -> Span:
        way, node = self.way, call.node
        window = needed if call.unknowns and not call.window else way.window(call)
        value = way.value(call)
        span = Span(value, value)
        if node.is_over:
            # Fail-hard code may cut a finished game's score off at an edge of its window.
            if not way.fits(call, node.utility, window if value in window else Span()):
                raise self.words.wrong_end(call, way)
            if node.utility and value not in window:
                self._note_win(node, value)
        elif call not in self.horizon:
            span = self._conclude(call, self._options(call, needed), window, needed)
        if span not in self._known[key_of(node)]:
            self._known[key_of(node)].add(span)
            self._of_twins[key_of(canonical(node))].add(span)
        return span

    def _conclude(self, call: Call, options: Options, window: Span, needed: Span) -> Span:
        """What is known of a call's value, if its result is sound."""
        way, node, value = self.way, call.node, self.way.value(call)
        if node.turn == "CHANCE" and options:
            return self._average(call, options)
        span = self._best_of(call, options)
        if options and window.low < window.high and _settles(span, value, window):
            return span

        # Its calls alone do not show it. Earlier calls may, or the rules.
        spans = self._with_skipped(call, options)
        span = self._best_of(call, spans)
        last = {child.move: way.value(child, call) for child in call.children}
        best = max(last.values(), default=-inf)
        shift = value - max(best, span.low)
        if way.drifts and abs(shift) < (self._a_win() if call.untried else inf):
            best, span = value, Span(span.low + shift, span.high + shift)
        earlier = [_meet(span, each) if options else each for each in self._earlier(node)]
        for known in (*earlier, span):
            if _settles(known, value, window):
                return known
        if not call.window and value == best and _settles(span, value, needed):
            return span

        can_win = any(self._wins_at_once(node, move) for move in call.untried)
        if can_win and value >= best and way.fits(call, 1, window):
            if value > best and value not in window:
                self._note_win(node, value)
        elif not options:
            self._check_stop(call, window)
        elif not window.equates(value, best):
            self._not_the_best(call)
        else:
            unclear = max(spans, key=lambda move: spans[move].high)
            if window.equates(span.high, value):
                unclear = max(last, key=last.__getitem__)
            true = None if self.horizon else self.truth.value(node)
            is_right = None if true is None else way.fits(call, true, window)
            self._unsupported(self.words.unsupported_value(call, unclear, way), is_right)
        return Span(-inf if value <= window.low else value, inf if value >= window.high else value)

    def _best_of(self, call: Call, options: Options) -> Span:
        low = max((span.low for span in options.values()), default=-inf)
        high = max((span.high for span in options.values()), default=-inf)
        if options and self._is_a_win(call.node, low):  # It need not look for a better win.
            return Span(low, low)
        return Span(low, high if len(options) == len(moves_of(call.node)) else inf)

    def _with_skipped(self, call: Call, options: Options) -> Options:
        """Add what it could know of the other moves with no call."""
        found = dict(options)
        for move in call.untried:
            child = call.node.after(move)
            if earlier := self._earlier(child):
                found[move] = earlier[0].times(_turn(call, child))
            elif child.is_over:
                found[move] = Span(0, 0) if self.way.draws and not child.utility else UNKNOWN
            elif any(self._wins_at_once(child, each) for each in child.moves):
                found[move] = Span(-inf, -inf) if _turn(call, child) < 0 else UNKNOWN
            else:
                found[move] = UNKNOWN
        return found

    def _earlier(self, node: Any) -> list[Span]:
        """What the earlier calls on this node, or on a twin, showed together; then each alone."""
        spans = self._known[key_of(node)] or self._of_twins[key_of(canonical(node))]
        return [reduce(_meet, spans), *spans] if spans else []

    def _note_win(self, node: Any, value: float) -> None:
        """A value of this node stands for a game that one side has won."""
        if self.way.draws:
            winner = _turn(self.root, node) * (1 if value > 0 else -1)
            self._least_win[winner] = min(self._least_win[winner], abs(value))

    def _a_win(self) -> float:
        return min(self._least_win.values())

    def _is_a_win(self, node: Any, value: float) -> bool:
        return value >= self._least_win[_turn(self.root, node)]

    def _wins_at_once(self, node: Any, move: Move) -> bool:
        """Never where games are won by a margin, since one win is then not as good as another."""
        child = node.after(move)
        is_won = child.is_over and sign_for(side_of(node), child) * child.utility > 0
        return bool(is_won and self.way.draws)

    def _average(self, call: Call, options: Options) -> Span:
        value = self.way.value(call)
        if call.untried or any(low < high for low, high in options.values()):
            self._doubt(self.words.doubt(call, "and pruning under a chance node cannot be checked"))
        else:
            average = call.node.average([options[move].low for move in call.node.moves])
            if not Span().equates(value, average):
                raise self.words.not_the_average(call, self.way)
        return Span(value, value)

    def _check_stop(self, call: Call, window: Span) -> None:
        """It made no call, before the end and before the horizon."""
        value, earlier = self.way.value(call), self._earlier(call.node)
        is_a_bound = any(low < high and value in (low, high) for low, high in earlier)
        claims_the_game = abs(value) >= self._a_win()
        true = self.truth.value(call.node) if claims_the_game or not self.horizon else None
        if true is not None and self.way.fits(call, true, window):
            return
        if earlier and self.doubt:  # It may only repeat the result that is in doubt.
            return
        if is_a_bound and (true is not None or call.window):
            raise self.words.bound_from_cache(call)
        if true is not None:
            raise self.words.wrong_stop(call, true, self.way)
        self._doubt(self.words.unexplained_stop(call))

    def _not_the_best(self, call: Call) -> None:
        finding = self.words.not_the_best(call, self.way)
        score = abs(self.way.score(call))
        may_be_a_bound = any(is_number(each) and abs(each) == score for each in call.unknowns)
        if score and may_be_a_bound and not call.window:
            self._doubt(
                self.words.doubt(call, "which may be a bound. Name the bounds alpha and beta")
            )
        elif call.untried and self.words.filled_dict:
            self._doubt(self.words.unexplained_stop(call))
        else:
            raise finding

    def _unsupported(self, finding: Finding, is_right: bool | None) -> None:
        """Its calls do not bear it out. It may know more than we saw, if it proves right."""
        call = finding.call
        may_have_bounds = call and call.unknowns and not call.window  # Under other names.
        is_wrong = is_right is False or (is_right is None and not self.words.filled_dict)
        if is_wrong and not may_have_bounds:
            raise finding
        self._doubt(self.words.as_doubt(finding, is_right))

    def _doubt(self, finding: Finding) -> None:
        self.doubt = self.doubt or finding


def _settles(span: Span, value: float, window: Span) -> bool:
    return window.equates(span.low, value) and window.equates(span.high, value)


def _meet(earlier: Span, later: Span) -> Span:
    both = Span(max(earlier.low, later.low), min(earlier.high, later.high))
    return both if both.low <= both.high else later


def _turn(call: Call, child: Any) -> int:
    return sign_for(side_of(call.node), child)
