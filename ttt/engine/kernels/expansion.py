"""The moves that a proof has to try in one position, once every shortcut has had its say."""

from typing import Any

from ttt.engine.arrays import (
    ATTACKER,
    DEFENDER,
    FREE,
    INFINITE,
    NO_CELL,
    Array,
    Board,
    Sequences,
    Shortcut,
    Survey,
)
from ttt.engine.kernels.draws import (
    COMPLETE,
    covers,
    find_pairing,
    first_live_line,
    pair_twins,
    take_survey,
)
from ttt.engine.kernels.forcing import find_sequence, mark_zone
from ttt.engine.kernels.jit import inlined, kernel
from ttt.engine.kernels.marks import completes, completing_cells

# As plain numbers, which compile faster than the members of an enum.
SYMMETRY = Shortcut.SYMMETRY.value
FORCED_REPLIES = Shortcut.FORCED_REPLIES.value
SEQUENCES = Shortcut.SEQUENCES.value
ZONES = Shortcut.ZONES.value
POTENTIAL = Shortcut.POTENTIAL.value
TWINS = Shortcut.TWINS.value
PAIRING = Shortcut.PAIRING.value
DOMINATION = Shortcut.DOMINATION.value


@kernel
def expand(
    board: Board,
    room: Sequences,
    survey: Survey,
    question: Any,
    children: Array,
    seen: bool,
    tune: Array,
) -> int:
    """Fill `children` with the moves to try, likeliest first, and return how many there are.

    None means that the mover fails. If it is known to get its way, one child says so.
    A position `seen` before has already withstood the slower tests.
    """
    mover, uses = question.turn ^ question.depth & 1, question.shortcuts
    plies_left = question.last_ply - question.ply - question.depth
    if board.misere:
        return _expand_misere(board, survey, mover, plies_left, uses, children)
    moves_left = (plies_left + (mover == ATTACKER)) // 2  # The attacker's.
    if moves_left == 0:
        return _settle(children, _first_free(board)) if mover == DEFENDER else 0
    winning, _ = completing_cells(board, mover)
    if winning != NO_CELL:
        return _settle(children, winning)
    must, is_fork = completing_cells(board, 1 - mover)
    if is_fork and uses & FORCED_REPLIES:
        return 0

    plies = 0
    if mover == ATTACKER:
        wanted = uses & SEQUENCES != 0 and not seen and not is_fork
    else:  # What would the attacker do if the defender passed?
        wanted = uses & ZONES != 0 and must == NO_CELL
    if wanted:
        plies = find_sequence(board, room, ATTACKER, must, moves_left, tune[0])
    if plies and mover == ATTACKER:
        return _settle(children, room.found[0])
    if plies:
        mark_zone(board, room, ATTACKER, plies)
    if must != NO_CELL and uses & FORCED_REPLIES:
        children[0].cell, children[0].to_win, children[0].to_fail = must, tune[1], tune[1]
        return 1

    potential = take_survey(board, survey, moves_left)
    if uses & TWINS:
        potential -= pair_twins(board, survey)
    _find_repeats(board, survey, uses & SYMMETRY != 0)
    count = 0
    for cell in range(len(board.owner)):
        if board.owner[cell] != FREE or survey.repeats[cell] or (plies and not room.zone[cell]):
            continue
        attack, defence = survey.weight[ATTACKER, cell], survey.weight[DEFENDER, cell]
        # Erdős and Selfridge: a defender on move can keep the potential from ever rising again.
        if mover == ATTACKER and uses & POTENTIAL and potential + attack < COMPLETE:
            continue
        if uses & DOMINATION and potential and _is_dominated(board, survey, cell):
            continue
        count = _insert(children, survey, count, cell, 8 * attack + tune[2 + mover] * defence)
    if mover == ATTACKER and count and uses & PAIRING and not seen and find_pairing(board, survey):
        return 0
    for i in range(count):
        children[i].to_win = tune[4 + mover] + tune[6 + mover] * i
        children[i].to_fail = tune[8 + mover]
    return count


@inlined
def _expand_misere(
    board: Board, survey: Survey, mover: int, plies_left: int, uses: int, children: Array
) -> int:
    """The attacker wins when the defender completes a line, so no threat argument applies."""
    if plies_left < 1 + (mover == ATTACKER):
        return _settle(children, NO_CELL) if mover == DEFENDER else 0
    take_survey(board, survey, (plies_left + 1) // 2)
    _find_repeats(board, survey, uses & SYMMETRY != 0)
    count, has_idle_cell, can_lose = 0, False, False
    for cell in range(len(board.owner)):
        if board.owner[cell] != FREE:
            continue
        own, other = survey.weight[mover, cell], survey.weight[1 - mover, cell]
        can_lose |= survey.weight[DEFENDER, cell] > 0
        if completes(board, mover, cell) or survey.repeats[cell]:
            continue
        if uses & DOMINATION and not own and not other:  # Cells on no live line are all alike.
            if has_idle_cell:
                continue
            has_idle_cell = True
        count = _insert(children, survey, count, cell, -own - other)
    if not can_lose:
        return _settle(children, children[0].cell) if mover == DEFENDER else 0
    for i in range(count):
        children[i].to_win, children[i].to_fail = 1 + i, 1
    return count


@inlined
def _settle(children: Array, cell: int) -> int:
    children[0].cell, children[0].to_win, children[0].to_fail = cell, 0, INFINITE
    return 1


@inlined
def _first_free(board: Board) -> int:
    for cell in range(len(board.owner)):
        if board.owner[cell] == FREE:
            return cell
    return NO_CELL


@inlined
def _insert(children: Array, survey: Survey, count: int, cell: int, rating: int) -> int:
    i = count
    while i and survey.rating[i - 1] < rating:
        children[i].cell, survey.rating[i] = children[i - 1].cell, survey.rating[i - 1]
        i -= 1
    children[i].cell, survey.rating[i] = cell, rating
    return count + 1


@inlined
def _is_dominated(board: Board, survey: Survey, cell: int) -> bool:
    """Whether another free cell lies on all its live lines; of equals, the first is kept."""
    weight = survey.weight[ATTACKER, cell] + survey.weight[DEFENDER, cell]
    if weight == 0:
        return True
    line = first_live_line(board, survey, cell)
    for i in range(board.lines.shape[1]):
        rival = board.lines[line, i]
        lead = survey.weight[ATTACKER, rival] + survey.weight[DEFENDER, rival] - weight
        is_ahead = lead > 0 or (lead == 0 and rival < cell)
        if is_ahead and board.owner[rival] == FREE and covers(board, survey, rival, cell):
            return True
    return False


@kernel
def _find_repeats(board: Board, survey: Survey, wanted: bool) -> None:
    """Mark each cell that a symmetry of this position maps to an earlier one."""
    size = len(board.owner)
    for cell in range(size):
        survey.repeats[cell] = False
    for symmetry in range(len(board.symmetries) if wanted else 0):
        image = board.symmetries[symmetry]
        same = 0
        while same < size and board.owner[same] == board.owner[image[same]]:
            same += 1
        if same == size:
            for cell in range(size):
                survey.repeats[cell] |= image[cell] < cell
