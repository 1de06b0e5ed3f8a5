"""Every step, against the printed pseudo-code, which is turned into Python and run here."""

import re
from math import inf
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import oracle
from tests.cases import random_position
from tests.search.games import Coins, Nim
from ttt import Position, Rules
from ttt.drawing.numbers import number
from ttt.search import Tree, run
from ttt.trees.narration import Narrator
from ttt.trees.replay import Replay

TEXTBOOK = Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
PHRASES = {
    r"function VALUE\(node(.*)\)": r"def VALUE(path, node\1):",
    r"VALUE\(child": "VALUE((*path, move), node.after(move)",
    "the cache settles node": "(that := book.look_up(locals())) is not None",
    "the game is over": "node.is_over",
    "its utility": "book.sign(node) * node.utility",
    "at the depth limit": "len(path) == book.depth",
    "a guess": "book.sign(node) * node.guess()",
    "← (MAX: .*)": r"← {\1}[book.side(node)]",
    "for each child of node": "for move in book.moves(node)",
    r"^( +)(MAX|MIN|CHANCE):": r"\1if book.side(node) == \2:",
    r"p\(child\)": "node.chances[move]",
    "skip the other children": "book.ran('cut', locals()); break",
    "store best in the cache": "book.store(locals())",
    **{"←": "=", "−": "-", "∞": "inf", "≥": ">=", "×": "*"},
}


class Moment(NamedTuple):
    line: str
    stack: list  # Each open call's variables, from the root down.
    skipped: int = 0


class Book:
    """Runs the code, and keeps a moment for each call and for each value that comes back."""

    def __init__(self, code, root, options):
        self.root, self.options, self.depth = root, options, options.get("depth")
        self.moments, self.stack, self.cache, self.order = [], [], {}, []
        source = []
        for name, line in code.items():
            for phrase, python in PHRASES.items():
                line = re.sub(phrase, python, line)
            source.append(re.sub("return (.*)", rf"return book.leave('{name}', \1)", line))
            if name == "call":
                source.append("  book.enter(locals())")
            elif name in ("MAX", "MIN", "CHANCE"):
                source[-1] += f"; book.ran('{name}', locals())"
        scope = {"book": self, "inf": inf} | {side: side for side in ("MAX", "MIN", "CHANCE")}
        exec("\n".join(source), scope)
        self.value = scope["VALUE"]((), root, *([-inf, inf] if options["prune"] else []))

    def side(self, node):
        if isinstance(node, Tree):
            return node.turn
        return "MAX" if node.turn == self.root.turn else "MIN"

    def sign(self, node):
        return -1 if self.side(node) == "MIN" else 1

    def moves(self, node):
        moves = list(node.moves)
        return moves[::-1] if self.options["order"] and self.side(node) != "CHANCE" else moves

    def key(self, call):
        node = call["node"]
        folds = self.options["symmetry"] and isinstance(node, Position)
        is_limited = self.depth is not None and self.depth < getattr(self.root, "plies_left", inf)
        return node.canonical()[0] if folds else node, is_limited and len(call["path"])

    def outside(self, value, call):
        """Whether `value` is at or past each end of the window that the call was given."""
        if not self.options["prune"] or self.side(call["node"]) == "CHANCE":
            return False, False
        if self.options["cut_on_tie"]:
            return value <= call["α"], value >= call["β"]
        return value < call["α"], value > call["β"]

    def look_up(self, call):
        value, (is_most, is_least) = self.cache.get(self.key(call), (None, (False, False)))
        if is_most or is_least:
            is_low, is_high = self.outside(value, call)
            return value if (is_most and is_low) or (is_least and is_high) else None
        return value

    def store(self, call):
        self.cache[self.key(call)] = call["best"], self.outside(call["best"], self.entry(call))

    def entry(self, call):
        return next(m.stack[-1] for m in self.moments if m.stack[-1]["path"] == call["path"])

    def enter(self, call):
        self.stack.append(dict(call))
        self.order.append(call["path"])
        self.moments.append(Moment("recurse" if call["path"] else "call", list(self.stack)))

    def ran(self, line, call):
        self.stack[-1] = dict(call)
        moves = self.moves(call["node"])
        left = len(moves) - 1 - moves.index(call["move"])
        if line != "cut":
            self.moments.append(Moment(line, list(self.stack)))
        elif left:
            self.moments[-1] = Moment(line, list(self.stack), left)

    def leave(self, line, value):
        if line != "return":
            self.stack[-1]["returned"] = value
            self.moments[-1] = Moment(line, list(self.stack))
        if line in ("leaf", "estimate") and (self.options["cache"] or self.options["symmetry"]):
            self.cache[self.key(self.stack[-1])] = value, (False, False)
        if len(self.stack) == 1:
            self.moments.append(Moment(line, list(self.stack)))
        self.stack.pop()
        return value

    def truth(self, node, depth):
        if node.is_over or depth == self.depth:
            return self.sign(node) * (node.utility if node.is_over else node.guess())
        values = [self.truth(node.after(move), depth + 1) for move in node.moves]
        if self.side(node) == "CHANCE":
            return sum(p * value for p, value in zip(node.chances, values, strict=True))
        return max(values) if self.side(node) == "MAX" else min(values)


