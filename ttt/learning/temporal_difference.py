"""Temporal-difference learning, as in the first chapter of Sutton and Barto."""

from functools import lru_cache
from random import Random

from ttt.board import DRAW, WIN, Position, Rules
from ttt.board.rules import Shape
from ttt.checks import is_number, quote
from ttt.engine import evaluate
from ttt.learning.learner import Learner, Turn

UNKNOWN = 0.5


class TD(Learner):
    """Learns what each position is worth to the side that has just moved, from 0 to 1.

    step:     how far a value moves towards the next one in the game.
    explore:  the share of its moves in training that are made at random.
    symmetry: rotations and reflections share a value.
    learn_from_exploration: a value also moves towards the one that a random move led to.
    draw:     what a draw is worth. Sutton and Barto give it 0, the same as a loss.
    """

    def __init__(
        self,
        rules: Rules | Shape | None = None,
        *,
        step: float = 0.1,
        explore: float = 0.1,
        symmetry: bool = True,
        learn_from_exploration: bool = False,
        draw: float = 0.5,
        seed: int | None = None,
    ) -> None:
        super().__init__(rules, seed)
        for name, share in ("step", step), ("explore", explore), ("draw", draw):
            if not is_number(share) or not 0 <= share <= 1:
                raise ValueError(f"{name} must be a number from 0 to 1, not {quote(share)}.")
        self.step, self.explore, self.draw = step, explore, draw
        self.symmetry, self.learn_from_exploration = symmetry, learn_from_exploration

    def _score(self, result: float) -> float:
        if result == DRAW:
            return self.draw
        return 1.0 if result == WIN else 0.0

    def _value(self, after: Position) -> float:
        return self._score(-after.utility) if after.is_over else self.table.get(after, UNKNOWN)

    def _weights(self, position: Position) -> dict[int, int]:
        """Greedy: the moves that lead to the highest value."""
        options = afterstates(position, self.symmetry)
        values = {move: self._value(after) for move, after in options.items()}
        top = max(values.values())
        return {move: 1 for move, value in values.items() if value == top}

    def _has_met(self, position: Position) -> bool:
        return any(after in self.table for after in afterstates(position, self.symmetry).values())

    def _practise(self, position: Position, chance: Random) -> Turn:
        greedy = list(self._weights(position))
        move = chance.choice(position.moves if chance.random() < self.explore else greedy)
        return Turn(position, move, explored=move not in greedy)

    def _lessons(self, turns: list[Turn], end: Position) -> dict[Position, float]:
        """V(s) ← V(s) + step · (V(s′) − V(s)), where s′ is the position after its next move."""
        states = [afterstates(turn.position, self.symmetry)[turn.move] for turn in turns]
        targets = {
            state: self._value(following)
            for state, following, turn in zip(states, states[1:], turns[1:], strict=False)
            if self.learn_from_exploration or not turn.explored
        }
        if states and not states[-1].is_over:  # The opponent's reply ended the game.
            targets[states[-1]] = self._score(end.utility)
        return {
            state: self._value(state) + self.step * (target - self._value(state))
            for state, target in targets.items()
        }

    def _notes(self, position: Position) -> dict[str, dict[int, str]]:
        learned = {
            move: f"{self._value(after):.2f}" if after.is_over or after in self.table else "new"
            for move, after in afterstates(position, self.symmetry).items()
        }
        true = {move: f"{self._score(each.value):g}" for move, each in evaluate(position).items()}
        return {"learned value": learned, "true value": true}


@lru_cache(maxsize=2**13)
def afterstates(position: Position, symmetry: bool) -> dict[int, Position]:
    """Where each move leads, as the table knows it."""
    options = {move: position.after(move) for move in position.moves}
    return {move: after.canonical()[0] if symmetry else after for move, after in options.items()}
