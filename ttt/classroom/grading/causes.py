"""Naming the classic mistake that would explain the failures, where one does."""

import dis
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from types import CodeType
from typing import Any

from ttt.board import Position
from ttt.board.cells import cells_in
from ttt.board.threats import completing_cells
from ttt.classroom.grading import key
from ttt.classroom.grading.report import Finding
from ttt.classroom.parameters import has_window

MovesChosen = Mapping[Position, tuple[int, ...]]

_FULL = 0b111_111_111
_DIAGONALS = (0b100_010_001, 0b001_010_100)
_COLUMNS = (0b001_001_001, 0b010_010_010, 0b100_100_100)


def in_the_search(
    failures: Sequence[Finding], moves: MovesChosen, code_run: Collection[CodeType]
) -> list[str]:
    """Keys of `report.ADVICE`. One wrong move makes no pattern, and nor do a few among errors."""
    wrong_moves = sum(failure.kind == "wrong move" for failure in failures)
    no_move = sum(failure.kind in ("error", "illegal move") for failure in failures)
    if wrong_moves <= 1 or 10 * no_move > len(moves):
        return []
    return _mistaken_belief(moves, code_run)


def in_the_rules(failures: Sequence[Finding]) -> list[str]:
    won = [position for position in key.all_positions() if position.winner]
    missed: list[set[Any]] = [
        {each.position for each in failures if (each.function, each.kind) == (name, "wrong answer")}
        for name in ("winner", "terminal", "utility")
    ]

    def misses(is_special: Callable[[Position], bool]) -> bool:
        """Whether a function misses all the special wins, but sees most wins."""
        special = set(filter(is_special, won))
        return any(special <= wrong and len(wrong) < len(won) * 2 / 3 for wrong in missed)

    def won_only_on(line: int) -> Callable[[Position], bool]:
        return lambda position: position.final_line == tuple(cells_in(line))

    def has_empty_line(position: Position) -> bool:
        return any(not (line & (position.x_bits | position.o_bits)) for line in lines)

    lines = key.RULES.line_masks
    kinds = {failure.kind for failure in failures}
    evidence = {
        "a mutated board": "mutation" in kinds,
        "wrong sign": "wrong sign" in kinds,
        "a missed diagonal": any(misses(won_only_on(line)) for line in _DIAGONALS),
        "columns never checked": all(misses(won_only_on(line)) for line in _COLUMNS),
        "three empty cells taken for a line": any(
            len(wrong) > 1 and all(map(has_empty_line, wrong)) for wrong in missed
        ),
        "a last-move win taken for a draw": misses(lambda position: position.ply == 9),
    }
    return [cause for cause, fits in evidence.items() if fits]


def _mistaken_belief(moves: MovesChosen, code_run: Collection[CodeType]) -> list[str]:
    lines = set(key.RULES.line_masks)
    if _is_perfect_if(moves, lines, worth=-1) or any(_shuns_wins(moves, side) for side in "XO"):
        return ["wrong sign"]
    if _is_perfect_if(moves, lines, full_is_drawn=True):
        return ["a last-move win taken for a draw"]
    for unseen in (_DIAGONALS[:1], _DIAGONALS[1:], _DIAGONALS):
        if _is_perfect_if(moves, lines.difference(unseen)):
            return ["a missed diagonal"]
    if _is_perfect_if(moves, lines.difference(_COLUMNS)):
        return ["columns never checked"]
    return ["a bound cached as a value"] if any(map(_prunes_and_caches, code_run)) else []


def _is_perfect_if(
    moves: MovesChosen, lines: Iterable[int], worth: int = 1, full_is_drawn: bool = False
) -> bool:
    """Whether every move would be right in the game that a mistaken program believes in."""

    @cache
    def value(mine: int, theirs: int) -> int:
        free = _FULL & ~(mine | theirs)
        if any(theirs & line == line for line in lines) and (free or not full_is_drawn):
            return -worth
        return max((-value(theirs, mine | 1 << cell) for cell in cells_in(free)), default=0)

    return all(
        -value(*position.after(move).sides) == value(*position.sides)
        for position, chosen in moves.items()
        for move in chosen
    )


def _shuns_wins(moves: MovesChosen, side: str) -> bool:
    """Whether `side` passes up wins in one far more often than a blind player would."""
    shunned = [
        set(chosen).isdisjoint(wins)
        for position, chosen in moves.items()
        if position.turn == side
        and (wins := completing_cells(position, side))
        and key.right_moves(position) != position.moves
    ]
    return len(shunned) > 100 and sum(shunned) > 0.85 * len(shunned)


def _prunes_and_caches(code: CodeType) -> bool:
    """Whether a function takes a window, looks something up, and stores something."""
    arguments = set(code.co_varnames[: code.co_argcount])
    steps = {instruction.opname for instruction in dis.get_instructions(code)}
    looks_up = "CONTAINS_OP" in steps or "get" in code.co_names
    return has_window(arguments) and looks_up and "STORE_SUBSCR" in steps
