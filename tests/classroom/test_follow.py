import random
import sys
from dataclasses import dataclass

import pytest

import ttt
from tests.classroom import students
from tests.classroom.followed import TEXTBOOK, Misere, lists
from tests.search.games import Nim
from ttt.classroom.following import recorder, truth
from ttt.search import Tree, follow, run

parse = ttt.Position.parse
TREES = [
    TEXTBOOK,
    Tree([4, -7]),
    Tree([[[5, -9], [7, 2]], [8, [-3, 6]], [[1, 4], 10]], turns=("MIN", "MAX")),
    Tree.random(4, 2, seed=1, leaves=(-3, 3)),
]
BOARDS = [parse("XO./.X./..O"), parse("X../OX./.O.", turn="O"), parse("XOX/OO./X..")]
NO_MINUS = """
def value(node):
    return node.utility if node.is_over else max(value(child) for child in children(node))

def choose(node):
    return min(node.moves, key=lambda move: value(node.after(move)))
"""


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


@pytest.mark.parametrize("turns", [("MAX",), ("MAX", "CHANCE")])
def test_a_fault_is_told_in_a_tree_where_only_max_chooses(turns):
    def lowest(node):
        if node.is_over:
            return node.value
        values = list(map(lowest, node.children))
        return sum(values) / len(values) if node.turn == "CHANCE" else min(values)

    found = follow(lowest, Tree([[3, 12], [2, 4]], turns=turns))
    assert found.verdict == "wrong" and "As scores for the other side" in found.why


def test_a_chance_root_has_a_value_and_no_move():
    def with_a_move(node, at_chance):
        if node.is_over:
            return node.value, None
        values = [with_a_move(child, at_chance)[0] for child in node.children]
        if node.turn == "CHANCE":
            return at_chance(values), None
        return max(values), values.index(max(values))

    tree = Tree([[3, 12], [2, 4]], turns=("CHANCE", "MAX"))
    assert follow(with_a_move, tree, lambda values: sum(values) / 2).verdict == "right"
    assert "weighted average" in follow(with_a_move, tree, max).why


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


def test_bare_lists_mean_one_form_and_the_verdict_says_which():
    said = "The board was read as ttt.Form([[None] * 3] * 3)."
    for project, verdict in (students.Cs50(), "right"), (Misere(), "wrong"):
        found = follow(project.minimax, lists("XX./..O/OX."))
        assert found.verdict == verdict and found.why.endswith(said)
    misere = ttt.Form([[None] * 3] * 3, rules="3x3 misere")
    assert misere.follow(Misere().minimax, lists("XX./..O/OX.")).verdict == "right"
    labelled = follow(lambda board: (students.Cs50().minimax(board), "c1")[1], lists("XX./..O/OX."))
    assert labelled.verdict == "unsure"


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
        (students.no_minus, TEXTBOOK, "B", "gave 3, 12, 8, and MIN wants the lowest"),
        (students.leaves_for_max, Tree([[[1, 2], [3, 4]], [[5, 6], [7, 8]]]), "1", "worth −1"),
        (students.starts_at_zero, Tree([[-3, 2], [4, 5], [-1, 1]]), "C", "its best starts from"),
        (students.returns_in_the_loop, Tree([[5, 1], [3, 4]]), "B", "made no call for branch 2"),
        (students.window_not_swapped, Tree([[5, 1], [3, 4]]), "A", "α = ∞ and β = −∞"),
        (students.last_of_the_ties, Tree([[3, 5], [3, 1]]), "A", "which is only a bound"),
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
        (students.AlwaysMaximises().minimax, "XX./.O./...", "O wants the lowest"),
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


@pytest.mark.parametrize("search", [students.limited, students.deepening, students.one_bound])
def test_depth_limits_and_unnamed_bounds_are_right(search):
    for root in BOARDS[0], TREES[3]:
        assert follow(search, root).verdict == "right"


def test_a_game_of_any_size_needs_no_true_value(monkeypatch):
    def out_of_reach(node, seconds):
        raise TimeoutError

    monkeypatch.setattr(truth.engine, "solve", out_of_reach)
    start = ttt.Rules(5, 4).start()
    found = follow(students.limited, start)
    assert (found.verdict, found.stats.visits) == ("right", 1 + 25 + 25 * 24)
    assert "at a depth limit, 2 plies down" in found.why
    assert "out of reach" in follow(lambda position: 12, start).why


def test_a_sound_search_is_told_what_its_horizon_hid():
    choose = students.two_plies_ahead
    found = follow(choose, parse("X../.../..."))
    assert found.verdict == "right" and "hid that b2 is better for O than b1" in found.why
    found = follow(choose, ttt.Game("connect four").position)
    assert found.verdict == "right" and "hid that column 4 is better for X" in found.why


def test_a_guess_is_taken_as_given_even_if_it_outweighs_a_win():
    def greedy(node, depth=1):
        if node.is_over or depth == 0:
            return (node.utility if node.is_over else -1000), None
        return max((-greedy(node.after(move), depth - 1)[0], move) for move in node.moves)

    found = follow(greedy, parse("XX./OO./..."))
    assert found.verdict == "right" and "c1 is better for X" in found.why
    assert "as much as 1000, where a win scores only 100" in found.why and "hid" not in found.why


def test_a_heuristic_that_is_called_directly_stays_in_the_tree():
    def guess(node):
        return node.guess()

    def reply(node):
        return min(guess(child) for child in students.children(node))

    def choose(node):
        return max(node.moves, key=lambda move: reply(node.after(move)))

    found = follow(choose, ttt.Rules(3).start())
    assert (found.verdict, found.stats.visits) == ("right", 1 + 9 + 72)