def figure_in(label):
    return label.strip("≥≤≈ …")


def check_every_step(root, options):
    order = (lambda node: list(node.moves)[::-1]) if options["order"] else None
    story = Replay(Narrator(run(root, **options | {"order": order}, trace=True).trace))
    book = Book(story.code, root, options)
    assert len(story) == len(book.moments)
    for index, moment in enumerate(book.moments):
        step, call = story[index], moment.stack[-1]
        drawn = {sketch.moves: sketch for sketch in step.scene.walk()}
        assert step.lit == moment.line
        assert [moves for moves in drawn if drawn[moves].look == "current"] == [call["path"]]
        entered = book.order[: step.counters["visits"]]
        assert entered[-1] == call["path"] or "move" in call
        for sketch in drawn.values():
            if isinstance(sketch.node, Tree):
                assert [each.node for each in sketch.children] in ([], list(sketch.node.children))
            if sketch.order:
                assert entered[sketch.order - 1] == sketch.moves
            if sketch.node and sketch.moves in entered and sketch.value[-1] not in "?…":
                check_that_it_is_true(sketch.value, book.truth(sketch.node, len(sketch.moves)))
        for held in moment.stack:
            if sketch := drawn.get(held["path"]):
                check_an_open_call(book, held, sketch)
        assert all(not s.notes for s in drawn.values() if s.moves != call["path"][: len(s.moves)])
        check_the_sentence(step.sentence, moment, drawn, is_last=index == len(story) - 1)


def check_that_it_is_true(label, truth):
    value = float(figure_in(label).replace("−", "-"))
    holds = {"≥": truth >= value - 0.01, "≤": truth <= value + 0.01}
    assert holds.get(label[0], truth == pytest.approx(value, abs=0.01))


def check_an_open_call(book, call, sketch):
    known = call.get("returned", call.get("best"))
    assert figure_in(sketch.value) == ("?" if known is None else number(known))
    if book.options["prune"] and "returned" not in call and book.side(call["node"]) != "CHANCE":
        assert "  ".join(sketch.notes) == f"α {number(call['α'])}  β {number(call['β'])}"


def check_the_sentence(sentence, moment, drawn, is_last):
    call = moment.stack[-1]
    here = drawn[call["path"]]
    if is_last or "returned" in call:
        assert here.value in sentence
    elif "move" in call:
        child = drawn[(*call["path"], call["move"])]
        assert figure_in(child.value) == number(call["v"])
        way = child.label
        if isinstance(child.node, Tree):
            way = child.node.action or f"branch {call['move'] + 1}"
        said = f"{child.value} {child.remark}".strip()
        assert sentence.startswith(f"{said} backs up from {way}")
        assert child.name in sentence
        assert here.name in sentence
        if moment.line != "cut":
            said = re.search(r"(best is now|best stays|average is|so far is) (\S+)\.", sentence)
            assert said[2] == number(call["best"])
        for letter, said in re.findall(r"([αβ]) = ([^ :,]*[^ :,.])", sentence):
            assert said == number(call[letter])
        if moment.line == "cut":
            assert re.search(
                f"the (last move is|other {moment.skipped} moves are) pruned", sentence
            )
        is_whole = all(each.node for each in here.children)
        assert not is_whole or sum(c.look == "pruned" for c in here.children) == moment.skipped


OPTIONS = st.fixed_dictionaries(
    dict.fromkeys(["prune", "cut_on_tie", "cache", "symmetry", "order"], st.booleans())
    | {"depth": st.none() | st.integers(0, 3)}
)


@st.composite
def trees(draw):
    chance = draw(st.randoms(use_true_random=True, note_method_calls=False))
    turns = draw(st.lists(st.sampled_from(["MAX", "MIN", "MAX", "MIN", "CHANCE"]), max_size=4))

    def grow(levels):
        if not levels or chance.random() < 0.1:
            return chance.randint(-4, 4)
        children = [grow(levels - 1) for _ in range(chance.choice([1, 2, 2, 3]))]
        return {"children": children, "value": chance.randint(-4, 4)}

    tree = Tree(grow(4), turns=turns or ("MAX", "MIN"))
    return tree.after(0) if tree.children and draw(st.booleans()) else tree


