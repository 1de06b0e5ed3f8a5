"""Principal-variation search to a limited depth, for positions that cannot be proved in time.

It tries only the most appealing moves, the later ones less deeply, and it trusts hashes, so its
scores are always estimates. Threats get special care: a forced reply costs no depth, and a side
that faces a forcing sequence tries only the moves that might spoil it, at little cost.
"""

import numpy as np

from ttt.engine.boards.arrays import (
    ATTACK,
    COMPLETION,
    DECISIVE,
    DEFENCE,
    FORCE,
    FREE,
    HIGHEST,
    NO_CELL,
    PLY,
    THREAT,
    TO_MOVER,
    TO_WAITER,
    UNBOUNDED,
    Array,
    BoardState,
    Lookahead,
    Record,
)
from ttt.engine.boards.kernels.forcing import find_sequence, find_zone
from ttt.engine.boards.kernels.jit import kernel
from ttt.engine.boards.kernels.marks import completing_cells, is_short, lift, place

TRAIT, RANK = (1 << 12) - 1, (1 << 10) - 1  # Masks. The low bits of an appeal name its cell.
ROOT_WIDTH, LAST_HOPES = 24, 12  # The moves tried at the root, and the extra ones before giving up.
LOGS = np.log(np.arange(1, 33)).round(3)  # Rounded, so as to be the same on every machine.
SALTS = np.random.default_rng(0).integers(1 << 62, size=(2, 625))


def look_ahead(
    board: BoardState,
    ahead: Lookahead,
    frames: Array,
    links: Array,
    traits: Array,
    memory: Array,
    work: int,
) -> bool:
    """Search for about `work` nanoseconds' worth. True once the root has tried all its moves."""
    board.work = board.nodes = ahead.hits = ahead.misses = ahead.added = 0
    while board.work < work:
        height = ahead.height
        side, frame = height & 1, frames[height]
        entry = memory[frame.hash & (len(memory) - 1)]
        if frame.tried < 0:  # Just arrived.
            _open(board, ahead, frame, entry)
            board.nodes += 1
            board.work += 150 + board.cell_count + 8 * len(links) // board.cell_count

        is_whole = height == 0 and ahead.scores_all != 0
        cell, cut = _next_move(board, ahead, frame)
        if cell != NO_CELL:
            alpha = frame.alpha if is_whole else max(frame.alpha, frame.best)
            is_threat = frame.cost and ahead.sums[side, cell] >> FORCE >= THREAT
            frame.full = frame.depth - (int(ahead.threat_cost) if is_threat else frame.cost)
            # A later move is expected to fall short, which a narrow, shallow search can show.
            is_scout, below = frame.tried > 0 and not is_whole, frames[height + 1]
            below.alpha, below.beta = -alpha - 1 if is_scout else -frame.beta, -alpha
            below.depth = max(frame.full - cut, min(frame.full, 0)) if is_scout else frame.full
            below.hash, below.tried, frame.cell = frame.hash ^ SALTS[side, cell], -1, cell
            place(board, side, cell)
            _reshape(ahead, links, traits, side, cell, 1)
            ahead.height += 1
            continue
        if height == 0:
            return True
        if frame.tried:
            _remember(ahead, frame, entry)
        above, score = frames[height - 1], -frame.best
        # If it did not fall short, search it again: to the full depth, then with the full window.
        if score > -frame.beta and frame.depth < above.full:
            frame.depth, frame.tried = above.full, -1
        elif -frame.alpha <= score < above.beta and frame.alpha != -above.beta:
            frame.alpha, frame.tried = -above.beta, -1
        else:
            lift(board, 1 - side, above.cell)
            _reshape(ahead, links, traits, 1 - side, above.cell, -1)
            if height == 1:
                ahead.scores[above.cell] = score
            if score > above.best:
                above.best, above.best_cell = score, above.cell
            above.tried += 1
            ahead.height -= 1
    return False


