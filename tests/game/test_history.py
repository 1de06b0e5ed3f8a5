"""The status, the score and the cache log against a plain record of what has been played."""

from collections import Counter
from dataclasses import dataclass, replace

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.game.runners import ByHand
from ttt import Controller, Game, Position, Rules
from ttt.game import wording
from ttt.widgets.scoreboard import tally

BOARDS = [Rules(2), Rules((2, 3), 3), Rules((1, 5), 2), Rules(2, misere=True)]
OTHER = {"X": "O", "O": "X"}
rolls = st.lists(st.integers(0, 5), max_size=4)


@dataclass(frozen=True)
class Record:
    start: Position
    moves: tuple = ()
    human: str = "X"
    usual: str = "X"
    first: str = "X"
    match: int = 1
    logged: tuple = ()  # The match of each move that was played rather than loaded.
    results: tuple = ()  # The winner's mark, the human's, and the board if the match was whole.
    humans: tuple = ()  # The human's side at each move of this match; None if it was loaded.

    @property
    def position(self):
        return Game(self.start, self.moves).position

    @property
    def is_due(self):
        return not self.position.is_over and self.position.turn != self.human

    def played(self, cell):
        end = self.position.after(cell)
        humans = (*self.humans, self.human)
        is_whole = self.start.ply == 0 and set(humans) == {self.human}
        board = end.rules if is_whole else None
        result = [(end.winner or "draw", self.human, board)] if end.is_over else []
        logged, results = (*self.logged, self.match), (*self.results, *result)
        moves = (*self.moves, cell)
        return replace(self, moves=moves, logged=logged, results=results, humans=humans)

    def begun(self, start, **changes):
        return replace(self, start=start, moves=(), humans=(), match=self.match + 1, **changes)

    def with_human_to_move(self):
        return replace(self, human=self.position.turn) if self.is_due else self


def line_from(position, chances):
    game = Game(position)
    for roll in chances:
        if free := game.position.moves:
            game.push(free[roll % len(free)])
    return game


