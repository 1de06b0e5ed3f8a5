from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest

from tests import oracle
from tests.cases import played, random_position, reference, unfinished
from ttt import Controller, Game, IllegalMoveError, Position, Rules, players
from ttt.players import best, blocker, easy, medium, minimax, rulebook, which_rule
from ttt.players.answers import name_of, offered_moves
from ttt.players.names import BUILT_IN, as_player
from ttt.search import Cache, run


def can_lose(player, rules, side):
    """Tries every opposing move, and every one of the player's ties."""
    level = {rules.start()}
    while level:
        if any(position.winner not in (None, side) for position in level):
            return True
        level = {
            p.after(move) for p in level for move in (player(p) if p.turn == side else p.moves)
        }
    return False


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("player", [minimax, best, rulebook])
def test_no_tie_makes_it_lose_on_3x3(player, side):
    assert not can_lose(player, Rules(3), side)


@pytest.mark.parametrize("player", [blocker, medium, easy, players.random])
def test_it_can_be_beaten(player):
    assert can_lose(player, Rules(3), "O")


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("n", [5, 6, 9])
def test_rulebook_holds_larger_squares(n, side):
    for seed, attacker in enumerate([medium, easy, rulebook] * 3):
        game = Game(Rules(n).start())
        seats = {"x": attacker, "o": attacker} | {side.lower(): rulebook}
        Controller(game, seed=seed, **seats)
        assert game.position.winner in (None, side)


@pytest.mark.parametrize("case", reference("pitfalls"), ids=lambda case: case["fault"])
def test_pitfall(case):
    rows = case["text"].split("/")
    rules = Rules((len(rows), len(rows[0])), case["k"])
    position = Position.parse(case["text"], rules, turn=case.get("turn"))
    if "winner" in case:
        assert position.winner == case["winner"]
        return
    assert list(minimax(position)) == case["keeps_value"]
    assert list(best(position)) == case["best"]
    warm = Cache()
    for root in (rules.start(), position):
        result = run(root, prune=True, cache=warm, symmetry=True)
    assert result.value == case["value"]
    assert result.move in case["keeps_value"]
    assert list(best(position, cache=warm)) == case["best"]


def test_minimax_offers_every_keeping_move_and_may_dawdle():
    can_win = dawdles = 0
    for position in unfinished():
        outcomes, value = oracle.outcomes_of(position), oracle.value_of(position)
        moves = minimax(position)
        assert list(moves) == [move for move in outcomes if outcomes[move][0] == value]
        if (100, 1) in outcomes.values():
            can_win += 1
            dawdles += any(outcomes[move] != (100, 1) for move in moves)
            assert all(outcomes[move] == (100, 1) for move in best(position))
    assert (can_win, dawdles) == (2358, 720)


def test_the_first_move_fills_the_cache_and_later_ones_look_up():
    cache = Cache()
    minimax(Rules(3).start(), cache=cache)
    minimax(played(Rules(3), [0, 4]), cache=cache)
    assert (len(cache), cache.misses) == (5478, 5478)
    minimax(Rules(3).start("O"), cache=cache)
    assert len(cache) == 10_956


def test_minimax_refuses_a_large_board_and_names_best():
    for rules in (Rules(4), Rules(25)):
        with pytest.raises(ValueError, match="'best'"):
            minimax(rules.start())


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("X../.../...", [4]),
        (".X./.../...", [4]),
        (".../.X./...", [0]),
        ("XX./.O./...", [2]),
        ("X../.O./..X", [1, 2, 3, 5, 6, 7]),
        ("XX./OO./..X", [2]),  # It blocks even when it could win.
        (".X../..../..../....", [0, 3, 5, 6, 9, 10, 12, 15]),
        ("OX../X.../..../....", [3, 6, 9, 12]),
        ("O..O/XX../X.../....", [6, 7]),
    ],
)
def test_blocker_follows_the_recipe(text, moves):
    assert list(blocker(Position.parse(text))) == moves


@pytest.mark.parametrize(
    ("text", "rule", "moves"),
    [
        (".../.../...", "take the busiest cell", [4]),
        ("XX./OO./...", "win", [2]),
        ("XX./.O./...", "block", [2]),
        ("XO./.X./..O", "fork", [3, 6]),
        ("X../.O./..X", "stop a fork", [1, 3, 5, 7]),
        ("X.../..../..../....", "hold the draw", [3, 5, 10, 12, 15]),
    ],
)
def test_rulebook_names_its_rule(text, rule, moves):
    position = Position.parse(text)
    assert which_rule(position) == rule
    assert set(rulebook(position)) <= set(moves)


@pytest.mark.parametrize("name", sorted(BUILT_IN.keys() - {"best", "minimax", "mcts"}))
def test_every_board_gets_legal_moves(name):
    boards = [Rules(1), Rules((7,), 3), Rules(5, 4), Rules("3x3x3"), Rules(4, 3, misere=True)]
    for seed in range(100):
        position = random_position(boards[seed % 5], seed % 17, seed)
        moves = as_player(name)(position)
        assert set(moves) <= set(position.moves)
        assert bool(moves) != position.is_over


@pytest.mark.parametrize("rules", [Rules(9, 5), Rules("4x4x4"), Rules(4, 3, misere=True)], ids=str)
def test_rulebook_beats_random_elsewhere(rules):
    controller = Controller(Game(rules.start()), x="random", o="rulebook", seed=0)
    for _ in range(9):
        controller.new_game()
    assert controller.score["O"] >= 9


@pytest.mark.parametrize(
    ("answer", "cells"),
    [
        (4, (4,)),
        ("b2", (4,)),
        ((2, 2), (8,)),
        ([1, 2], (1, 2)),
        ((3, 7), (3, 7)),
        ({(1, 1), "a1"}, (0, 4)),
        (np.array([8, 2]), (2, 8)),
        (np.int64(3), (3,)),
        (range(2), (0, 1)),
    ],
)
def test_a_player_may_answer_in_many_ways(answer, cells):
    assert offered_moves(lambda position: answer, Rules(3).start()) == cells


@pytest.mark.slow
def test_tuples_of_cells_and_of_coordinates_are_told_apart_everywhere():
    for position in unfinished():
        moves = best(position)
        assert offered_moves(lambda p: tuple(best(p)), position) == moves
        assert offered_moves(lambda p: divmod(best(p)[0], 3), position) == moves[:1]
        assert offered_moves(lambda p: p.moves[:2], position) == position.moves[:2]


def test_two_free_cells_are_not_coordinates():
    assert offered_moves(lambda position: position.moves, Position.parse("..X/XOO/OXX")) == (0, 1)


@pytest.mark.parametrize(("answer", "cause"), [(None, "None"), ([], "no move"), (0, "taken by X")])
def test_a_bad_answer_is_named(answer, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        offered_moves(lambda position: answer, played(Rules(3), [0]))


def test_names():
    assert name_of(partial(best, seconds=2)) == "best(seconds=2)"
    with pytest.raises(ValueError, match=r"'bset' is not a player\. Use one of level 1, .* best"):
        as_player("bset")


def test_a_move_with_a_size_is_not_taken_for_an_array():
    class Piece(NamedTuple):
        cell: int
        size: int

    small, large = Piece(cell=4, size=1), Piece(cell=4, size=2)
    node = SimpleNamespace(turn="X", moves=(small, large), is_over=False)
    assert offered_moves(lambda node: small, node) == (small,)
