"""What the lines that can still be completed say: potentials, dominated cells and pairings."""

from ttt.engine.boards.arrays import ATTACKER, DEFENDER, FREE, NO_CELL, BoardState, Proof
from ttt.engine.boards.kernels.jit import kernel
from ttt.engine.boards.kernels.marks import need_of

COMPLETE = 1 << 40  # The worth of a complete line. Each missing mark halves it.


@kernel
def take_survey(board: BoardState, proof: Proof, moves_left: int) -> int:
    """Weigh the lines that `moves_left` marks could complete, and return the attacker's total.

    Both sides' lines go into `proof.live`.
    """
    for cell in range(board.cell_count):
        proof.weight[ATTACKER, cell] = proof.weight[DEFENDER, cell] = 0
    for word in range((board.line_count + 63) >> 6):
        proof.live[word] = 0
    potential, k = 0, board.k
    for side in range(2 - proof.blocks_only):
        for line in range(board.line_count):
            need = need_of(board.state[line], side)
            if need <= moves_left:
                # Very long lines are rounded up, which can only make the bound more cautious.
                worth = COMPLETE >> min(need, 40)
                proof.live[line >> 6] |= 1 << (line & 63)
                for spot in range(line * k, line * k + k):
                    proof.weight[side, board.lines[spot]] += worth
                potential += worth if side == ATTACKER else 0
    return potential


@kernel
def weigh_crossings(board: BoardState, proof: Proof, moves_left: int) -> None:
    """Fill `proof.crossed`. Only lines that meet on a free cell can make two threats at once."""
    for cell in range(board.cell_count):
        proof.crossed[cell] = 0
    for line in range(board.line_count):
        need = need_of(board.state[line], ATTACKER)
        if need <= moves_left:
            worth = COMPLETE >> min(need, 40)
            others, spots = -need * worth, range(line * board.k, (line + 1) * board.k)
            for spot in spots:
                cell = board.lines[spot] + 0
                others += proof.weight[ATTACKER, cell] * (board.owner[cell] == FREE)
            for spot in spots:
                proof.crossed[board.lines[spot]] += worth / COMPLETE * others


@kernel
def is_dominated(board: BoardState, proof: Proof, cell: int) -> bool:
    """Whether another free cell lies on all its live lines, and so is at least as good a move.

    Of cells that lie on the same lines the first is kept. There must be some live line.
    """
    weight = proof.weight[ATTACKER, cell] + proof.weight[DEFENDER, cell]
    if weight == 0:
        return True
    line = 0
    for i in range(board.starts[cell], board.starts[cell + 1]):
        line = board.through[i]
        if (proof.live[line >> 6] >> (line & 63)) & 1:
            break
    for spot in range(line * board.k, (line + 1) * board.k):
        rival = board.lines[spot] + 0
        lead = proof.weight[ATTACKER, rival] + proof.weight[DEFENDER, rival] - weight
        is_ahead = lead > 0 or (lead == 0 and rival < cell)
        if is_ahead and board.owner[rival] == FREE and covers(board, proof, rival, cell):
            return True
    return False


@kernel
def covers(board: BoardState, proof: Proof, cell: int, other: int) -> bool:
    """Whether every line of `proof.live` through `other` also crosses `cell`."""
    for word in range((board.line_count + 63) >> 6):
        row = word * board.cell_count
        if proof.crossing[row + other] & ~proof.crossing[row + cell] & proof.live[word]:
            return False
    return True


@kernel
def find_pairing(board: BoardState, proof: Proof, moves_left: int) -> bool:
    """Try to give each of the attacker's live lines two cells, with no cell in two pairs.

    The defender then answers each mark with its mate. The method is greedy, so it can miss a
    pairing; the line with the fewest cells to spare chooses first.
    """
    spare, surplus = proof.spare, 0
    for line in range(board.line_count):
        need = need_of(board.state[line], ATTACKER)
        spare[line] = need if need <= moves_left else 0
        surplus -= need <= moves_left
    cells = 0
    for cell in range(board.cell_count):
        proof.mate[cell] = NO_CELL
        cells += (board.owner[cell] == FREE) & (proof.weight[ATTACKER, cell] > 0)
    if cells + surplus < 0:
        return False  # With more lines than cells it is seldom worth the try.
    while True:
        board.work += 300
        tightest = COMPLETE
        for line in range(board.line_count):
            tightest = min(tightest, (spare[line] << 16) + line if spare[line] else COMPLETE)
        if tightest == COMPLETE or tightest >> 16 < 2:
            return tightest == COMPLETE
        one, other = _cheapest_pair(board, proof, tightest & 0xFFFF)
        proof.mate[one], proof.mate[other] = other, one
        for cell in (one, other):
            for i in range(board.starts[cell], board.starts[cell + 1]):
                line = board.through[i] + 0
                if _crosses(board, proof, one + other - cell, line):
                    spare[line] = 0
                elif spare[line] == 2:
                    return False
                elif spare[line]:
                    spare[line] -= 1


@kernel
def _crosses(board: BoardState, proof: Proof, cell: int, line: int) -> int:
    crossing: int = proof.crossing[(line >> 6) * board.cell_count + cell]
    return (crossing >> (line & 63)) & 1


@kernel
def _cheapest_pair(board: BoardState, proof: Proof, line: int) -> tuple[int, int]:
    """The two spare cells of `line` that serve the most other lines and rob the fewest."""
    count, best, least = 0, (NO_CELL, NO_CELL), 1 << 62
    for spot in range(line * board.k, (line + 1) * board.k):
        one = board.lines[spot] + 0
        if board.owner[one] != FREE or proof.mate[one] != NO_CELL or count == len(proof.choices):
            continue
        proof.choices[count], proof.rating[count] = one, 0
        for i in range(board.starts[one], board.starts[one + 1]):
            proof.rating[count] += _urgency(proof.spare[board.through[i]])
        for earlier in range(count):
            other, cost = proof.choices[earlier], 4 * (proof.rating[count] + proof.rating[earlier])
            for i in range(board.starts[one], board.starts[one + 1]):
                shared = board.through[i] + 0
                cost -= 10 * _urgency(proof.spare[shared]) * _crosses(board, proof, other, shared)
            if cost < least:
                best, least = (one, other), cost
        count += 1
    return best


@kernel
def _urgency(spare: int) -> int:
    return COMPLETE >> min(2 * spare, 40) if spare else 0
