"""The moves that a proof has to try in one position, once every shortcut has had its say."""

from ttt.engine.boards.arrays import (
    ATTACKER,
    DEFENDER,
    FREE,
    INFINITE,
    NO_CELL,
    NO_LIMIT,
    Array,
    BoardState,
    Proof,
    Shortcut,
)
from ttt.engine.boards.kernels import survey
from ttt.engine.boards.kernels.forcing import find_sequence, find_zone
from ttt.engine.boards.kernels.jit import kernel
from ttt.engine.boards.kernels.marks import completing_cells, is_playable, is_short
from ttt.engine.boards.kernels.survey import COMPLETE

# As plain numbers, since numba has no bit operations on the members of an enum.
FORCED_REPLIES = Shortcut.FORCED_REPLIES.value
SEQUENCES = Shortcut.SEQUENCES.value
ZONES = Shortcut.ZONES.value
POTENTIAL = Shortcut.POTENTIAL.value
PAIRING = Shortcut.PAIRING.value
DOMINATION = Shortcut.DOMINATION.value
COUNTERATTACKS = Shortcut.COUNTERATTACKS.value

CELL = 1023  # The low bits of a rating name its cell.


@kernel
def expand(board: BoardState, proof: Proof, children: Array, mover: int, seen: bool) -> int:
    """Fill `children` with the moves to try, likeliest first, and return how many there are.

    With no children the mover fails. If it is known to get its way, a single child says so.
    A position `seen` before has already withstood the slower tests.
    """
    uses, plies_left = proof.shortcuts, min(proof.limit, proof.free) - proof.depth
    if board.misere:
        return _expand_misere(board, proof, children, mover, plies_left)
    moves_left = (plies_left + (mover == ATTACKER)) // 2  # The attacker's.
    if moves_left == 0:
        return _settle(children, _any_move(board)) if mover == DEFENDER else 0
    if board.gravity:
        return _expand_gravity(board, proof, children, mover, moves_left)
    winning, _ = completing_cells(board, mover)
    if winning != NO_CELL:
        return _settle(children, winning)
    must, is_fork = completing_cells(board, 1 - mover)
    if is_fork and uses & FORCED_REPLIES:
        return 0

    # A win for the defender, however slow, is a failure for the attacker.
    marks = (moves_left, NO_LIMIT if uses & COUNTERATTACKS else 0)
    effort = (int(proof.effort[0]), int(proof.effort[1]))
    may_attack = (mover == DEFENDER or uses & SEQUENCES != 0) and not seen and not is_fork
    if may_attack and find_sequence(board, mover, must, marks[mover], effort[mover]):
        return _settle(children, board.found[0])
    if must != NO_CELL and uses & FORCED_REPLIES:
        proof.potentials[proof.depth] = proof.potentials[proof.depth - 1] if proof.depth else 1
        win_scale, fail_scale = _scales(proof, mover)
        children[0].cell = must
        children[0].to_win = 1 + win_scale * proof.forced_to_win[mover]
        children[0].to_fail = 1 + fail_scale * proof.forced_to_fail[mover]
        return 1
    may_zone = must == NO_CELL and (mover == ATTACKER or uses & ZONES != 0)
    dangers = find_zone(board, 1 - mover, marks[1 - mover] if may_zone else 0, effort[1 - mover])

    potential = survey.take_survey(board, proof, moves_left)
    if potential == 0:
        return _settle(children, _any_move(board)) if mover == DEFENDER else 0
    count = 0
    for cell in range(board.cell_count):
        if (proof.look[cell] != FREE) | (proof.repeats[cell] > 0) | (board.zone[cell] != dangers):
            continue
        # Erdős and Selfridge: a defender on move can keep the potential from ever passing what
        # it is now, so below the worth of one complete line no line is ever completed.
        if mover == ATTACKER and uses & POTENTIAL and potential + proof.weight[0, cell] < COMPLETE:
            continue
        if not (uses & DOMINATION and survey.is_dominated(board, proof, cell)):
            children[count].cell = cell
            count += 1
    may_pair = mover == ATTACKER and uses & PAIRING != 0 and not seen
    if count == 0 or (may_pair and survey.find_pairing(board, proof, moves_left)):
        return 0
    proof.potentials[proof.depth] = potential / COMPLETE
    survey.weigh_crossings(board, proof, moves_left)
    _guess_numbers(board, proof, children[:count], mover, dangers > 0)
    return count


