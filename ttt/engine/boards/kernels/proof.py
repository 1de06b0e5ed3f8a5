"""Depth-first proof-number search of one question: can the attacker win within so many plies?

The attacker gets its way by winning in time, and the defender by anything else. Each position has
two numbers: the estimated work to show that its mover gets its way (`to_win`), and to show that it
does not (`to_fail`). Only a proof makes either of them 0. The search stays with the cheapest move
until its numbers pass bounds that say another move has become the better bet.
"""

from ttt.engine.boards.arrays import (
    BLOCKED,
    DEFENDER,
    FACTS,
    FIELD,
    INFINITE,
    KEY,
    NO_LIMIT,
    SEAL,
    Array,
    BoardState,
    Proof,
    Record,
    Shortcut,
)
from ttt.engine.boards.kernels import keys
from ttt.engine.boards.kernels.expansion import expand
from ttt.engine.boards.kernels.jit import kernel
from ttt.engine.boards.kernels.keys import EFFORT, HUGE, KIND, LIMIT, TO_FAIL, find, numbers_in
from ttt.engine.boards.kernels.marks import lift, place

TRANSPOSITIONS, BLOCKING_ONLY = Shortcut.TRANSPOSITIONS.value, Shortcut.BLOCKING_ONLY.value

# Under misère or gravity the numbers say little, so staying with a move wastes least.
LONG_PATIENCE = 1000


