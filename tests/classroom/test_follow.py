import random
import sys
from dataclasses import dataclass

import pytest

import ttt
from tests.classroom import students
from tests.classroom.followed import TEXTBOOK, Misere, lists
from tests.search.games import Nim
from ttt.classroom import following
from ttt.search import Tree, follow, run

parse = ttt.Position.parse
TREES = [
    TEXTBOOK,
    Tree([4, -7]),
    Tree([[[5, -9], [7, 2]], [8, [-3, 6]], [[1, 4], 10]], turns=("MIN", "MAX")),
    Tree.random(4, 2, seed=1, leaves=(-3, 3)),
]
BOARDS = [parse("XO./.X./..O"), parse("X../OX./.O.", turn="O"), parse("XOX/OO./X..")]


def name_of(function):
    return function.__name__


@pytest.mark.parametrize("search", students.RIGHT, ids=name_of)
def test_right_searches_are_right(search):
    for root in TREES + BOARDS:
        found = follow(search, root)
        assert (found.verdict, found.first_wrong) == ("right", None), found.why


@pytest.mark.parametrize("search", students.RIGHT_ON_BOARDS, ids=name_of)
def test_scales_twins_and_shortcuts(search):
    assert follow(search, BOARDS[0]).verdict == "right"


@pytest.mark.slow
def test_right_code_is_never_accused():
    chance = random.Random(0)
    for seed in range(15):
        board = ttt.Rules(3, misere=seed % 5 == 0).start(chance.choice("XO"))
        for _ in range(chance.randint(4, 8)):
            board = board if board.is_over else board.after(chance.choice(board.moves))
        tree = Tree.random(1 + seed % 4, 2 + seed % 2, seed=seed, leaves=(-2, 4))
        for search in students.RIGHT + students.UNUSUAL:
            for root in [tree] if board.is_over else [tree, board]:
                assert follow(search, root).verdict in ("right", "unsure"), (search, root)


def test_cs50_lists_copied_or_in_place_whoever_began():
    project = students.Cs50()
    assert follow(project.minimax, lists("XO./.X./..O")).verdict == "right"
    assert follow(project.in_place, lists("XO./.X./..O")).verdict == "right"
    found = follow(project.in_place, lists("XO./.X./..O"), mark="O")
    assert (found.verdict, found.root.turn) == ("right", "O")


def test_chance_mixed_turns_guesses_and_other_games():
    tree = Tree(Tree.random(4, 3, seed=2).tolist(), turns=("MAX", "CHANCE", "MIN", "MIN"))
    assert follow(students.dispatch, tree).verdict == "right"
    guessed = Tree([{"value": 1, "children": [8, 9]}, {"value": 2, "children": [0, 0]}])
    assert follow(students.dispatch, guessed, 1).verdict == "right"
    assert follow(students.fail_soft, Nim((2, 3))).verdict == "right"


class Sticks:
    """A plain class: two of its nodes are never equal."""

    utility = -1
    is_over = property(lambda self: not self.left)
    moves = property(lambda self: range(min(2, self.left)))

    def __init__(self, left, turn=0):
        self.left, self.turn = left, turn

    def after(self, move):
        return type(self)(self.left - move - 1, 1 - self.turn)

    def value(self):
        return -1 if self.is_over else max(-self.after(move).value() for move in self.moves)


@dataclass(frozen=True)
class FrozenSticks(Sticks):
    left: int
    turn: int = 0


@pytest.mark.parametrize("game", [Sticks, FrozenSticks])
def test_a_game_may_be_a_plain_class_or_a_dataclass(game):
    for found in follow(students.negamax, game(4)), follow(game(4).value):
        assert (found.verdict, found.stats.visits) == ("right", 12), found.why
    assert follow(students.starts_at_zero, game(4)).first_wrong.node.left == 3


@pytest.mark.parametrize("project", [students.Cs50(), Misere()], ids=["ordinary", "misere"])
@pytest.mark.parametrize(
    "spell",
    [
        lambda row, column: (row, column),
        lambda row, column: (column, row),
        lambda row, column: [row + 1, column + 1],
        lambda row, column: {"row": row, "col": column},
        lambda row, column: "abc"[column] + str(3 - row),
    ],
)
def test_lists_may_have_other_rules_and_other_names_for_cells(project, spell):
    for text in "XX./..O/OX.", ".O./.O./XX.":
        found = follow(lambda board: spell(*project.minimax(board)), lists(text))
        assert found.verdict in ("right", "unsure"), found.why


def test_misere_on_lists_is_named_with_what_is_otherwise_wrong():
    why = follow(Misere().minimax, lists("XX./..O/OX.")).why
    assert why.startswith("Cannot tell: it may be right for misère. If not: At ")


def test_max_is_the_side_that_the_code_maximises_for():
    root = parse("XOX/OO./X.X")
    for search, side in (students.textbook, "X"), (students.negamax, "O"):
        assert f"MAX is {side}" in ttt.step_through(follow(search, root)).story[0].caption