@kernel
def _guess_numbers(
    board: BoardState, proof: Proof, children: Array, mover: int, is_pressed: bool
) -> None:
    """Order the moves, and give them their first proof numbers."""
    top = 1.0
    for i in range(len(children)):
        cell = children[i].cell
        rating = proof.weight[ATTACKER, cell] + proof.crossing_worth[mover] * proof.crossed[cell]
        rating += proof.counter[mover] * proof.weight[DEFENDER, cell]
        rating *= 1 + proof.killer_worth[mover] * (cell == proof.killers[proof.depth])
        rating /= 256  # Which leaves room for the cell.
        proof.rating[i], top = (int(rating) << 10) + CELL - cell, max(top, rating)
    win_scale, fail_scale = _scales(proof, mover)
    to_fail = fail_scale * (proof.pressed[mover] if is_pressed else proof.to_fail[mover])
    for i in range(len(children)):
        place = _place_of(proof, i, len(children))
        child, share = children[place], (proof.rating[i] >> 10) / top
        child.cell = CELL - (proof.rating[i] & CELL)
        to_win = proof.to_win[mover] + place * proof.later[mover]
        to_win += (1 - share) * proof.duller[mover]
        forcing = proof.forcing[mover] if is_short(board, mover, child.cell, 2) else 1
        child.to_win, child.to_fail = 1 + win_scale * to_win, 1 + forcing * share * to_fail


@kernel
def _scales(proof: Proof, mover: int) -> tuple[float, float]:
    """Factors for the two numbers: a high potential eases the attack and hinders the defence."""
    potential, way = max(proof.potentials[proof.depth], 0.5), -1 if mover == ATTACKER else 1
    win_scale = min(potential, 16) ** (way * proof.win_power[mover])
    return win_scale, min(potential, 4) ** (-way * proof.fail_power[mover])


@kernel
def _place_of(proof: Proof, i: int, count: int) -> int:
    """How many ratings are higher. Counting has no branches, so it beats sorting."""
    place = 0
    for other in range(count):
        place += proof.rating[other] > proof.rating[i]
    return place


@kernel
def _expand_misere(
    board: BoardState, proof: Proof, children: Array, mover: int, plies_left: int
) -> int:
    """The attacker wins when the defender completes a line, so no threat argument applies."""
    if plies_left < 1 + (mover == ATTACKER):
        return _settle(children, NO_CELL) if mover == DEFENDER else 0
    survey.take_survey(board, proof, (plies_left + 1) // 2)
    count, has_idle_cell, defender_has_line = 0, False, False
    for cell in range(board.cell_count):
        if board.owner[cell] != FREE:
            continue
        weight = proof.weight[ATTACKER, cell] + proof.weight[DEFENDER, cell]
        defender_has_line |= proof.weight[DEFENDER, cell] > 0
        if proof.repeats[cell] or not is_playable(board, cell) or is_short(board, mover, cell, 1):
            continue
        if proof.shortcuts & DOMINATION and weight == 0:  # Cells on no live line are all alike.
            if has_idle_cell:
                continue
            has_idle_cell = True
        proof.rating[count] = CELL - cell - (weight << 10)
        count += 1
    if not defender_has_line:
        return _settle(children, CELL - (proof.rating[0] & CELL)) if mover == DEFENDER else 0
    _list_by_rating(proof, children, count)
    return count


@kernel
def _expand_gravity(
    board: BoardState, proof: Proof, children: Array, mover: int, moves_left: int
) -> int:
    """Only a threat on a playable cell forces anything, and only for the one move."""
    must, heeds_threats = NO_CELL, proof.shortcuts & FORCED_REPLIES != 0
    for cell in range(board.cell_count):
        if is_playable(board, cell):
            if is_short(board, mover, cell, 1):
                return _settle(children, cell)
            if heeds_threats and is_short(board, 1 - mover, cell, 1):
                must = cell
    if survey.take_survey(board, proof, moves_left) == 0:  # The attacker has no live line.
        return _settle(children, _any_move(board)) if mover == DEFENDER else 0
    count = 0
    for cell in range(board.cell_count):
        is_wanted = not proof.repeats[cell] if must == NO_CELL else cell == must
        if not is_wanted or not is_playable(board, cell):
            continue
        above = cell - board.columns
        if heeds_threats and above >= 0 and is_short(board, 1 - mover, above, 1):
            continue  # The opponent would win on top of it.
        weight = proof.weight[ATTACKER, cell] + proof.weight[DEFENDER, cell]
        proof.rating[count] = CELL - cell + (weight << 10)
        count += 1
    _list_by_rating(proof, children, count)
    return count


@kernel
def _list_by_rating(proof: Proof, children: Array, count: int) -> None:
    """Order the moves, and let their places be their first proof numbers."""
    for i in range(count):
        place = _place_of(proof, i, count)
        child = children[place]
        child.cell = CELL - (proof.rating[i] & CELL)
        child.to_win, child.to_fail = 1 + place, 1


@kernel
def _settle(children: Array, cell: int) -> int:
    children[0].cell, children[0].to_win, children[0].to_fail = cell, 0, INFINITE
    return 1


@kernel
def _any_move(board: BoardState) -> int:
    for cell in range(board.cell_count):
        if is_playable(board, cell):
            return cell
    return NO_CELL
