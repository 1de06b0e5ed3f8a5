"""The rules, and the engine's copy of them, against an independent implementation."""

import random

import pytest

from examples.kalah import Kalah
from examples.othello import PASS, Othello
from ttt import Game, Rules
from ttt.engine.boards.arrays import FIELD, board_of
from ttt.variants import Ultimate

pyspiel = pytest.importorskip("pyspiel")

GAMES = {
    "tic_tac_toe": Rules(3),
    "mnk(m=5,n=4,k=4)": Rules((4, 5), 4),
    "mnk(m=6,n=7,k=5)": Rules((7, 6), 5),
    "gomoku(size=15,dims=2,connect=5)": Rules(15, 5),
    "gomoku(size=3,dims=3,connect=3)": Rules((3, 3, 3)),
    "gomoku(size=4,dims=3,connect=4)": Rules((4, 4, 4)),
    "gomoku(size=5,dims=3,connect=4)": Rules((5, 5, 5), 4),
}


@pytest.mark.parametrize(("name", "rules"), GAMES.items())
def test_random_games_run_and_end_alike(name, rules):
    game = pyspiel.load_game(name)
    for seed in range(25):
        chance, theirs, ours = random.Random(seed), game.new_initial_state(), rules.start()
        while not ours.is_over:
            assert not theirs.is_terminal()
            assert theirs.legal_actions() == list(ours.moves)
            move = chance.choice(ours.moves)
            theirs.apply_action(move)
            ours = ours.after(move)
        assert theirs.is_terminal()
        assert theirs.returns()[0] == {"X": 1, None: 0, "O": -1}[ours.winner]
        states = board_of(ours, "X")["state"][: len(rules.lines)]
        has_line = [0 in (states >> (FIELD * side)) % (1 << FIELD) for side in (0, 1)]
        assert has_line == [score > 0 for score in theirs.returns()]


def test_connect_four_runs_and_ends_alike():
    for seed in range(200):
        chance, theirs = random.Random(seed), pyspiel.load_game("connect_four").new_initial_state()
        ours = Game("connect four").position
        while not ours.is_over:
            assert theirs.legal_actions() == sorted(cell % 7 for cell in ours.moves)
            column = chance.choice(theirs.legal_actions())
            theirs.apply_action(column)
            ours = ours.after(ours.landing(column))
        assert theirs.is_terminal()
        assert theirs.returns()[0] == {"X": 1, None: 0, "O": -1}[ours.winner]


def moves_in_ultimate(state):
    """Where the board is free to choose, OpenSpiel makes that choice an action of its own."""
    moves = {}
    for action in state.legal_actions():
        words = state.action_to_string(action)
        if words.startswith("Choose"):
            moves |= {
                (action, cell): [action, cell] for cell in state.child(action).legal_actions()
            }
        else:
            moves[int(words.split()[2].rstrip(":")), action] = [action]
    return moves


def test_ultimate_runs_and_ends_alike():
    for seed in range(200):
        chance, ours = random.Random(seed), Ultimate()
        theirs = pyspiel.load_game("ultimate_tic_tac_toe").new_initial_state()
        while not ours.is_over:
            actions = moves_in_ultimate(theirs)
            assert list(actions) == ours.moves
            move = chance.choice(ours.moves)
            for action in actions[move]:
                theirs.apply_action(action)
            ours = ours.after(move)
        assert theirs.is_terminal()
        assert 100 * theirs.returns()["XO".index(ours.turn)] == ours.utility


@pytest.mark.parametrize(
    ("name", "start", "action_of"),
    [
        ("mancala", Kalah(), lambda pit: pit + 1),
        ("othello", Othello(), lambda move: 64 if move == PASS else move),
    ],
)
def test_the_example_games_run_and_end_alike(name, start, action_of):
    results = set()
    for seed in range(100):
        chance, ours = random.Random(seed), start
        theirs = pyspiel.load_game(name).new_initial_state()
        while not ours.is_over:
            assert theirs.current_player() == (ours.turn != start.turn)
            assert sorted(theirs.legal_actions()) == list(map(action_of, ours.moves))
            move = chance.choice(ours.moves)
            theirs.apply_action(action_of(move))
            ours = ours.after(move)
        assert theirs.is_terminal()
        assert 100 * theirs.returns()[ours.turn != start.turn] == ours.utility
        results.add(theirs.returns()[0])
    assert results == {-1, 0, 1}
