import pytest

import ttt
from tests.oracle import outcomes_of, value_of
from tests.search.games import Nim
from ttt import Position, Rules
from ttt.analysis.hindsight import puzzles
from ttt.analysis.hindsight.puzzles import find_puzzles
from ttt.starts import as_start


@pytest.mark.parametrize("rules", [Rules(3), Rules(3, misere=True), Rules(3, 3, gravity=True)])
def test_exactly_one_move_wins_and_the_line_is_both_sides_best(rules):
    found = find_puzzles(rules.start(), 10, seed=0)
    assert len({puzzle.position.canonical()[0] for puzzle in found}) == 10
    for position, line, _ in found:
        wins = {move: plies for move, (value, plies) in outcomes_of(position).items() if value > 0}
        assert wins == {line[0]: len(line)}
        for ply, move in enumerate(line):
            assert outcomes_of(position)[move] == (value_of(position), len(line) - ply)
            position = position.after(move)
    lengths = [len(puzzle.line) for puzzle in found]
    assert lengths == sorted(lengths) and lengths[0] < lengths[-1]


def test_connect_four(monkeypatch):
    monkeypatch.setattr(puzzles, "SECONDS", puzzles.SECONDS_FOR_ONE)  # The machine may be busy.
    found = find_puzzles(as_start("connect four"), 4, seed=0)
    assert len(found) == 4 and found == find_puzzles(as_start("connect four"), 4, seed=0)
    for position, line, is_obvious in found:
        wins = {move: each.plies for move, each in ttt.evaluate(position).items() if each.value > 0}
        assert (wins, is_obvious) == ({line[0]: len(line)}, False)


def test_a_game_of_your_own_gives_all_that_it_has():
    found = find_puzzles(Nim((2, 3)), 100, seed=0)
    # With two heaps, only the move that levels them wins. A last stick leaves no choice.
    unequal = {(a, b) for a in range(3) for b in range(4) if a != b and a + b > 1}
    assert {puzzle.position.heaps for puzzle in found} == unequal
    assert all(len(set(position.after(line[0]).heaps)) == 1 for position, line, _ in found)


@pytest.mark.parametrize(
    "start", [Rules(1).start(), Rules(2).start(), Position.parse("XXX/OO./...")]
)
def test_a_game_with_none_says_so(start):
    with pytest.raises(ValueError, match="has no puzzles"):
        find_puzzles(start, 10, seed=0)


def test_what_is_not_proved_is_neither_set_nor_denied(monkeypatch):
    def too_slow(node, seconds):
        raise TimeoutError

    monkeypatch.setattr(ttt.engine, "move_values", too_slow)
    with pytest.raises(TimeoutError, match="was proved to have exactly one"):
        find_puzzles(Nim((2, 3)), 10, seed=0)