@pytest.mark.slow
@settings(max_examples=200)
@given(trees(), OPTIONS)
def test_each_step_of_a_tree_is_what_the_printed_code_does(tree, options):
    check_every_step(tree, options)


@pytest.mark.slow
@given(st.integers(0, 10_000), st.booleans(), OPTIONS)
def test_each_step_of_a_position_is_what_the_printed_code_does(seed, misere, options):
    check_every_step(random_position(Rules(3, misere=misere), 5, seed), options)


@pytest.mark.parametrize("root", [Nim((2, 2)), Coins((2, 1, 4, 3))])
def test_each_step_of_another_game_is_what_the_printed_code_does(root):
    options = dict.fromkeys(["prune", "cut_on_tie", "cache", "symmetry", "order"], True)
    check_every_step(root, options)


def told(root, **options):
    return Replay(Narrator(run(root, trace=True, **options).trace))


def test_the_textbook_cut():
    story = told(TEXTBOOK, prune=True)
    (cut,) = [index for index in range(len(story)) if story[index].lit == "cut"]
    assert "α = 3 ≥ β = 2" in story[cut].sentence
    assert [story[index].counters["cut-offs"] for index in (cut - 1, cut)] == [0, 1]
    assert [each.value for each in story[len(story) - 1].scene.children] == ["3", "≤ 2", "2"]


@pytest.mark.parametrize("seed", range(0, 200, 10))
def test_a_value_is_a_bound_only_if_an_unseen_leaf_could_change_it(seed):
    tree = Tree.random(4, 2, seed=seed)
    narrator = Narrator(run(tree, prune=True, trace=True).trace)

    def worth(node, seen, unseen):
        if node.is_over:
            return node.leaf if node in seen else unseen
        pick = max if node.turn == "MAX" else min
        return pick(worth(child, seen, unseen) for child in node.children)

    for step in range(len(narrator.trace)):
        visit = narrator.frame(step)
        seen = {each.node for each in narrator.trace.steps[: step + 1]}
        is_exact = worth(visit.node, seen, -inf) == worth(visit.node, seen, inf)
        assert narrator.value(visit, step).isdigit() == is_exact


def test_a_win_is_no_bound_although_moves_were_pruned():
    story = told(Position.parse("XX./OO./..."), prune=True)
    assert story[2].scene.value == "100"


def test_a_subtree_keeps_its_leaves_and_a_number_its_digits():
    story = told(Tree([[12345, 7], 1]).after(0))
    last = story[len(story) - 1]
    assert [each.value for each in last.scene.walk()] == ["7", "12345", "7"]
    assert last.sentence == "The search is done: B is worth 7 to MAX, and MIN should play branch 2."


def test_a_course_tree_is_told_by_name():
    toss = {
        "name": "toss",
        "action": "Bet",
        "children": [{"value": 8, "p": 0.25}, {"value": 0, "p": 0.75}],
    }
    story = told(Tree({"name": "start", "children": [toss, 1]}, turns=("MAX", "CHANCE")))
    assert story[1].sentence.startswith("MAX tries Bet (toss): chance decides")
    assert story[3].sentence.endswith("to toss: it adds 1/4 × 8, and the sum so far is 2.")
    assert story[len(story) - 1].sentence.endswith("start is worth 2 to MAX, who should play Bet.")


@pytest.mark.slow
@pytest.mark.parametrize("cut_on_tie", [True, False])
def test_all_that_is_shown_of_a_long_search_is_true(cut_on_tie):
    root = Position.parse("X../.../...")
    trace = run(root, prune=True, cut_on_tie=cut_on_tie, symmetry=True, trace=True).trace
    narrator = Narrator(trace)
    for step, current in enumerate(trace.steps):
        for visit in filter(None, (current, current.parent)):
            truth = oracle.value_of(visit.node) * (1 if visit.node.turn == root.turn else -1)
            if (label := narrator.value(visit, step)) and "…" not in label:
                check_that_it_is_true(label, truth)


def test_the_view_of_a_large_search_is_small_and_holds_the_current_node():
    story = told(Rules(5, 4).start(), depth=3, prune=True, symmetry=True)
    for index in range(0, len(story), 61):
        step = story[index]
        current = [each.node for each in step.scene.walk() if each.look == "current"]
        assert current == [story.narrator.frame(index).node]
        assert step.layout.width <= 640
        assert step.layout.height == story[0].layout.height
