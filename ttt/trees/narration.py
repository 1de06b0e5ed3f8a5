"""A trace as textbooks tell it: in MAX's view, with pseudo-code and a sentence for each step.

A step shows the state just after its line has run, in the call that ran it: the child's on the
way down, and the parent's when a value backs up.
"""

from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import inf

from ttt.drawing.numbers import number
from ttt.node import Move, face_of, max_side, move_name, sign_for, win_value
from ttt.search import Tree
from ttt.search.trace import Stats, Trace, Visit
from ttt.trees.advice import moves_by_distance
from ttt.trees.scene import MAX_NODES, chance_text

Span = tuple[float, float]  # The least and the most.


class Narrator:
    view = "Values in MAX's view"
    wrong: Visit | None = None

    def __init__(self, trace: Trace, maximiser: Hashable = None) -> None:
        """By default MAX is the side that moves at the root."""
        self.trace = trace
        self.maximiser = max_side(trace.root.node) if maximiser is None else maximiser
        self._win: float = win_value(trace.root.node)
        self.cut_sign = "≥" if trace.cut_on_tie else ">"
        self._spans: dict[Visit, Span] = {}
        early = (visit for visit in trace.steps[: 2 * MAX_NODES] if visit.moves)
        self.is_reordered = any(
            list(each.moves) != face_of(each.node).in_reading_order() for each in early
        )

    def sign(self, visit: Visit) -> int:
        """1 or -1: what turns a visit's value into MAX's view."""
        return sign_for(self.maximiser, visit.node)

    def side(self, visit: Visit) -> str:
        if visit.node.turn == "CHANCE":
            return "CHANCE"
        return "MAX" if self.sign(visit) > 0 else "MIN"

    def frame(self, step: int) -> Visit:
        """The call that is running."""
        visit = self.trace.steps[step]
        return visit.parent if step == visit.left and visit.parent else visit

    def result(self, visit: Visit) -> float:
        """What the call returns."""
        return self.sign(visit) * visit.value

    def best(self, visit: Visit, step: int) -> float | None:
        """The code's `best`, once there is a value to go by."""
        values = [self.result(child) for child in _answered(visit, step)]
        if visit.entered <= step and len(values) == len(visit.children):
            return self.result(visit)
        if not values:
            return None
        if self.side(visit) == "CHANCE":
            terms = zip(map(_chance, visit.children), values, strict=False)
            return float(sum(p * value for p, value in terms if p))
        return max(values) if self.side(visit) == "MAX" else min(values)

    def window(self, visit: Visit, step: int) -> Span:
        """The code's α and β."""
        values = [self.result(child) for child in _answered(visit, step)]
        if self.side(visit) == "CHANCE":
            return (-inf, inf) if values else (visit.alpha, visit.beta)
        if self.side(visit) == "MAX":
            return max([visit.alpha, *values]), visit.beta
        return -visit.beta, min([-visit.alpha, *values])

    def crosses(self, visit: Visit, step: int) -> bool:
        """Does the code's test for a cut hold?"""
        alpha, beta = self.window(visit, step)
        return alpha >= beta if self.trace.cut_on_tie else alpha > beta

    def has_window(self, visit: Visit) -> bool:
        return self.trace.prune and bool(visit.children) and self.side(visit) != "CHANCE"

    def value(self, visit: Visit, step: int) -> str:
        """`best`, and what it proves: "3", "≥ 3", "≤ 3", or "3…" if nothing yet. ≈ is a guess."""
        best = self.best(visit, step)
        if best is None:
            return ""
        least, most = self._span(visit, step)
        is_guess = self.is_guess(visit, step)
        if least == most:
            return f"≈ {number(best)}" if is_guess else number(best)
        if sign := self.bound_sign(visit, step):
            return f"{sign} {number(best)}"
        return f"≈ {number(best)}…" if is_guess else f"{number(best)}…"

    def remark(self, visit: Visit, step: int) -> str:
        """A bound that rests on a guess says so in a word, since "≤ ≈ 3" cannot be read."""
        if not self.trace.limit or self.best(visit, step) is None:
            return ""
        return "(guess)" if self.bound_sign(visit, step) and self.is_guess(visit, step) else ""

    def _said(self, visit: Visit, step: int) -> str:
        return f"{self.value(visit, step)} {self.remark(visit, step)}".strip()

    def bound_sign(self, visit: Visit, step: int) -> str:
        """ "≥" or "≤" if `best` is known to be a bound and no more; otherwise empty."""
        best, (least, most) = self.best(visit, step), self._span(visit, step)
        if least == most:
            return ""
        if best == least:
            return "≥"
        return "≤" if best == most else ""

    def is_guess(self, visit: Visit, step: int) -> bool:
        is_decided = abs(self.best(visit, step) or 0) == self._win
        return not is_decided and self._rests_on_a_guess(visit, step)

    def pseudo_code(self) -> dict[str, str]:
        """The lines that apply to this search, by name."""
        trace, root = self.trace, self.trace.root.node
        has_chance = isinstance(root, Tree) and any(node.chances for node in root.walk())
        window = ", α, β" if trace.prune else ""
        lines = {
            "call": f"function VALUE(node{window})",
            "cache": trace.cache and "  if the cache settles node: return that",
            "leaf": "  if the game is over: return its utility",
            "estimate": bool(trace.limit) and "  if at the depth limit: return a guess",
            "start": "  best ← MAX: −∞, MIN: ∞" + (", CHANCE: 0" if has_chance else ""),
            "widen": has_chance and trace.prune and "  CHANCE: α ← −∞; β ← ∞",
            "loop": "  for each child of node:",
            "recurse": f"    v ← VALUE(child{window})",
            "MAX": "    MAX: best ← max(best, v)" + ("; α ← max(α, v)" if trace.prune else ""),
            "MIN": "    MIN: best ← min(best, v)" + ("; β ← min(β, v)" if trace.prune else ""),
            "CHANCE": has_chance and "    CHANCE: best ← best + p(child) × v",
            "cut": trace.prune and f"    if α {self.cut_sign} β: skip the other children",
            "return": "  store best in the cache; return best" if trace.cache else "  return best",
        }
        return {name: line for name, line in lines.items() if isinstance(line, str)}

    def tell(self, step: int) -> tuple[str, str]:
        """The name of the line that has just run, and a sentence on what happened and why."""
        visit = self.trace.steps[step]
        if step == visit.entered:
            return self._arrive(visit, step)
        if visit.parent:
            return self._back_up(visit, visit.parent, step)
        line = "return" if visit.children else self._arrive(visit, step)[0]
        value = self.value(visit, step)
        found = f"The search is done: {_name(visit) or 'the root'} is worth {value} to MAX"
        if self.is_guess(visit, step):
            found += " (an estimate)"
        if visit.best_move is None:
            return line, f"{found}."
        return line, found + self._advice(visit)

    def advised(self, visit: Visit) -> Move:
        """The search's own best move; but where all moves lose, one that holds out longest."""
        if visit.parent or visit.value > 0 or visit.best_move in self._by_distance:
            return visit.best_move
        return next(iter(self._by_distance), visit.best_move)

    def stats(self, step: int) -> Stats:
        """The counters, including whatever the sentence for this step announces."""
        visit = self.trace.steps[step]
        stats = self.trace.stats_at(step if visit.children else visit.left)
        return replace(stats, cutoffs=stats.cutoffs + 1) if _cuts(visit, step) else stats

    def path(self, step: int) -> str:
        """The last few moves that led to the running call."""
        visit, names = self.frame(step), list[str]()
        while visit.parent and len(names) < 9:
            names.insert(0, move_name(visit.parent.node, line_to(visit)[-1]))
            visit = visit.parent
        return " → ".join(["…" if visit.parent else "root", *names])

    def way_in(self, visit: Visit) -> str:
        """The move that led here, and the node's name if it has one."""
        assert visit.parent is not None
        move = move_name(visit.parent.node, line_to(visit)[-1])
        return f"{move} ({_name(visit)})" if _name(visit) else move

    @cached_property
    def _is_won_or_lost(self) -> bool:
        root = self.trace.root
        is_a_game = not isinstance(root.node, Tree)  # Whose numbers are only numbers.
        return is_a_game and root.value != 0 and not self.is_guess(root, root.left)

    @cached_property
    def _by_distance(self) -> list[Move]:
        return moves_by_distance(self.trace.root.node) if self._is_won_or_lost else []

    def _advice(self, root: Visit) -> str:
        """The end of the last sentence."""
        side, best = self.side(root), self._by_distance
        move = move_name(root.node, self.advised(root))
        if self._is_won_or_lost and root.value < 0:
            lost = f". Every move loses for {side}. The search cannot tell how soon"
            return f"{lost}, but {move} holds out longest." if best else f"{lost}."
        who = ", who" if side == "MAX" else ", and MIN"
        if best and root.best_move not in best:
            sooner = f"{move_name(root.node, best[0])} is quicker"
            return f"{who} wins with {move}. The search cannot tell how soon, but {sooner}."
        return f"{who} should play {move}."

    def _arrive(self, visit: Visit, step: int) -> tuple[str, str]:
        value, side = self._said(visit, step), self.side(visit)
        if visit.parent is None:
            here = f"At the root, {_name(visit)}" if _name(visit) else "At the root"
        elif self.side(visit.parent) == "CHANCE":
            here = f"Chance may take {self.way_in(visit)}, with p = {chance_text(_chance(visit))}"
        else:
            here = f"{self.side(visit.parent)} tries {self.way_in(visit)}"
        if visit.source == "leaf":
            if winner := face_of(visit.node).winner:
                result = "it is a draw" if winner == "nobody" else f"{winner} has won"
                return "leaf", f"{here}: {result}, which is worth {value} to MAX."
            if isinstance(visit.node, Tree):
                return "leaf", f"{here}: a leaf worth {value} to MAX."
            return "leaf", f"{here}: the game is over, and is worth {value} to MAX."
        if visit.source == "estimate":
            return "estimate", f"{here}: this is the depth limit, so the guess {value} stands in."
        if visit.source != "search":
            what = "a rotation or reflection of it" if visit.source == "twin" else "this position"
            return "cache", f"{here}: {what} was searched before, so the cache answers {value}."
        line = "recurse" if visit.parent else "call"
        if side == "CHANCE":
            found = f"{here}: chance decides now, so its value is the average over the outcomes."
            wide = " That needs exact values, so each is searched with α = −∞ and β = ∞."
            return line, found + (wide if self.trace.prune else "")
        goal = "highest" if side == "MAX" else "lowest"
        count = "1 move" if len(visit.moves) == 1 else f"{len(visit.moves)} moves"
        is_again = visit.parent and self.side(visit.parent) == side
        has = "moves again, has" if is_again else "now has"
        return line, f"{here}: {side} {has} {count}, and wants the {goal} value."

    def _back_up(self, visit: Visit, parent: Visit, step: int) -> tuple[str, str]:
        side, before, best = self.side(parent), self.best(parent, step - 1), self.best(parent, step)
        assert best is not None
        arrival = f"{self._said(visit, step)} backs up from {self.way_in(visit)}"
        arrival += f" to {_name(parent)}" if _name(parent) else ""
        if side == "CHANCE":
            total = "the average is" if visit is parent.children[-1] else "the sum so far is"
            term = f"{chance_text(_chance(visit))} × {number(self.result(visit))}"
            return side, f"{arrival}: it adds {term}, and {total} {number(best)}."
        alpha, beta = self.window(parent, step)
        crossing = f"α = {number(alpha)} {self.cut_sign} β = {number(beta)}"
        if _cuts(visit, step):
            count = len(parent.pruned)
            skipped = "the last move is" if count == 1 else f"the other {count} moves are"
            other = "MIN" if side == "MAX" else "MAX"
            how = "at least as well" if alpha == beta else "better"
            why = f"{other} can do {how} elsewhere and will not come here"
            if alpha == beta and abs(best) == inf:
                why = f"{side} can do no better"
            return "cut", f"{arrival}, so {crossing}: {why}, so {skipped} pruned."
        if best == before:
            found = f"{arrival}: no better for {side}, so its best stays {number(best)}."
        else:
            why = "the first value here" if before is None else f"better than {number(before)}"
            found = f"{arrival}: {why}, so {side}'s best is now {number(best)}."
        if not self.trace.prune:
            return side, found
        if self.crosses(parent, step):
            return side, f"{found} Now {crossing}, but no move is left to skip."
        if (alpha, beta) != self.window(parent, step - 1):
            return side, f"{found} That makes {'α' if side == 'MAX' else 'β'} = {number(best)}."
        return side, found

    def _span(self, visit: Visit, step: int) -> Span:
        """What the nodes seen so far prove of a value. That may be more than its window does."""
        answered, side = _answered(visit, step), self.side(visit)
        is_done = len(answered) == len(visit.children)
        if is_done and visit.bound == "exact":
            return self.result(visit), self.result(visit)
        if not visit.children:  # The cache held a bound.
            is_least = (visit.bound == "lower") == (self.sign(visit) > 0)
            return (self.result(visit), self._win) if is_least else (-self._win, self.result(visit))
        if side == "CHANCE":
            return -inf, inf
        for child in answered:
            if child not in self._spans:
                self._spans[child] = self._span(child, child.left)
        spans = [self._spans[child] for child in answered]
        if len(answered) < len(visit.moves):
            spans.append((-self._win, self._win))
        pick = max if side == "MAX" else min
        return pick(least for least, _ in spans), pick(most for _, most in spans)

    def _rests_on_a_guess(self, visit: Visit, step: int) -> bool:
        if not self.trace.limit or visit.node.is_over:
            return False
        below = (self._rests_on_a_guess(child, step) for child in _answered(visit, step))
        return not visit.children or any(below)


def line_to(visit: Visit) -> tuple[Move, ...]:
    """The moves from the root."""
    moves = []
    while visit.parent:
        moves.append(visit.parent.moves[visit.parent.children.index(visit)])
        visit = visit.parent
    return tuple(reversed(moves))


def _answered(visit: Visit, step: int) -> list[Visit]:
    return [child for child in visit.children if child.left <= step]


def _cuts(visit: Visit, step: int) -> bool:
    parent = visit.parent
    return bool(step == visit.left and parent and parent.pruned and parent.children[-1] is visit)


def _name(visit: Visit) -> str:
    return visit.node.name if isinstance(visit.node, Tree) else ""


def _chance(visit: Visit) -> Fraction:
    """Of an outcome of a chance node."""
    assert visit.parent is not None and isinstance(visit.parent.node, Tree)
    return visit.parent.node.chances[visit.parent.children.index(visit)]
