import json
import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.board.strategies import any_rules
from tests.cases import DATA, random_position
from tests.search.games import Nim
from ttt import Game, Rules
from ttt.reading.saved_games import from_json, to_json
from ttt.variants import NAMED

FIXTURE = DATA / "game-v1.json"
SAVED = json.loads(FIXTURE.read_text())


def test_version_1_opens_whole_and_is_saved_again_as_version_2(tmp_path):
    game = Game.load(FIXTURE)
    assert (game.start.text, game.start.turn, game.moves) == ("X.../.O../....", "O", (11, 2, 7))
    assert (game.position.text, game.position.rules) == (
        "X.X./.O.O/...O",
        Rules((3, 4), 3, misere=True),
    )
    game.save(tmp_path / "again.json")
    newer = {"version": 2, "rules": SAVED["rules"] | {"gravity": False}}
    assert json.loads((tmp_path / "again.json").read_text()) == SAVED | newer


@given(any_rules(), st.integers(0, 6), st.integers(0, 999))
def test_any_game_comes_back(rules, plies, seed):
    game, chance = Game(random_position(rules, plies, seed)), random.Random(seed)
    while game.position.moves and chance.random() < 0.9:
        game.push(chance.choice(game.position.moves))
    saved = to_json(game.start, game.moves, NAMED).encode()
    assert from_json(saved, NAMED) == (game.start, list(game.moves))


@pytest.mark.parametrize(
    ("name", "game"),
    [("gravity", Game("connect four", "4453")), ("wild", Game("wild", "b2=X a1=O c1=O"))],
)
def test_version_2_opens_whole_and_is_what_is_written(name, game, tmp_path):
    fixture = DATA / f"game-v2-{name}.json"
    assert Game.load(fixture).positions == game.positions
    game.save(tmp_path / "again.json")
    assert (tmp_path / "again.json").read_text() == fixture.read_text()


@pytest.mark.parametrize("name", NAMED)
def test_every_named_game_comes_back(name, tmp_path):
    game, chance = Game(name), random.Random(0)
    while not game.position.is_over:
        game.push(chance.choice(game.position.moves))
    game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").positions == game.positions


def test_a_file_names_no_code(tmp_path):
    with pytest.raises(ValueError, match="would mean running its code"):
        Game(Nim((3,))).save(tmp_path / "game.json")
    saved = {"format": "ttt-lab game", "version": 2, "game": "os.system", "moves": []}
    with pytest.raises(ValueError, match="This release knows ultimate"):
        from_json(json.dumps(saved).encode(), NAMED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_resaved(encoding):
    resaved = FIXTURE.read_text().replace("\n", "\r\n").encode(encoding)
    assert from_json(resaved, NAMED)[1] == [11, 2, 7]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "damaged"),
        (FIXTURE.read_text()[:60], "damaged"),
        ("[1]", "not a saved game"),
        ("[" * 200_000, "nested"),
        (" " * 1_000_001, "limit of 1,000,000 bytes"),
        (json.dumps(SAVED | {"version": 3}), "newer release"),
        (json.dumps(SAVED | {"version": True}), '"version" should be'),
        (json.dumps(SAVED | {"moves": [11, 11]}), "Move 2 is illegal. Cell d3 is taken"),
        (json.dumps(SAVED | {"moves": [1.5]}), "Move 1 is 1.5"),
        (json.dumps(SAVED | {"rules": {"shape": [3, 4]}}), '"k" is missing'),
        (json.dumps(SAVED | {"start": {"text": "XX../..../....", "turn": "O"}}), "2 X against 0 O"),
    ],
    ids=range(11),
)
def test_a_bad_file_names_itself_and_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_text(content)
    with pytest.raises(ValueError, match=rf"bad\.json.*{cause}"):
        Game.load(tmp_path / "bad.json")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@given(st.binary(), st.sampled_from([*SAVED, *SAVED["rules"], *SAVED["start"]]), JSON)
@pytest.mark.slow
def test_anything_gives_a_game_or_our_own_error(noise, field, value):
    damaged = json.loads(FIXTURE.read_text())
    next(d for d in (damaged, damaged["rules"], damaged["start"]) if field in d)[field] = value
    for data in (noise, json.dumps(damaged).encode()):
        try:
            start, moves = from_json(data, NAMED)
        except ValueError as error:
            assert type(error).__module__ in ("builtins", "ttt.checks", "ttt.reading.errors")
            assert not isinstance(error, UnicodeError)
        else:
            assert list(Game(start, moves).moves) == moves


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    Game(moves=[4]).save(path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        Game(moves=[0]).save(path)
    assert Game.load(path).moves == (4,)
    assert list(tmp_path.iterdir()) == [path]