def test_the_trace_is_the_one_that_run_records_and_helpers_are_no_visits():
    ours = run(TEXTBOOK, prune=True, trace=True)
    theirs = follow(students.fail_soft, TEXTBOOK)
    assert theirs.trace.visited == ours.trace.visited
    assert theirs.trace.line == ours.trace.line
    assert theirs.stats == ours.stats
    assert [(v.value, v.alpha, v.beta) for v in theirs.trace.steps] == [
        (v.value, v.alpha, v.beta) for v in ours.trace.steps
    ]
    found = follow(students.Cs50().minimax, lists("XO./.X./..O"))
    assert found.stats.visits == run(BOARDS[0]).stats.visits
    assert follow(students.dispatch, TEXTBOOK).stats.visits == 13


@pytest.mark.parametrize(
    ("search", "root", "node", "words"),
    [
        (students.no_minus, TEXTBOOK, "B", "worth 3 for MAX; its calls gave 3, 12, 8"),
        (students.leaves_for_max, Tree([[[1, 2], [3, 4]], [[5, 6], [7, 8]]]), "1", "worth −1"),
        (students.starts_at_zero, Tree([[-3, 2], [4, 5], [-1, 1]]), "C", "worth −4"),
        (students.returns_in_the_loop, Tree([[5, 1], [3, 4]]), "B", "made none for branch 2"),
        (students.window_not_swapped, Tree([[5, 1], [3, 4]]), "B", "α = ∞ and β = −∞"),
        (students.last_of_the_ties, Tree([[3, 5], [3, 1]]), "A", "branch 1 is better for MAX"),
    ],
)
def test_the_first_wrong_call_on_a_tree(search, root, node, words):
    found = follow(search, root)
    assert (found.verdict, str(found.first_wrong.node)) == ("wrong", node)
    assert words in found.why


@pytest.mark.parametrize(
    ("search", "board", "words"),
    [
        (students.FullMeansDrawn().minimax, "XO./.X./..O", "is over, and is a win for X"),
        (students.OneDiagonal().minimax, "OOX/.X./...", "is over, and is a win for X"),
        (students.NoUndo().in_place, "XO./.X./..O", "left the board changed"),
        (students.ShallowCopy().minimax, "XO./.X./..O", "left the board changed"),
        (students.AlwaysMaximises().minimax, "XX./XO./O..", "c1 is better for O"),
    ],
)
def test_faults_on_lists(search, board, words):
    found = follow(search, lists(board))
    assert found.verdict == "wrong"
    assert words in found.why
    assert found.first_wrong in found.trace.steps


def test_a_wrong_leaf_is_found_before_what_follows_from_it():
    found = follow(students.FullMeansDrawn().minimax, lists("XO./.X./..O"))
    wrong = [v for v in found.trace.steps if v.node.ply == 9 and v.node.winner]
    assert found.first_wrong is wrong[0]
    assert found.first_wrong.returned == "0"


def test_a_scale_is_not_stretched_to_excuse_a_fault():
    found = follow(students.starts_at_zero, parse(".../.XX/OOX"))
    assert found.first_wrong.node.text == ".XO/.XX/OOX"


def test_a_bound_cached_as_a_value():
    found = follow(students.caches_bounds, parse("X../.O./..."))
    assert found.verdict == "wrong"
    assert not found.first_wrong.children
    assert "cache" in found.why


@pytest.mark.parametrize(
    ("search", "root", "words"),
    [
        (students.limited, BOARDS[0], "a guess at a depth limit"),
        (students.limited, ttt.Rules(5, 4).start(), "too large"),
        (students.one_bound, Tree([[3, 5], [2, 1]]), "may be a bound"),
        (lambda node: 3, TEXTBOOK, "no recursive call"),
    ],
)
def test_it_says_when_it_cannot_tell(search, root, words):
    found = follow(search, root)
    assert (found.verdict, found.first_wrong) == ("unsure", None)
    assert found.why.startswith("Cannot tell")
    assert words in found.why


@pytest.mark.parametrize(
    ("search", "node", "words"),
    [
        (students.never_moves, "A", "without end"),
        (students.no_base_case, "3", "(after branch 1, branch 1), no_base_case raised ValueError"),
        (students.forgets_to_return, "A", "its last call returned None"),
    ],
)
def test_failures_end_in_a_report(search, node, words):
    before = sys.gettrace()
    found = follow(search, TEXTBOOK)
    assert (found.verdict, str(found.first_wrong.node)) == ("failed", node)
    assert words in found.why
    assert sys.gettrace() is before


def test_a_game_without_end_and_a_search_too_long(monkeypatch):
    class Endless(Nim):
        def after(self, move):
            return Endless((1,), "B" if self.turn == "A" else "A")

    assert "without end" in follow(students.negamax, Endless((1,))).why
    monkeypatch.setattr(following, "MAX_TRACED_VISITS", 50)
    assert "too long" in follow(students.negamax, ttt.Rules(3).start()).why


def test_bad_arguments():
    with pytest.raises(ValueError, match="3 is not a function"):
        follow(3, TEXTBOOK)
    with pytest.raises(ValueError, match="Pass a Position, a Tree"):
        follow(students.negamax, [[3, 12], [2, 4]])
    with pytest.raises(ValueError, match="cannot tell the rules"):
        follow(students.negamax, [[None] * 4] * 4)
    with pytest.raises(ValueError, match="leaves must be"):
        Tree.random(leaves=5)