@pytest.mark.parametrize("depth", [2, 3])
def test_a_heuristic_in_the_loop_may_score_for_the_side_that_moved(depth):
    def merit(child):
        return -child.guess()

    def search(node, depth):
        values = []
        for child in students.children(node):
            if child.is_over:
                values.append(-child.utility)
            else:
                values.append(merit(child) if depth == 1 else -search(child, depth - 1))
        return max(values)

    found = follow(search, parse("XO./.X./..."), depth)
    assert found.verdict == "right" and f"stops {depth} plies down" in found.why


def test_a_key_that_negates_stands_aside():
    def choose(node):
        return max(students.children(node), key=lambda child: -students.negamax(child))

    assert follow(choose, parse("X../.O./..X")).why.endswith("It chose b1.")


@pytest.mark.parametrize("remembered", ["value", "choose"])
def test_a_dict_in_a_decorator_never_makes_a_broken_search_right(remembered):
    def remember(function):
        table = {}

        def wrapper(node):
            if node not in table:
                table[node] = function(node)
            return table[node]

        return wrapper

    code = {"children": students.children}
    exec(NO_MINUS, code)
    code[remembered] = remember(code[remembered])
    first, second = (follow(code["choose"], parse("X../.O./..X")) for _ in range(2))
    assert (first.verdict, second.verdict) == ("wrong", "unsure") and "empty it" in second.why


def test_to_score_the_last_move_with_no_call_is_no_guess():
    def value(node):
        return max(-(end.utility if end.is_over else value(end)) for end in students.children(node))

    found = follow(value, parse("X../.O./..X"))
    assert found.verdict == "right" and "stops" not in found.why
    assert follow(value, parse("O.X/XXO/OX.")).verdict == "right"


def test_a_slip_in_scoring_the_last_move_is_not_put_down_to_a_horizon():
    def value(node, ply=0):
        return max(
            -(value(child, ply + 1) if not child.is_over else child.utility * (child.ply < 9))
            for child in students.children(node)  # A win with the last cell counts as a draw.
        )

    found = follow(value, parse("XOX/.../..."))
    assert (found.verdict, found.first_wrong.node.ply) == ("wrong", 8)


def test_a_win_at_once_needs_no_call():
    def search(node):
        wins = [move for move in node.moves if node.after(move).winner]
        if wins or node.is_over:
            return (1, wins[0]) if wins else (0, None)
        return max((-search(node.after(move))[0], move) for move in node.moves)

    assert follow(lambda node: search(node)[1], parse("XX./OO./...")).verdict == "right"
    form = ttt.Form([None] * 9, move_at=1)
    found = form.follow(
        lambda cells: search(form.position(cells)), list(parse("XX./OO./...").marks)
    )
    assert found.verdict == "right"


def test_a_value_found_by_null_windows_is_no_move():
    def by_halves(node):
        low, high = -100, 100
        while low < high:
            guess = (low + high + 1) // 2
            value, _ = students.fail_soft(node, guess - 1, guess)
            low, high = (value, high) if value >= guess else (low, value)
        return low

    for seed in range(10):
        assert follow(by_halves, Tree.random(3, 3, seed=seed, leaves=(-20, -5))).verdict != "wrong"


def test_a_value_in_place_of_a_cell_is_told():
    def perfect(position):
        return students.negamax(position)

    for player in perfect, lambda position: ttt.solve(position).value:
        assert "a player has to return a cell" in follow(player, parse("XX./OO./...")).why


def test_a_count_beside_the_value_is_not_taken_for_a_move():
    def counting(node):
        if node.is_over:
            return node.utility, 1
        values, counts = zip(*map(counting, students.children(node)), strict=True)
        return -min(values), 1 + sum(counts)

    found = follow(counting, BOARDS[0])
    assert found.verdict == "unsure" and "move_at" in found.why


def test_calls_that_get_the_board_before_their_move_are_not_misread():
    def worth(node, move):
        child = node.after(move)
        return -child.utility if child.is_over else -max(worth(child, m) for m in child.moves)

    found = follow(lambda node: max(node.moves, key=lambda move: worth(node, move)), BOARDS[0])
    assert found.verdict == "unsure" and "before their move" in found.why


def test_trouble_of_ours_is_never_the_students(monkeypatch):
    def with_a_debugger(node):
        sys.settrace(None)
        return students.no_minus(node)

    found = follow(with_a_debugger, TEXTBOOK)
    assert found.verdict == "unsure" and "a debugger" in found.why
    monkeypatch.setattr(recorder, "_others", lambda *_: 1 / 0)
    found = follow(students.negamax, TEXTBOOK)
    assert found.verdict == "unsure" and "follow itself failed" in found.why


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
    monkeypatch.setattr(recorder, "MAX_CALLS", 50)
    assert "too long" in follow(students.negamax, ttt.Rules(3).start()).why


def test_bad_arguments():
    with pytest.raises(ValueError, match="3 is not a function"):
        follow(3, TEXTBOOK)
    with pytest.raises(ValueError, match="Pass a Position, a Tree"):
        follow(students.negamax, [[3, 12], [2, 4]])
    with pytest.raises(ValueError, match="Describe your empty board"):
        follow(students.negamax, [[None] * 4] * 4)
    with pytest.raises(ValueError, match="leaves must be"):
        Tree.random(leaves=5)
