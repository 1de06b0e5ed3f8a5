import pickle
from itertools import pairwise
from typing import NamedTuple

import pytest

from tests.cases import random_position
from tests.oracle import outcomes_of
from tests.search.games import Nim
from ttt import Controller, Game, Position, Rules
from ttt.analysis.strength.odds import odds_by_asking
from ttt.game import wording
from ttt.players import best, level
from ttt.players.limits import handicap
from ttt.players.names import BUILT_IN, as_player
from ttt.starts import as_start

SIGHT = {2: 1, 3: 2, 4: 4, 5: 5}


class Needle(NamedTuple):
    """Of 30 moves only the last wins, and the game's own order does not know it."""

    made: tuple[int, ...] = ()
    utility = -1
    turn = property(lambda self: len(self.made) % 2)
    moves = property(lambda self: [move for move in range(30) if move not in self.made])
    is_over = property(lambda self: 29 in self.made)

    def after(self, move):
        return Needle((*self.made, move))

    def promising_moves(self):
        return self.moves


@pytest.mark.parametrize("number", SIGHT)
@pytest.mark.parametrize("rules", [Rules(3), Rules(3, misere=True), Rules((3, 4), 3, gravity=True)])
def test_a_level_errs_only_beyond_its_sight(number, rules):
    for seed in range(25):
        position = random_position(rules, 2 + seed % 5, seed)
        outcomes = outcomes_of(position)
        seen = {
            move: value if plies and plies <= SIGHT[number] else 0
            for move, (value, plies) in outcomes.items()
        }
        assert {seen[move] for move in level(position, number)} <= {max(seen.values(), default=0)}


@pytest.mark.parametrize(
    ("node", "win"),
    [
        (Position.parse("XX./OO./..."), 2),
        (Game("connect four", "121212").position, 14),
        (Game("15x15 k=5", "a1 h8 a2 h9 a3 h10 a4 h11").position, 60),
        (Game("disappearing", "a1 a2 b1 b2").position, 2),
        (Needle(), 29),
    ],
)
def test_none_but_level_1_passes_over_a_win_in_one(node, win):
    assert [list(level(node, number)) for number in SIGHT] == [[win]] * 4
    assert set(level(node, 1)) - {win}


def test_a_wide_board_still_gets_its_block():
    position = Game("15x15 k=5", "a1 h8 a2 h9 a3 c12 a4").position
    assert [list(level(position, number)) for number in (3, 4)] == [[60]] * 2


def test_on_3x3_each_level_loses_less_often_to_best():
    def chance_of_losing(number):
        def ask(position):
            return (
                dict.fromkeys(best(position), 1)
                if position.turn == "X"
                else level(position, number)
            )

        # On 3x3 a level treats twins alike, and one of each is an eighth of the work.
        return odds_by_asking(Rules(3).start(), ask, fold=True).x_wins

    chances = [chance_of_losing(number) for number in range(1, 7)]
    assert [round(100 * chance) for chance in chances] == [94, 92, 56, 38, 21, 0]  # The manual's.
    assert all(lower > upper for lower, upper in pairwise(chances))
    assert chances[-1] == 0


@pytest.mark.parametrize(
    "game", ["connect four", "ultimate", "wild", "notakto", Nim((3, 4, 5))], ids=str
)
def test_no_clock_sways_a_level(game, monkeypatch):
    start = as_start(game)
    answers = [level(start, number) for number in range(1, 6)]
    hours = iter(range(0, 10**12, 3600))
    monkeypatch.setattr("ttt.work.clock.monotonic", lambda: next(hours))
    assert [level(start, number) for number in range(1, 6)] == answers
    assert all(answer and set(answer) <= set(start.moves) for answer in answers)


def test_the_names_and_the_top_level():
    position = Position.parse("X../.O./..X")
    assert tuple(as_player("Level 6")(position)) == best(position)
    assert pickle.loads(pickle.dumps(as_player("level 3")))(position) == level(position, 3)
    assert Controller(Game(), o="level 2").name("O") == "level 2"


@pytest.mark.parametrize("number", [0, 7, 2.5, "3", True, None])
def test_another_level_is_refused(number):
    with pytest.raises(ValueError, match="from 1 to 6"):
        level(Rules(3).start(), number)


@pytest.mark.parametrize(
    "game", ["2x3", "3x3 misere", "1x13 k=3", "5x5 k=4", "ultimate", "notakto"]
)
def test_a_player_has_a_handicap_just_where_it_refuses(game):
    start = as_start(game)
    for name in BUILT_IN.keys() - {"best", "level 6", "mcts"}:  # These are slow, and take any game.
        if handicap(BUILT_IN[name], start):
            with pytest.raises(ValueError, match=r"too large|too many|boards alone"):
                BUILT_IN[name](start)
        else:
            assert BUILT_IN[name](start)


def test_minimax_may_come_in_once_a_game_has_shrunk_to_fit():
    with pytest.raises(ValueError, match="more than 12 free cells"):
        Controller(Game(4), o="minimax")
    controller = Controller(Game(4, "a1 b1 c1 d1 a2 b2 c2 d2"), o="minimax")
    controller.move("b3")
    assert (controller.name("O"), len(controller.game.moves)) == ("minimax", 10)
    controller.restart()
    assert controller.name("O") == "best"
    assert wording.stand_ins(controller).startswith("minimax cannot search")
