"""Forcing sequences: wins made only of threats, each of which leaves the opponent one reply.

A sequence that is found is a proof. Finding none proves nothing, so this search is free to cut
corners. None of it holds under misère.
"""

from ttt.engine.boards.arrays import FREE, LONGEST_SEQUENCE, NO_CELL, WIDEST_SEQUENCE, BoardState
from ttt.engine.boards.kernels.jit import kernel
from ttt.engine.boards.kernels.marks import GAP, is_short, lift, need_of, place

# A search with this much effort may play so many threats that lead to no other at once.
THOROUGH, IDLE_THREATS = 200, 2


@kernel
def find_sequence(board: BoardState, side: int, must: int, moves_left: int, effort: int) -> int:
    """The plies of a forced win for `side`, who moves first; 0 if `effort` steps find none.

    `must` is the one cell that the opponent threatens to win on, or NO_CELL. The win takes at
    most `moves_left` marks. Its cells are left in `board.found`, and the board as it was.
    """
    last_step = min(moves_left - 2, LONGEST_SEQUENCE - 1)
    if last_step < 0:
        return 0
    step = plies = known = 0
    board.idles[0] = IDLE_THREATS if effort >= THOROUGH else 0
    while True:
        _list_threats(board, side, step, known)
        effort -= 1
        board.nodes += 1
        board.work += 120
        board.tried[step], board.musts[step] = -1, must
        if _find_fork(board, step, must):
            plies = 2 * step + 3
        while plies or effort <= 0 or step == last_step or not _next_threat(board, side, step):
            if step == 0:
                return plies
            step -= 1
            lift(board, 1 - side, board.found[2 * step + 1])
            lift(board, side, board.found[2 * step])
        tried = board.tried[step] % board.listed[step]
        board.found[2 * step] = board.cells[step, tried]
        board.found[2 * step + 1] = board.replies[step, tried]
        known = board.pair_count[side]
        place(board, side, board.found[2 * step])
        must = place(board, 1 - side, board.found[2 * step + 1])
        step += 1


@kernel
def _list_threats(board: BoardState, side: int, step: int, known: int) -> None:
    """List the threats on all but the first `known` pairs, then those left from the step before."""
    count, cells, replies = 0, board.cells, board.replies
    for pair in range(board.pair_count[side] - 1, known - 1, -1):
        line = board.pairs[side, pair]
        if need_of(board.state[line], side) == 2 and count < WIDEST_SEQUENCE:
            spot = line * board.k
            while board.owner[board.lines[spot]] != FREE:
                spot += 1
            one = board.lines[spot]
            other = (board.state[line] >> GAP) - one
            cells[step, count] = replies[step, count + 1] = one
            replies[step, count] = cells[step, count + 1] = other
            board.asleep[step, count] = board.asleep[step, count + 1] = False
            count += 2
    inherited = board.listed[step - 1] if step else 0
    for i in range(min(inherited, WIDEST_SEQUENCE - count)):
        cells[step, count] = one = cells[step - 1, i]
        replies[step, count] = reply = replies[step - 1, i]
        board.asleep[step, count] = board.asleep[step - 1, i]
        count += (board.owner[one] == FREE) & (board.owner[reply] == FREE)
    board.listed[step] = count


@kernel
def _find_fork(board: BoardState, step: int, must: int) -> bool:
    """Look for one cell that makes two threats, and end `board.found` with those three cells."""
    for i in range(board.listed[step]):
        board.partner[board.cells[step, i]] = board.replies[step, i]
    for i in range(board.listed[step]):
        cell, reply = board.cells[step, i], board.replies[step, i]
        if board.partner[cell] != reply and must in (NO_CELL, cell + 0):
            board.found[2 * step] = cell
            board.found[2 * step + 1] = reply
            board.found[2 * step + 2] = board.partner[cell]
            return True
    return False


@kernel
def _next_threat(board: BoardState, side: int, step: int) -> bool:
    """Move `board.tried` on to the next threat worth playing. If there is a `must`, it is there.

    It goes round the list twice, first for threats that lead to another. One that was tried sleeps:
    playing it later would only reach the same marks in another order. It still counts toward forks.
    """
    must, listed, idles = board.musts[step], board.listed[step], board.idles[step]
    rounds = 2 if idles and must == NO_CELL else 1
    for turn in range(board.tried[step] + 1, rounds * listed):
        is_idle = turn >= listed
        i = turn - listed * is_idle
        cell = board.cells[step, i] + 0
        is_open = must == NO_CELL and not board.asleep[step, i]
        if cell == must or (is_open and (is_idle or is_short(board, side, cell, 3))):
            board.tried[step], board.asleep[step, i] = turn, True
            board.idles[step + 1] = idles - is_idle
            return True
    return False


@kernel
def find_zone(board: BoardState, side: int, moves_left: int, effort: int) -> int:
    """Would `side` have a forcing sequence if its opponent passed? Returns how many were found.

    A mark can spoil a sequence only on its cells, or by making a threat at some point in it. So
    a defence has to be on a cell whose count in `board.zone` is the number returned.
    """
    for cell in range(board.cell_count):
        board.zone[cell] = 0
    wins, other = 0, 1 - side
    while True:
        plies = find_sequence(board, side, NO_CELL, moves_left, effort)
        if not plies:
            return wins
        before = board.pair_count[other]
        for ply in range(plies):
            board.zone[board.found[ply]] += board.zone[board.found[ply]] == wins
            if ply < plies - 3:
                place(board, side ^ (ply & 1), board.found[ply])
        after = board.pair_count[other]
        for ply in range(plies - 4, -1, -1):
            lift(board, side ^ (ply & 1), board.found[ply])
        for pair in range(after):  # Lifting leaves the newer pairs in place above the stack.
            line = board.pairs[other, pair]
            if pair >= before or need_of(board.state[line], other) == 2:
                for spot in range(line * board.k, (line + 1) * board.k):
                    board.zone[board.lines[spot]] += board.zone[board.lines[spot]] == wins
        wins, moves_left = wins + 1, plies // 2  # A shorter sequence leaves fewer defences.
