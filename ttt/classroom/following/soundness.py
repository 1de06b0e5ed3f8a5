"""The main check: each call against its own calls.

A call is sound if it returns the best of what its calls returned, for its side and within its
window, and skips only what that window allows. Both come to one test. Its calls confine its value
to a `Span`, which is open at the top if it skipped a move; seen through the window, that span has
to be the one number that it returned. All values here are for the side to move.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import reduce
from math import inf
from typing import Any

from ttt.checks import is_number
from ttt.classroom.following.calls import Call
from ttt.classroom.following.readings import ROUNDING, Reading, Span
from ttt.classroom.following.truth import Truth
from ttt.classroom.following.wording import Finding, Wording
from ttt.node import Move, canonical, key_of, side_of, sign_for

Options = dict[Move, Span]  # What each move is known to be worth to its maker.


class Soundness:
    """Of a search whose results are read in one `way`."""

    def __init__(
        self, root: Call, way: Reading, has_horizon: bool, truth: Truth, words: Wording
    ) -> None:
        self.root, self.way, self.truth, self.words = root, way, truth, words
        self.has_horizon = has_horizon
        self.needless = 0  # Visits that the textbook's alpha-beta would not have made.
        self._options: dict[Call, Options] = defaultdict(dict)  # Of the calls in progress.
        self._known: dict[Hashable, set[Span]] = defaultdict(set)  # From earlier calls.
        self._of_twins: dict[Hashable, set[Span]] = defaultdict(set)  # The same, by symmetry.
        self._least_win = {1: inf, -1: inf}  # The lowest score of a win by the root's side, or not.
        # A first call with no window of its own has the one that it begins with.
        first = root if root.window else root.children[0]
        given = way.window(first).times(_turn(root, first.node))
        self._window = given if given.low < given.high else Span()

    def findings(self) -> Iterator[Finding]:
        """In the calls below the root. A wrong result is then taken as given, so it counts once."""
        return self._check_children(self.root, self._window)

    def check_value(self, call: Call) -> None:
        """Of the root, or of a call that searched in its place."""
        self._conclude(call, self._options[self.root], self._window, self._window)

    def check_move(self, move: Move) -> None:
        """The root's move has to be one that its calls rank best."""
        node, called, clamp = self.root.node, self._options[self.root], self._window.clamp
        if self._wins_at_once(node, move):
            return
        others = self._with_skipped(self.root, called)
        chosen = others.pop(move)
        at_least = clamp(chosen.low) + ROUNDING
        rivals = [each for each in others if clamp(others[each].high) > at_least]
        better = max(rivals, key=lambda each: others[each].low, default=None)
        if better in called and move in called and clamp(others[better].low) > clamp(chosen.high):
            raise self.words.outranked(move, better, self.way)
        if rivals and not self._is_a_win(node, chosen.low):  # Any win will do.
            unclear = better if move in called and chosen.low == chosen.high else move
            is_right = None if self.has_horizon else self.truth.keeps_value(node, move)
            raise self._unless_it_knew_more(self.words.unsupported_move(move, unclear), is_right)

    def _check_children(self, call: Call, needed: Span) -> Iterator[Finding]:
        """`needed` is the textbook's window here: no value outside it can matter at the root."""
        options, depths = self._options[call], dict[Move, tuple[float, ...]]()
        for child in call.children:
            turn = _turn(call, child.node)
            below = Span() if call.node.turn == "CHANCE" else needed.times(turn)
            window = below if self._may_have_other_bounds(child) else self.way.window(child)
            self.needless += below.low >= below.high
            yield from self._check_children(child, below)
            try:
                span = self._conclude(child, self._options.pop(child), window, below)
            except Finding as finding:
                yield finding
                span = _claimed(self.way.value(child), window)
            self._remember(child.node, span)

            span = span.times(turn)
            is_repeated = depths.get(child.move) == child.depths  # With a wider window, perhaps.
            options[child.move] = _meet(options[child.move], span) if is_repeated else span
            depths[child.move] = child.depths
            if child.depths == call.children[-1].depths:  # It is of no earlier, shallower round.
                needed = Span(max(needed.low, options[child.move].low), needed.high)

    def _may_have_other_bounds(self, call: Call) -> bool:
        """Arguments that we do not know may be bounds. It would return one of them, or its best."""
        if call.window or not call.unknowns:
            return False
        way, size = self.way, abs(self.way.score(call))
        is_a_bound = any(not is_number(each) or abs(each) == size for each in call.unknowns)
        return is_a_bound or way.drifts or not call.children or way.value(call) == way.best(call)

    def _conclude(self, call: Call, options: Options, window: Span, needed: Span) -> Span:
        """What is known of a call's value, if its result is sound."""
        node, value = call.node, self.way.value(call)
        if node.is_over or call.is_at_horizon or (node.turn == "CHANCE" and options):
            self._check_exact(call, options, window)
            return Span(value, value)
        for known in self._knowledge(call, options):
            if _settles(known, value, window):
                return known
        # Its bounds may be no arguments at all. They excuse a skipped move, and nothing else.
        takes_the_best = options and value == self.way.best(call)
        if takes_the_best and not call.window and _settles(known, value, needed):
            return known
        if not self._claims_a_win_in_one(call, window):
            if options:
                raise self._unsound(call, options, window)
            self._check_stop(call, window)
        return _claimed(value, window)

    def _check_exact(self, call: Call, options: Options, window: Span) -> None:
        """A finished game's score, or chance's average. A guess is taken as given."""
        node, value = call.node, self.way.value(call)
        if node.is_over:
            # Fail-hard code may cut the score off at an edge of its window.
            if not self.way.fits(call, node.utility, window if value in window else Span()):
                raise self.words.wrong_end(call, self.way)
            if node.utility and value not in window:
                self._note_win(node, value)
        elif options:
            if call.untried or any(low < high for low, high in options.values()):
                raise self.words.doubt(call, "and pruning under a chance node cannot be checked")
            if not Span().equates(value, node.average([options[m].low for m in node.moves])):
                raise self.words.not_the_average(call, self.way)

    def _check_stop(self, call: Call, window: Span) -> None:
        """It made no call, before the end and before the horizon."""
        value, earlier = self.way.value(call), self._earlier(call.node)
        is_a_bound = any(low < high and value in (low, high) for low, high in earlier)
        claims_the_game = abs(value) >= min(self._least_win.values())
        true = self.truth.value(call.node) if claims_the_game or not self.has_horizon else None
        if true is not None and self.way.fits(call, true, window):
            return
        if is_a_bound and (true is not None or call.window):
            raise self._unless_it_knew_more(self.words.bound_from_cache(call), is_right=False)
        if true is not None:
            raise self.words.wrong_stop(call, true, self.way)
        raise self.words.unexplained_stop(call)

    def _unsound(self, call: Call, options: Options, window: Span) -> Finding:
        """Either it did not take the best of its calls, or those leave a move's value open."""
        way, words = self.way, self.words
        if way.drifts or window.equates(way.value(call), way.best(call)):
            spans = self._with_skipped(call, options)
            unclear = max(spans, key=lambda move: (spans[move].high, -spans[move].low))
            true = None if self.has_horizon else self.truth.value(call.node)
            is_right = None if true is None else way.fits(call, true, window)
            return self._unless_it_knew_more(words.unsupported_value(call, unclear, way), is_right)
        sizes = [abs(each) for each in call.unknowns if is_number(each) and each]
        if abs(way.score(call)) in sizes and not call.window:
            return words.doubt(call, "which may be a bound. Name the bounds alpha and beta")
        if call.untried and words.filled_dict:
            return words.unexplained_stop(call)
        return words.not_the_best(call, way)

    def _unless_it_knew_more(self, finding: Finding, is_right: bool | None) -> Finding:
        """Its calls do not bear it out. But it may have bounds or a dict that we did not see."""
        may_have_bounds = finding.call and finding.call.unknowns and not finding.call.window
        is_wrong = is_right is False or (is_right is None and not self.words.filled_dict)
        if is_wrong and not may_have_bounds:
            return finding
        return self.words.as_doubt(finding, is_right)

    # What a call can know.

    def _knowledge(self, call: Call, options: Options) -> Iterator[Span]:
        """What its own calls show of its value; then with what earlier calls and the rules add."""
        if options:
            yield self._best_of(call, options)
        span = self._best_of(call, self._with_skipped(call, options))
        if self.way.drifts:
            best = max(self.way.best(call), span.low) if options else span.low
            shift = self.way.value(call) - best
            if abs(shift) < (min(self._least_win.values()) if call.untried else inf):
                span = Span(span.low + shift, span.high + shift)
        for earlier in self._earlier(call.node):
            yield _meet(span, earlier) if options else earlier
        yield span

    def _claims_a_win_in_one(self, call: Call, window: Span) -> bool:
        """It may score a move that wins at once with no call."""
        value, best = self.way.value(call), self.way.best(call) if call.children else -inf
        can_win = any(self._wins_at_once(call.node, move) for move in call.untried)
        if not can_win or value <= best or not self.way.fits(call, 1, window):
            return False
        if value not in window:
            self._note_win(call.node, value)
        return True

    def _best_of(self, call: Call, options: Options) -> Span:
        low = max((span.low for span in options.values()), default=-inf)
        high = max((span.high for span in options.values()), default=-inf)
        if options and self._is_a_win(call.node, low):  # It need not look for a better win.
            return Span(low, low)
        return Span(low, high if len(options) == len(tuple(call.node.moves)) else inf)

    def _with_skipped(self, call: Call, options: Options) -> Options:
        """Add what it could know of the other moves with no call."""
        found = dict.fromkeys(call.untried, Span())
        for move in found:
            child = call.node.after(move)
            if earlier := self._earlier(child):
                found[move] = earlier[0].times(_turn(call, child))
            elif child.is_over:
                found[move] = Span(0, 0) if self.way.draws and not child.utility else Span()
            elif _turn(call, child) < 0 and any(self._wins_at_once(child, m) for m in child.moves):
                found[move] = Span(-inf, -inf)
        return options | found

    def _remember(self, node: Any, span: Span) -> None:
        if span not in self._known[key_of(node)]:
            self._known[key_of(node)].add(span)
            self._of_twins[key_of(canonical(node))].add(span)

    def _earlier(self, node: Any) -> list[Span]:
        """What the earlier calls on this node, or on a twin, showed together; then each alone."""
        spans = self._known[key_of(node)] or self._of_twins[key_of(canonical(node))]
        return [reduce(_meet, spans), *spans] if spans else []

    def _note_win(self, node: Any, value: float) -> None:
        """A value of this node stands for a game that one side has won."""
        if self.way.draws:
            winner = _turn(self.root, node) * (1 if value > 0 else -1)
            self._least_win[winner] = min(self._least_win[winner], abs(value))

    def _is_a_win(self, node: Any, value: float) -> bool:
        return value >= self._least_win[_turn(self.root, node)]

    def _wins_at_once(self, node: Any, move: Move) -> bool:
        """Never where games are won by a margin, since one win is then not as good as another."""
        child = node.after(move)
        is_won = child.is_over and sign_for(side_of(node), child) * child.utility > 0
        return bool(is_won and self.way.draws)


def _claimed(value: float, window: Span) -> Span:
    """Outside its window, a result is only a bound."""
    return Span(-inf if value <= window.low else value, inf if value >= window.high else value)


def _settles(span: Span, value: float, window: Span) -> bool:
    return window.equates(span.low, value) and window.equates(span.high, value)


def _meet(earlier: Span, later: Span) -> Span:
    both = Span(max(earlier.low, later.low), min(earlier.high, later.high))
    return both if both.low <= both.high else later


def _turn(call: Call, child: Any) -> int:
    return sign_for(side_of(call.node), child)
