"""Alpha-beta search to a limited depth under gravity, on any board. Its scores are estimates."""

from ttt.engine.boards.arrays import (
    DECISIVE,
    FAR,
    HIGHEST,
    NO_CELL,
    PLY,
    UNBOUNDED,
    Array,
    BoardState,
    Lookahead,
    Record,
)
from ttt.engine.boards.kernels.jit import kernel
from ttt.engine.boards.kernels.lookahead import SALTS
from ttt.engine.boards.kernels.marks import GAP, lift, need_of, place

FAVOURITE = 1 << 60  # The appeal of the move that did best the last time.


def look_down(board: BoardState, ahead: Lookahead, frames: Array, memory: Array, work: int) -> bool:
    """Search for about `work` nanoseconds' worth. True once the root has tried all its moves."""
    board.work = board.nodes = ahead.hits = ahead.misses = ahead.added = 0
    while board.work < work:
        height = ahead.height
        side, frame = height & 1, frames[height]
        entry = memory[frame.hash & (len(memory) - 1)]
        if frame.tried < 0:  # Just arrived.
            _open(board, ahead, frame, entry)
            board.nodes += 1
            board.work += 100 + 2 * board.cell_count + 20 * board.k

        cell = _next_move(board, ahead, frame)
        if cell != NO_CELL:
            is_whole = height == 0 and ahead.scores_all != 0
            below, frame.cell = frames[height + 1], cell
            below.alpha = -frame.beta
            below.beta = -frame.alpha if is_whole else -max(frame.alpha, frame.best)
            below.depth = frame.depth - frame.cost
            below.hash, below.tried = frame.hash ^ SALTS[side, cell], -1
            ahead.has_line = ahead.threats[side, cell] > 0
            _drop(board, ahead, side, cell)
            continue
        if height == 0:
            return True
        if frame.tried:
            _remember(ahead, frame, entry)
        above, score = frames[height - 1], -frame.best
        _take_back(board, ahead, 1 - side, above.cell)
        if height == 1:
            ahead.scores[above.cell] = score
        if score > above.best:
            above.best, above.best_cell = score, above.cell
        above.tried += 1
    return False


@kernel
def _open(board: BoardState, ahead: Lookahead, frame: Record, entry: Record) -> None:
    """Score the position outright in `frame.best`, or rate its moves."""
    height = ahead.height
    side, free = height & 1, ahead.free - height
    frame.tried = frame.width = frame.best = 0
    if height and ahead.has_line:
        frame.best = DECISIVE + free if board.misere else -DECISIVE - free
        return
    if free == 0 or height == HIGHEST - 1:
        return

    must = NO_CELL
    if height and not board.misere:  # The root scores even its bad moves.
        for cell in ahead.landing[: board.columns]:
            if cell >= 0 and ahead.threats[side, cell]:
                frame.best = DECISIVE + free - 1
                return
            if cell >= 0 and ahead.threats[1 - side, cell]:
                must = cell
    if frame.depth <= 0 and must == NO_CELL:  # A position with a block to make is not at rest.
        frame.best = _estimate(board, ahead) if side == 0 else -_estimate(board, ahead)
        return

    favourite = NO_CELL if height else ahead.favourite
    if height and entry.check == frame.hash >> 32:
        ahead.hits += 1
        favourite = entry.cell
        if entry.depth >= frame.depth and (entry.low >= frame.beta or entry.high <= frame.alpha):
            frame.best = entry.low if entry.low >= frame.beta else entry.high
            return
    else:
        ahead.misses += 1

    frame.best, frame.cost = -UNBOUNDED, PLY if must == NO_CELL else 0
    for column in range(board.columns):
        cell, appeal = ahead.landing[column], 0
        is_banned = height == 0 and cell >= 0 and ahead.banned[cell]
        if cell >= 0 and must in (NO_CELL, cell) and not is_banned:
            lines = board.starts[cell + 1] - board.starts[cell]
            appeal = FAVOURITE if cell == favourite else 1 + lines + ahead.history[side, cell]
            frame.width += 1
        ahead.appeal[height, column] = appeal


@kernel
def _next_move(board: BoardState, ahead: Lookahead, frame: Record) -> int:
    """The most appealing move that is left, or NO_CELL if none is needed."""
    if frame.tried == frame.width or frame.best >= frame.beta:
        return NO_CELL
    appeal, chosen = ahead.appeal[ahead.height], 0
    for column in range(1, board.columns):
        if appeal[column] > appeal[chosen]:
            chosen = column
    appeal[chosen] = 0
    return int(ahead.landing[chosen])


@kernel
def _estimate(board: BoardState, ahead: Lookahead) -> int:
    """Side 0's lead in open lines, and in the threats that the columns would come to."""
    score = ahead.lead
    for column in range(board.columns):
        cell = ahead.landing[column]
        while cell >= 0:
            if ahead.threats[0, cell]:
                score += ahead.threat_worth[0, cell]
            if ahead.threats[1, cell]:
                score -= ahead.threat_worth[1, cell]
            if ahead.threats[ahead.heir[cell], cell]:  # Play would hardly get past it.
                break
            cell -= board.columns
    return int(score)


@kernel
def _remember(ahead: Lookahead, frame: Record, entry: Record) -> None:
    ahead.added += entry.check == 0
    entry.check, entry.cell, entry.depth = frame.hash >> 32, frame.best_cell, frame.depth
    entry.low = frame.best if frame.best > frame.alpha else -UNBOUNDED
    entry.high = frame.best if frame.best < frame.beta else UNBOUNDED
    if frame.best >= frame.beta and frame.depth > 0:
        ahead.history[ahead.height & 1, frame.best_cell] += (frame.depth // PLY) ** 2


@kernel
def _drop(board: BoardState, ahead: Lookahead, side: int, cell: int) -> None:
    _count_lines(board, ahead, cell, -1)
    place(board, side, cell)
    _count_lines(board, ahead, cell, 1)
    ahead.landing[cell % board.columns] = cell - board.columns
    ahead.height += 1


@kernel
def _take_back(board: BoardState, ahead: Lookahead, side: int, cell: int) -> None:
    _count_lines(board, ahead, cell, -1)
    lift(board, side, cell)
    _count_lines(board, ahead, cell, 1)
    ahead.landing[cell % board.columns] = cell
    ahead.height -= 1


@kernel
def _count_lines(board: BoardState, ahead: Lookahead, cell: int, way: int) -> None:
    """Add (1) or remove (-1) the worth and the threats of the lines through the cell."""
    lead = 0
    for i in range(board.starts[cell], board.starts[cell + 1]):
        line = board.through[i]
        state = board.state[line]
        first, second = min(need_of(state, 0), FAR), min(need_of(state, 1), FAR)
        lead += ahead.line_worth[line, 0, first] - ahead.line_worth[line, 1, second]
        if first == 1:
            ahead.threats[0, state >> GAP] += way
        if second == 1:
            ahead.threats[1, state >> GAP] += way
    ahead.lead += way * lead
