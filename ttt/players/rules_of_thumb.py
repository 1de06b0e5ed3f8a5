"""Players that follow a list of rules and never search. The first rule that applies decides."""

from collections.abc import Callable, Sequence
from typing import Any

from ttt.board import Position
from ttt.board.threats import completing_cells, forking_cells, opening_cells, threatening_cells
from ttt.node import OTHER, Moves
from ttt.starts import boards_only
from ttt.work import current_watch

Rule = Callable[[Position], Sequence[int]]


def rulebook(position: Position) -> Moves:
    """Takes wins and sees forks. Without gravity it never loses on NxN with k=N and N >= 3."""
    name, cells = _first_rule(position, _rulebook_for(position))
    current_watch().remark = f"rule: {name}"
    return cells


def which_rule(position: Position) -> str:
    """The name of the rule by which `rulebook` moves here, such as "block"."""
    return _first_rule(position, _rulebook_for(position))[0]


def medium(position: Position) -> Moves:
    """Wins, blocks and likes busy cells, but is blind to forks."""
    misere = boards_only(position, "medium").rules.misere
    rules = [make_no_line] if misere else [win, block, take_the_busiest_cell]
    return _first_rule(position, rules)[1]


def easy(position: Position) -> Moves:
    """Takes a win when it has one, but never blocks."""
    misere = boards_only(position, "easy").rules.misere
    return _first_rule(position, [] if misere else [win])[1]


def win(position: Position) -> Sequence[int]:
    return completing_cells(position, position.turn)


def block(position: Position) -> Sequence[int]:
    return completing_cells(position, OTHER[position.turn])


def fork(position: Position) -> Sequence[int]:
    return _opening_no_win(position, forking_cells(position, position.turn))


def hold_the_draw(position: Position) -> Sequence[int]:
    """The Erdős–Selfridge strategy, wherever its theorem applies.

    Give each line still open to the opponent the weight 2^marks. Taking the heaviest cell
    removes at least as much as the reply can add, so a total below 2^k, which is the weight of
    one full line, stays below it. On NxN with k=N it starts below from N=4.
    """
    mine, theirs = position.sides
    if _weight(position.rules.line_masks, theirs, mine) >= 2**position.rules.k:
        return []
    return _heaviest(position, position.moves, lambda attack, defence: (defence, attack))


def stop_a_fork(position: Position) -> Sequence[int]:
    me, opponent = position.turn, OTHER[position.turn]
    forks = forking_cells(position, opponent)
    if not forks:
        return []
    mine = threatening_cells(position, me)
    nearby = threatening_cells(position, opponent).keys() | mine.keys()
    safe = []
    for cell in _opening_no_win(position, sorted(nearby)):
        dangers = set(forking_cells(position.after(cell), opponent))
        if cell in mine:  # Our threat dictates the reply, so only that cell has to be harmless.
            dangers &= mine[cell]
        if not dangers:
            safe.append(cell)
    cells = safe or _opening_no_win(position, forks)
    return _heaviest(position, cells, lambda attack, defence: attack + defence)


def take_the_busiest_cell(position: Position) -> Sequence[int]:
    cells = _opening_no_win(position, position.moves) or position.moves
    return _heaviest(position, cells, lambda attack, defence: attack + defence)


def make_no_line(position: Position) -> Sequence[int]:
    fatal = completing_cells(position, position.turn)
    return [cell for cell in position.moves if cell not in fatal]


def take_the_quietest_cell(position: Position) -> Sequence[int]:
    """For misère: build nothing, and leave the opponent's dangerous cells to the opponent."""
    cells = make_no_line(position) or position.moves
    return _heaviest(position, cells, lambda attack, defence: -attack - defence)


def _rulebook_for(position: Position) -> list[Rule]:
    rules = boards_only(position, "rulebook").rules
    if rules.misere:
        return [take_the_quietest_cell]
    if rules.gravity:  # The theorem needs every free cell to be playable.
        return [win, block, fork, stop_a_fork, take_the_busiest_cell]
    return [win, block, fork, hold_the_draw, stop_a_fork, take_the_busiest_cell]


def _opening_no_win(position: Position, cells: Sequence[int]) -> list[int]:
    """Under gravity, a mark may let the opponent complete a line on top of it."""
    fatal = opening_cells(position, OTHER[position.turn])
    return [cell for cell in cells if cell not in fatal]


def _first_rule(position: Position, rules: Sequence[Rule]) -> tuple[str, Moves]:
    if position.is_over:
        return "the game is over", Moves()
    for rule in rules:
        if cells := rule(position):
            return rule.__name__.replace("_", " "), Moves(cells)
    return "any cell", Moves(position.moves)


def _weight(lines: Sequence[int], own: int, other: int) -> int:
    """Each line that is still open to `own` weighs 2^marks."""
    return sum(2 ** (line & own).bit_count() for line in lines if not line & other)


def _heaviest(
    position: Position, cells: Sequence[int], score: Callable[[int, int], Any]
) -> list[int]:
    """The cells with the top `score(attack, defence)`: the weights of our lines and theirs."""
    mine, theirs = position.sides
    through = position.rules.masks_through
    scores = {
        cell: score(_weight(through[cell], mine, theirs), _weight(through[cell], theirs, mine))
        for cell in cells
    }
    top = max(scores.values(), default=None)
    return [cell for cell in cells if scores[cell] == top]
