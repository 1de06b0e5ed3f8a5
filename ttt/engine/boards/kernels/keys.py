"""One key for all the positions that are the same game, and the table that is filed by it.

Threads share the table with no lock. A row's seal is its facts XOR the hash of its key, so a row
that two threads wrote at once, or that is read while it is written, fails the test and is ignored.
"""

from ttt.engine.boards.arrays import (
    ATTACKER,
    BLOCKED,
    DEAD,
    DEFENDER,
    FACTS,
    FREE,
    INFINITE,
    KEY,
    SEAL,
    WAYS,
    Array,
    BoardState,
    Proof,
    Shortcut,
)
from ttt.engine.boards.kernels.jit import kernel
from ttt.engine.boards.kernels.marks import need_of, place
from ttt.engine.boards.kernels.survey import covers

DEAD_CELLS, TWINS = Shortcut.DEAD_CELLS.value, Shortcut.TWINS.value

# A row's facts, from the lowest bit: two proof numbers, the plies allowed, the kind of question,
# and the logarithm of the work that they took.
TO_FAIL, LIMIT, KIND, EFFORT = 22, 44, 54, 56
HUGE = (1 << TO_FAIL) - 1  # The cap on a proof number.


@kernel
def simplify(board: BoardState, proof: Proof) -> None:
    """Give the defender one of each pair of twins, and fill `proof.look`.

    Twins lie on the very same open lines, all the attacker's. The defender could answer either
    with the other, so those lines are as good as blocked.
    """
    size, is_changed = board.cell_count, True
    while is_changed:
        is_changed = False
        for cell in range(size):
            proof.touched[0, cell] = proof.touched[1, cell] = proof.signature[cell] = 0
        for word in range((board.line_count + 63) >> 6):
            attack = defence = 0
            for bit in range(min(64, board.line_count - 64 * word)):
                state = board.state[64 * word + bit]
                attack |= (need_of(state, ATTACKER) < BLOCKED) << bit
                defence |= (need_of(state, DEFENDER) < BLOCKED) << bit
            proof.live[word] = attack
            crossing = proof.crossing[word * size :]
            for cell in range(size):
                proof.touched[ATTACKER, cell] |= crossing[cell] & attack
                proof.touched[DEFENDER, cell] |= crossing[cell] & defence
                signature = proof.signature[cell] + (crossing[cell] & attack)
                proof.signature[cell] = signature * proof.mixer
        if board.misere or not proof.shortcuts & TWINS:
            break
        for cell in range(size):
            is_open = (board.owner[cell] == FREE) & (proof.touched[ATTACKER, cell] != 0)
            if is_open & (proof.touched[DEFENDER, cell] == 0):
                slot = (proof.signature[cell] >> 56) & 255
                twin, proof.namesake[slot] = proof.namesake[slot] + 0, cell
                if (
                    (proof.signature[twin] == proof.signature[cell]) & (twin < cell)
                    and board.owner[twin] == FREE
                    and proof.touched[DEFENDER, twin] == 0
                    and covers(board, proof, cell, twin)
                    and covers(board, proof, twin, cell)
                ):
                    place(board, DEFENDER, cell)
                    proof.gifts[proof.gift_count], is_changed = cell, True
                    proof.gift_count += 1
    # Under misère or gravity a free cell is a move to spare, even if it is on no line.
    always = proof.shortcuts & DEAD_CELLS == 0
    kept = FREE if board.misere or board.gravity else DEAD
    for cell in range(size):
        owner, is_open = board.owner[cell], (proof.touched[0, cell] | proof.touched[1, cell]) != 0
        proof.look[cell] = owner if is_open | always | (owner == kept) else DEAD


@kernel
def make_key(board: BoardState, proof: Proof, images: Array, salts: Array, kind: int) -> int:
    """Write the key of `proof.look` as seen under one chosen symmetry, and return its hash.

    The symmetry with the least view is chosen, so that mirror images agree. Any would be sound.
    """
    size, count, views = board.cell_count, len(images), proof.views
    marks, key = 0, proof.keys[proof.depth]
    for cell in range(size):
        proof.rating[marks] = cell
        marks += proof.look[cell] != FREE
    least = 1 << 62
    for symmetry in range(count):
        views[symmetry] = 0
    for mark in range(marks):
        cell = proof.rating[mark]
        row = salts[proof.look[cell], cell]
        for symmetry in range(count):
            views[symmetry] ^= row[symmetry]
    for symmetry in range(count):
        least = min(least, (views[symmetry] * 0x10000) + symmetry)
    words = (size + 31) >> 5
    for word in range(words):
        key[word] = 0
    for mark in range(marks):
        cell = proof.rating[mark]
        image = images[least & 0xFFFF, cell]
        key[image >> 5] |= (proof.look[cell] ^ FREE) << (2 * (image & 31))
    hashed = kind + 1
    for word in range(words):
        hashed = (hashed * proof.mixer + key[word] + (key[word] >> 32)) * proof.mixer
        hashed ^= (hashed >> 32) & 0xFFFFFFFF
    return hashed


@kernel
def find_repeats(board: BoardState, proof: Proof, images: Array) -> None:
    """Mark each cell that a symmetry of this position maps to an earlier one."""
    size = board.cell_count
    for cell in range(size):
        proof.repeats[cell] = False
    for symmetry in range(1, len(images)):
        if proof.views[symmetry] == proof.views[0]:
            same = 0
            while same < size and proof.look[same] == proof.look[images[symmetry, same]]:
                same += 1
            if same == size:
                for cell in range(size):
                    proof.repeats[cell] |= images[symmetry, cell] < cell


@kernel
def find(table: Array, key: Array, hashed: int, kind: int) -> tuple[int, int]:
    """The row and the facts of this very position; or else the row that took least work, and 0."""
    first = weakest = hashed & (len(table) - WAYS)
    for row in range(first, first + WAYS):
        facts = table[row, FACTS]
        if facts ^ table[row, SEAL] == hashed and (facts >> KIND) & 3 == kind:
            column = KEY
            while column < table.shape[1] and table[row, column] == key[column - KEY]:
                column += 1
            if column == table.shape[1]:
                return row, facts
        weakest = row if facts < table[weakest, FACTS] else weakest
    return weakest, 0


@kernel
def numbers_in(facts: int, mover: int, limit: int) -> tuple[int, int]:
    """The proof numbers, or two zeros if the facts do not bear on a win within `limit` plies.

    A win in some plies is a win in any more, and a failure also holds for any fewer.
    """
    to_win, to_fail, allowed = facts & HUGE, (facts >> TO_FAIL) & HUGE, (facts >> LIMIT) & 1023
    carried = to_win if (limit > allowed) == (mover == ATTACKER) else to_fail
    if facts == 0 or (limit != allowed and carried):
        return 0, 0
    return to_win if to_fail else INFINITE, to_fail if to_win else INFINITE