@kernel
def _reshape(ahead: Lookahead, links: Array, traits: Array, side: int, cell: int, way: int) -> None:
    """Bring the neighbours' windows up to date for a mark that is made (1) or taken back (-1)."""
    for i in range(ahead.starts[cell], ahead.starts[cell + 1]):
        slot, other, digit = links[i, 0], links[i, 1], way * links[i, 2]
        for viewer in range(2):
            old = ahead.windows[viewer, slot]
            ahead.windows[viewer, slot] = new = np.uint16(old + (digit << (viewer ^ side)))
            ahead.sums[viewer, other] += traits[new] - traits[old]


@kernel
def _open(board: BoardState, ahead: Lookahead, frame: Record, entry: Record) -> None:
    """Score the position outright in `frame.best`, or rate its moves.

    A force above THREAT means a threat that also builds something, as a sequence's first must.
    """
    height, plies_left = ahead.height, max(frame.depth, 0) / PLY
    side, free = height & 1, ahead.free - height
    frame.tried = frame.width = frame.best = 0
    if free == 0 or height == HIGHEST - 1:
        return
    favourite = NO_CELL if height else ahead.favourite
    is_narrow = frame.beta - frame.alpha == 1
    if height and frame.depth > 0:
        is_known = entry.check == frame.hash >> 32
        ahead.hits += is_known
        ahead.misses += not is_known
        if is_known:
            favourite, is_deep = entry.cell, entry.depth >= frame.depth and is_narrow
            if entry.low >= frame.beta and (is_deep or entry.low >= DECISIVE):
                frame.best = entry.low
                return
            if entry.high <= frame.alpha and (is_deep or entry.high <= -DECISIVE):
                frame.best = entry.high
                return

    frame.best, own_force, other_force = _appraise(board, ahead, side)
    sooner = DECISIVE + free  # The more cells a win leaves free, the better it is.
    if height and not board.misere:
        if own_force >= COMPLETION and completing_cells(board, side)[0] != NO_CELL:
            frame.best = sooner - 1
            return
        if other_force >= COMPLETION:
            must, is_fork = completing_cells(board, 1 - side)
            if is_fork:
                frame.best = 2 - sooner
                return
            if must != NO_CELL:
                frame.best, frame.cell, frame.width, frame.cost = -UNBOUNDED, must, 1, 0
                return
        effort = _at(ahead.effort, plies_left)
        plies = find_sequence(board, side, NO_CELL, (free + 1) // 2 * (own_force > THREAT), effort)
        if plies:
            frame.best = sooner - plies
            return
    if is_narrow and frame.best + _at(ahead.lost_lag, plies_left) <= frame.alpha:
        return
    dangers = 0  # A threat is followed a little past the horizon.
    if other_force > THREAT and frame.depth > -ahead.overtime and height and not board.misere:
        dangers = find_zone(board, 1 - side, free // 2, _at(ahead.guard_effort, plies_left))
    margin = _at(ahead.safe_lead, plies_left)
    if not dangers and (frame.depth <= 0 or (is_narrow and frame.best - margin >= frame.beta)):
        return

    _rate_moves(board, ahead, dangers, favourite)
    frame.best, frame.cost = -UNBOUNDED, max(1, int(ahead.defence_cost)) if dangers else PLY
    frame.width = max(2, _at(ahead.width, plies_left))
    if height == 0:
        # On an empty board only the rim tells cells apart, so the most central one is taken.
        frame.width = free if ahead.scores_all else ROOT_WIDTH if free < board.cell_count else 1


@kernel
def _appraise(board: BoardState, ahead: Lookahead, side: int) -> tuple[int, int, int]:
    """The estimate for the mover, and the greatest force that each side has on a free cell.

    A cell counts for about the square of its shapes' sum, as two on one cell beat two apart.
    """
    total = own_force = other_force = 0
    for cell in range(board.cell_count):
        is_free = board.owner[cell] == FREE
        own, other = ahead.sums[side, cell] * is_free, ahead.sums[1 - side, cell] * is_free
        gain, loss = (own >> TO_MOVER) & TRAIT, (other >> TO_WAITER) & TRAIT
        total += gain * (gain + ahead.mover_linear) - loss * (loss + ahead.waiter_linear)
        own_force, other_force = max(own_force, own), max(other_force, other)
    total = (total >> 8) + ahead.tempo
    return -total if board.misere else total, own_force >> FORCE, other_force >> FORCE


@kernel
def _rate_moves(board: BoardState, ahead: Lookahead, dangers: int, favourite: int) -> None:
    height = ahead.height
    side, appeal, sign = height & 1, ahead.appeal[height], -1 if board.misere else 1
    for cell in range(board.cell_count):
        attack, defence = ahead.sums[side, cell] >> ATTACK, ahead.sums[1 - side, cell] >> DEFENCE
        rating = 4 * TRAIT + sign * ((attack & TRAIT) + (defence & TRAIT))
        rating += ahead.history[side, cell] >> 8
        is_allowed = (board.owner[cell] == FREE) & (board.zone[cell] >= dangers)
        appeal[cell] = ((rating << 10) + ahead.rank[cell]) * is_allowed
    if board.misere or height == 0:
        for cell in range(board.cell_count):
            is_banned = height == 0 and ahead.banned[cell] != 0
            may_complete = board.misere and ahead.sums[side, cell] >> FORCE >= COMPLETION
            if is_banned or (may_complete and is_short(board, side, cell, 1)):
                appeal[cell] = 0
    if favourite != NO_CELL and appeal[favourite]:
        appeal[favourite] += 1 << 30


@kernel
def _next_move(board: BoardState, ahead: Lookahead, frame: Record) -> tuple[int, int]:
    """The most appealing move that is left, or NO_CELL; and how much less deep to search it."""
    # Before it gives a position up for lost, it tries more moves.
    width = frame.width + (LAST_HOPES if frame.best <= -DECISIVE else 0)
    if frame.width == 0 or frame.tried >= width or frame.best >= frame.beta:
        return NO_CELL, 0
    if frame.cost == 0:
        return NO_CELL if frame.tried else frame.cell, 0
    appeal, most = ahead.appeal[ahead.height], np.int32(0)
    for cell in range(board.cell_count):
        most = max(most, appeal[cell])
    if most == 0:
        frame.best = max(frame.best, ahead.height + 1 - ahead.free - DECISIVE)  # If none was safe.
        return NO_CELL, 0
    cell, rating = ahead.ranked[most & RANK], (most >> 10) & 0xFFFFF
    appeal[cell], frame.top = 0, max(frame.top, rating) if frame.tried else rating
    lateness = LOGS[min(max(frame.depth, 0) // PLY, 31)] * LOGS[min(frame.tried, 31)]
    cut = ahead.late_cut * lateness + ahead.dull_cut * min(frame.top - rating, 64) / 64
    return cell, int(cut * ahead.line_cut if frame.beta - frame.alpha > 1 else cut)


@kernel
def _at(pair: Array, plies: float) -> int:
    return int(pair[0] + pair[1] * plies)


@kernel
def _remember(ahead: Lookahead, frame: Record, entry: Record) -> None:
    if frame.depth <= 0:
        return
    if frame.best >= frame.beta and frame.cost:
        side, bonus = ahead.height & 1, min(frame.depth, 64)
        old = ahead.history[side, frame.best_cell]
        ahead.history[side, frame.best_cell] += bonus * int(256 * ahead.history_worth - old) // 1024
    is_same = entry.check == frame.hash >> 32
    if is_same and entry.depth > frame.depth + 2 * PLY and abs(frame.best) < DECISIVE:
        return
    ahead.added += entry.depth == 0
    if frame.best > frame.alpha or not is_same:
        entry.cell = frame.best_cell if frame.best > frame.alpha else NO_CELL
    entry.check, entry.depth = frame.hash >> 32, frame.depth
    entry.low = frame.best if frame.best > frame.alpha else -UNBOUNDED
    entry.high = frame.best if frame.best < frame.beta else UNBOUNDED