class History(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner = ByHand()
        self.controller = Controller(Game(BOARDS[0].start()), runner=self.runner, seed=0)
        self.past, self.now, self.future = [], Record(BOARDS[0].start()), []

    def step(self, record):
        self.past, self.now, self.future = [*self.past, self.now], record, []

    def begin(self, record):
        now = self.now
        if now.moves or record.moves or (now.start, now.human) != (record.start, record.human):
            self.step(record)

    @precondition(lambda self: self.now.position.moves and not self.now.is_due)
    @rule(roll=st.integers(0, 5))
    def move(self, roll):
        (cell,) = line_from(self.now.position, [roll]).moves
        self.controller.move(cell)
        self.step(self.now.played(cell))

    @precondition(lambda self: self.now.is_due)
    @rule()
    def reply(self):
        self.controller.pause(False)
        while self.runner.waiting:  # The stale ones too.
            self.runner.deliver()
        self.now, self.future = self.now.played(self.controller.game.moves[-1]), []

    @rule()
    def undo(self):
        self.controller.undo()
        if self.past:
            self.future.append(self.now)
            self.now = self.past.pop()

    @rule()
    def redo(self):
        self.controller.redo()
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    @rule()
    def new_game(self):
        self.controller.restart()
        now = self.now
        self.begin(now.begun(now.start.rules.start(now.first), human=now.usual))

    @rule(rules=st.sampled_from(BOARDS), first=st.sampled_from("XO"))
    def change_board(self, rules, first):
        self.controller.restart(rules.start(first))
        self.begin(self.now.begun(rules.start(first), human=self.now.usual, first=first))

    @rule(rules=st.sampled_from(BOARDS), first=st.sampled_from("XO"), chances=rolls)
    def paste(self, rules, first, chances):
        position = line_from(rules.start(first), chances).position
        self.controller.load(Game(position))
        self.begin(self.now.begun(position).with_human_to_move())
        assert not self.controller.thinking

    @rule(rules=st.sampled_from(BOARDS), first=st.sampled_from("XO"), chances=rolls)
    def load(self, rules, first, chances):
        game = line_from(rules.start(first), chances)
        self.controller.load(game)
        loaded = replace(self.now.begun(game.start), moves=game.moves).with_human_to_move()
        if not game.moves:
            return self.begin(loaded)
        self.step(replace(loaded, moves=()))
        for count, cell in enumerate(game.moves, 1):  # Undo goes back through a loaded game.
            if not self.now.is_due:
                self.past.append(self.now)
            self.now = replace(loaded, moves=(*game.moves[: count - 1], cell), humans=(None,))

    @precondition(lambda self: self.now.position.moves and not self.now.is_due)
    @rule(chances=rolls.filter(bool))
    def play_line(self, chances):
        cells = line_from(self.now.position, chances).moves
        self.controller.play_line(cells)
        ahead = replace(self.now, moves=self.now.moves + cells, humans=(None,))
        self.step(ahead.with_human_to_move())

    @rule()
    def swap_sides(self):
        self.controller.swap_sides()
        now, side = self.now, OTHER[self.now.human]
        only_computer_moved = len(now.moves) == 1 and now.start.turn != now.human
        if now.position.is_over or (only_computer_moved and not now.start.ply):
            now = now.begun(now.start.rules.start(now.first))
        self.step(replace(now, human=side, usual=side))

    @invariant()
    def agrees(self):
        controller, now, position = self.controller, self.now, self.now.position
        assert (controller.game.start, controller.game.moves) == (now.start, now.moves)
        assert (controller.can_undo, controller.can_redo) == (bool(self.past), bool(self.future))
        assert (controller.name(now.human), controller.first) == ("human", now.first)
        assert [sample.match for sample in controller.cache_log] == list(now.logged)
        assert controller.score == Counter(winner for winner, *_ in now.results)
        assert tally(controller) == Counter(
            winner if human == now.human else OTHER.get(winner, winner)
            for winner, human, board in now.results
            if board == position.rules
        )
        if position.is_over:
            said = f"{position.winner} " if position.winner else "Draw"
        elif now.is_due:
            said = "Paused" if self.future else f"{position.turn} (best) is thinking"
        else:
            said = f"{position.turn} to move"
        assert wording.status(controller).startswith(said)


TestHistory = History.TestCase
TestHistory.settings = settings(max_examples=100, stateful_step_count=30)


def test_undoing_a_swap_gives_back_the_usual_sides_too():
    controller = Controller(Game())
    controller.load(Game(moves="a1 b2 c3"))  # The human is O, for this match.
    controller.swap_sides()
    controller.undo()
    controller.restart()
    assert (controller.name("X"), controller.game.moves) == ("human", ())


def test_a_game_is_read_from_a_string_of_moves():
    assert Game(moves="b2 a1 c3").moves == (4, 0, 8)
    assert Game(Rules(15, 5).start(), "h8i9h9").moves == (112, 128, 127)


def test_clearing_one_boards_cache_leaves_the_others():
    controller = Controller(Game())
    controller.move("a1")
    size, log = len(controller.cache), controller.cache_log
    controller.restart(Rules((2, 3)).start())
    controller.move("a1")
    controller.clear_cache()
    assert (len(controller.cache), controller.cache_log) == (0, log)
    controller.undo()
    controller.undo()
    assert len(controller.cache) == size > 0


def test_redo_brings_back_the_log_of_every_board_but_the_cleared_one():
    controller = Controller(Game())
    controller.move("a1")
    controller.restart(Rules((2, 3)).start())
    controller.move("a1")
    second_boards = controller.cache_log[2:]
    for _ in range(3):
        controller.undo()
    controller.clear_cache()
    for _ in range(3):
        controller.redo()
    assert controller.cache_log == second_boards != []