def prove(
    board: BoardState,
    proof: Proof,
    frames: Array,
    stack: Array,
    images: Array,
    salts: Array,
    table: Array,
    busy: Array,
    work: int,
) -> bool:
    """Search for about `work` nanoseconds' worth. True once the root's children hold the answer."""
    board.work = board.nodes = proof.hits = proof.misses = proof.added = 0
    may_yield = proof.shortcuts & BLOCKING_ONLY != 0 and not board.misere
    is_stale = False  # Whether another thread has settled a position on the path, so back out.
    for depth in range(1, proof.depth):
        is_stale |= max(_recall(proof, table, frames[depth], depth)) == INFINITE
        if is_stale:
            frames[depth].win_bound = frames[depth + 1].win_bound = 0
    if proof.thread:  # See what the others have learned.
        for depth in range(proof.depth):
            frames[depth].peeks = frames[depth].count if frames[depth].count > 1 else 0
    while board.work < work:
        depth = proof.depth
        frame, mover = frames[depth], proof.turn ^ (depth & 1)
        children, to_win, to_fail = stack[frame.first :], 0, 0
        if frame.is_new:
            frame.gifts, frame.began = proof.gift_count, proof.opened
            keys.simplify(board, proof)
            frame.kind = 2 * proof.blocks_only + mover
            frame.hash = keys.make_key(board, proof, images, salts, frame.kind)
            to_win, to_fail = _recall(proof, table, frame, depth)
            seen = to_win + to_fail > 0
            proof.hits, proof.misses = proof.hits + seen, proof.misses + (not seen)
            board.nodes += 1
            board.work += 200 + board.line_count * (1 + board.cell_count // 128) + len(images)
            if to_win < frame.win_bound and to_fail < frame.fail_bound:
                keys.find_repeats(board, proof, images)
                frame.is_new, frame.count = False, expand(board, proof, children, mover, seen)
                for i in range(frame.count):
                    children[i].hash = children[i].yields = 0
                if mover == DEFENDER and frame.count > 1 and may_yield and not proof.blocks_only:
                    _add_yielding_move(proof, frame, children)
                peeks = min(frame.count, int(proof.peeks[mover])) if depth else frame.count
                frame.peeks = peeks if frame.count > 1 else 0
                proof.opened += 1
                board.work += 500 + 3 * board.line_count * board.k

        if not frame.is_new:
            below = frames[depth + 1]
            to_win, to_fail, goes_on = _choose(board, proof, frame, below, children, busy)
            busy[frame.hash & (len(busy) - 1)] = proof.thread if goes_on else 0
            if goes_on:
                below.is_new, below.first = True, frame.first + frame.count
                place(board, mover, children[frame.chosen].cell)
                if children[frame.chosen].yields:
                    _block_defender(board, proof, 1)
                proof.depth += 1
                continue
            if depth == 0:
                return True
            _store(proof, table, frame, to_win, to_fail)

        child = stack[frames[depth - 1].first + frames[depth - 1].chosen]
        child.hash = frame.hash
        if to_win + to_fail:
            child.to_win, child.to_fail = to_fail, to_win
        while proof.gift_count > frame.gifts:
            proof.gift_count -= 1
            lift(board, DEFENDER, proof.gifts[proof.gift_count])
        if child.yields:
            _block_defender(board, proof, -1)
        lift(board, 1 - mover, child.cell)
        proof.depth -= 1
    return False


@kernel
def _add_yielding_move(proof: Proof, frame: Record, children: Array) -> None:
    """Offer the defender its likeliest move again, in the game where it only blocks.

    That game is simpler, and to hold it is to hold the real one. To lose it means nothing.
    """
    extra, potential = children[frame.count], min(proof.potentials[proof.depth], 16)
    extra.cell, extra.hash, extra.to_win = children[0].cell, 0, children[0].to_win
    extra.yields = 1 + 256 * proof.yielding[0] * potential ** proof.yielding[1]
    frame.count += 1


@kernel
def _block_defender(board: BoardState, proof: Proof, way: int) -> None:
    """Close all the defender's lines (1), or open them again (-1)."""
    proof.blocks_only += way
    for line in range(board.line_count):
        board.state[line] += way * (BLOCKED << FIELD)


@kernel
def _choose(
    board: BoardState, proof: Proof, frame: Record, below: Record, children: Array, busy: Array
) -> tuple[int, int, bool]:
    """The position's numbers, and whether to go on: into `frame.chosen`, with the bounds `below`.

    One good move is enough, but to fail every move has to fail.
    """
    mover, total = proof.turn ^ (proof.depth & 1), 0
    to_win = cheapest = runner_up = INFINITE
    board.work += 20 + 2 * frame.count
    for i in range(frame.count):
        cost = children[i].to_win
        if cost == 0:
            if frame.count > 1:
                proof.killers[proof.depth] = children[i].cell
            return 0, INFINITE, False
        if children[i].yields:
            cost = 1 + cost * children[i].yields // 256 if cost < INFINITE else INFINITE
        else:
            total += children[i].to_fail
        to_win = min(to_win, cost)
        visitor = busy[children[i].hash & (len(busy) - 1)] if proof.thread else 0
        if visitor and visitor != proof.thread and cost < INFINITE:
            cost = int(cost * proof.crowding[mover])
        if cost < cheapest:
            frame.chosen, cheapest, runner_up = i, cost, cheapest
        elif cost < runner_up:
            runner_up = cost
    if total == 0:
        return INFINITE, 0, False
    if frame.peeks:  # With no room to search in, the child is only looked up.
        frame.chosen = frame.peeks = frame.peeks - 1
        below.win_bound = below.fail_bound = 0
        return 0, 0, True
    toll = int(proof.toll) if frame.count == 1 and mover == DEFENDER else 1
    patience = LONG_PATIENCE if board.misere or board.gravity else proof.patience[mover]
    child = children[frame.chosen]
    # One side's success is the other's failure, so the two bounds swap on the way down.
    fail_bound = min(frame.win_bound, int(min(runner_up, HUGE) * (1 + patience)) + 1)
    win_bound = (frame.fail_bound + toll - 1) // toll - (total - child.to_fail)
    if child.yields:
        fail_bound, win_bound = min(fail_bound, HUGE) * 256 // child.yields, INFINITE
    # A child that is chosen only because of another thread needs room of its own.
    fail_bound = max(
        fail_bound, child.to_win + 1 + (child.to_win // 4 if cheapest != to_win else 0)
    )
    below.fail_bound = fail_bound if fail_bound <= HUGE else INFINITE
    below.win_bound = win_bound if win_bound <= HUGE else INFINITE
    goes_on = to_win < frame.win_bound and total * toll < frame.fail_bound
    return min(to_win, HUGE), min(total * toll, HUGE), goes_on


@kernel
def _limit_at(proof: Proof, depth: int) -> int:
    return NO_LIMIT if proof.limit == NO_LIMIT else int(proof.limit - depth)


@kernel
def _recall(proof: Proof, table: Array, frame: Record, depth: int) -> tuple[int, int]:
    """The numbers that the table holds for the position at this depth, or two zeros."""
    if depth == 0 or not proof.shortcuts & TRANSPOSITIONS:  # The root has to name its move.
        return 0, 0
    _, facts = find(table, proof.keys[depth], frame.hash, frame.kind)
    return numbers_in(facts, frame.kind & 1, _limit_at(proof, depth))


@kernel
def _store(proof: Proof, table: Array, frame: Record, to_win: int, to_fail: int) -> None:
    """Keep the numbers, unless another thread has settled the position meanwhile."""
    key, kind, limit = proof.keys[proof.depth], frame.kind, _limit_at(proof, proof.depth)
    row, old = find(table, key, frame.hash, kind)
    if max(numbers_in(old, kind & 1, limit)) == INFINITE:
        return
    effort, nodes = 0, proof.opened - frame.began + (1 << (old >> EFFORT))
    while nodes >> (effort + 1):
        effort += 1
    facts = min(to_win, HUGE) | (min(to_fail, HUGE) << TO_FAIL) | (limit << LIMIT)
    facts |= (kind << KIND) | (effort << EFFORT)
    proof.added += table[row, FACTS] == 0
    table[row, FACTS], table[row, SEAL] = facts, facts ^ frame.hash
    for column in range(KEY, table.shape[1]):
        table[row, column] = key[column - KEY]
