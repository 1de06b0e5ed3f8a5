"""Depth-first search of one question under gravity: can the side to move reach a target score?

A win scores the free cells before its last mark, so sooner is more; a loss is the negative of
that, and a draw 0. With a target of 1 it asks for any win, and with 0 for any draw. The mover
reaches its target if, after some move, the opponent cannot reach 1 less that target.

No move is ever made that lets the opponent win at once, so nobody has a line to complete.
A position's moves are looked at side by side, each column in a lane of its own.
"""

from ttt.engine.boards.arrays import LANES, Array, Drops, Record
from ttt.engine.boards.kernels.bit_sets import best_hope, safe_moves, slanting_lines, threats
from ttt.engine.boards.kernels.drop_tables import (
    FAILS,
    LEAST_KEPT,
    OPEN,
    REACHES,
    Tables,
    hash_of,
    recall,
    store,
)
from ttt.engine.boards.kernels.jit import inlined
from ttt.engine.boards.kernels.lanes import (
    Lanes,
    count,
    greatest,
    read,
    spread,
    take,
    union,
    where,
    write,
)

NODE_WORK = 125
# A move's rank is its appeal, in the bits above its column.
COLUMN_BITS, COLUMN = 5, 31
DEFERRED, CLOSED = -(1 << 40), -(1 << 50)  # Added to a rank, and in place of one.


def search(drops: Drops, frames: Array, kept: Array, recent: Array, busy: Array, work: int) -> bool:
    """Search for about `work` nanoseconds' worth. True once the root's frame has its answer."""
    drops.nodes = drops.hits = drops.misses = drops.added = drops.added_to_kept = 0
    tables = kept, recent
    if not drops.opened:
        _set_up(drops, frames[0])
    if drops.thread:
        _catch_up(drops, frames, tables, busy)
    depth, last_node = drops.depth, work // NODE_WORK
    while drops.nodes < last_node:
        frame = frames[depth]
        if frame.tried < 0:
            drops.nodes += 1
            frame.began = drops.opened = drops.opened + 1
            _list_moves(drops, frame, tables)
        if frame.answer == OPEN:
            _choose(drops, frame, tables, busy)
        if frame.answer == OPEN:
            depth += 1
            _descend(drops, frame, frames[depth], busy)
            continue
        if depth == 0:
            return True
        store(drops, tables, frame)
        if _is_shared(drops, frame.free):
            busy[frame.hash & (len(busy) - 1)] = 0
        depth -= 1
        if frame.answer == FAILS:
            frames[depth].answer = REACHES
    drops.depth = depth
    return False


@inlined
def _set_up(drops: Drops, root: Record) -> None:
    """Work out the rest of the first frame from its marks."""
    marked = root.mine | root.theirs
    their_threats = threats(drops, spread(root.theirs), spread(drops.cells ^ marked))
    root.moves = union(safe_moves(drops, spread(marked), their_threats))
    # A key has a digit for each cell: 2 for the side that moves when the free cells are even.
    root.key = marked + (root.theirs if root.free & 1 else root.mine)
    root.mirror, root.tried = 0, -1
    for column in range(drops.width):
        stack = (root.key >> drops.offsets[column]) & ((1 << drops.across) - 1)
        root.mirror += stack << drops.mirror_offsets[column]


@inlined
def _list_moves(drops: Drops, frame: Record, tables: Tables) -> None:
    """Answer at once if some move is known to work. Else rank those that may."""
    frame.answer, frame.tried = OPEN, 0
    for first in range(0, drops.width, LANES):
        working = _survey(drops, frame, tables, first)
        if working:
            frame.answer, frame.move = REACHES, working & -working
            return


@inlined
def _survey(drops: Drops, frame: Record, tables: Tables, first: int) -> int:
    """The moves that are known to work, in `LANES` columns from the `first`; or 0, and ranks."""
    free, target = frame.free - 1, 1 - frame.target  # Both are the child's.
    move = frame.moves & read(drops.columns, first)
    mine, theirs = frame.mine | move, spread(frame.theirs)
    my_threats = threats(drops, mine, drops.cells ^ mine ^ theirs)
    replies = safe_moves(drops, mine | theirs, my_threats)
    hope, their_chances = best_hope(drops, theirs, mine, my_threats, free & 1)
    # Neither side wins with its next mark, unless there is no safe reply.
    least, most, if_stuck = min(3 - free, 0), max(free - 2, 0), min(1 - free, 0)
    low = where(replies, least, if_stuck)
    high = where(replies, where(hope < most, hope, most), if_stuck)
    working = union(move & (high < target))
    if working:
        return int(working)

    mirrored = move >> read(drops.offsets, first) << read(drops.mirror_offsets, first)
    mirror = frame.mirror + (mirrored << (free & 1))
    hashed = hash_of(frame.key + (move << (free & 1)), mirror)
    hopeful = move & (low < target)
    known = recall(drops, tables, hopeful, hashed, free, target)
    working = union(move & (known == FAILS))
    if working:
        return int(working)

    appeal = _appeal(drops, frame, move, my_threats, replies, their_chances)
    rank = appeal << COLUMN_BITS | read(drops.column_numbers, first)
    write(frame.ranks, first, where(hopeful & (known == OPEN), rank, CLOSED))
    write(frame.replies, first, replies)
    write(frame.hashes, first, hashed)
    write(frame.mirrors, first, mirror)
    return 0


@inlined
def _appeal(
    drops: Drops, frame: Record, move: Lanes, my_threats: Lanes, replies: Lanes, chances: Lanes
) -> Lanes:
    """A weighted sum, by `weights.DROPS`."""
    is_odd, mine = frame.free & 1, frame.mine | move
    role = 2 * is_odd + (frame.target <= 0)
    inherited = drops.upper if is_odd else ~drops.upper  # If the columns were filled in pairs.
    cell = count(move - 1) & 63
    appeal = drops.threat[role] * count(my_threats)
    appeal += drops.inherited_threat[role] * count(my_threats & inherited)
    appeal += drops.line[role] * take(drops.lines_through, cell)
    appeal += where(move & inherited, drops.inherited_cell[role], 0)
    appeal += drops.height[role] * take(drops.row_at, cell)
    appeal -= drops.reply[role] * count(replies)
    appeal -= drops.their_line[role] * slanting_lines(drops, drops.cells ^ mine)
    appeal -= drops.their_chance[role] * chances
    appeal -= where((move << 1) & my_threats, drops.spent_threat[role], 0)
    return appeal


@inlined
def _choose(drops: Drops, frame: Record, tables: Tables, busy: Array) -> None:
    """Put the next move to try in `frame.chosen`, or else give the frame its answer.

    Once the first move has failed, all will probably have to be tried. Another thread may have
    settled the next one meanwhile; if it is still at work there, the move goes to the back, once.
    """
    while True:
        rank = CLOSED
        for first in range(0, drops.width, LANES):
            rank = max(rank, greatest(read(frame.ranks, first)))
        if rank == CLOSED:
            frame.answer = FAILS
            return
        frame.chosen = column = rank & COLUMN
        frame.move, frame.ranks[column] = frame.moves & drops.columns[column], CLOSED
        frame.tried += 1
        if frame.tried == 1 or not _is_shared(drops, frame.free - 1):
            return
        hashed = frame.hashes[column]
        known = _recall_one(drops, tables, hashed, frame.free - 1, 1 - frame.target)
        if known == FAILS:
            frame.answer = REACHES
            return
        if known == OPEN:
            if busy[hashed & (len(busy) - 1)] != hashed or rank < DEFERRED // 2:
                return
            frame.ranks[column] = rank + DEFERRED


@inlined
def _descend(drops: Drops, frame: Record, below: Record, busy: Array) -> None:
    below.free, below.target, below.tried = frame.free - 1, 1 - frame.target, -1
    below.mine, below.theirs = frame.theirs, frame.mine | frame.move
    below.moves, below.hash = frame.replies[frame.chosen], frame.hashes[frame.chosen]
    below.key = frame.key + (frame.move << (below.free & 1))
    below.mirror = frame.mirrors[frame.chosen]
    if _is_shared(drops, below.free):
        busy[below.hash & (len(busy) - 1)] = below.hash


@inlined
def _catch_up(drops: Drops, frames: Array, tables: Tables, busy: Array) -> None:
    """Back out to the highest position on the path that another thread has settled meanwhile."""
    for depth in range(1, drops.depth + 1):
        frame = frames[depth]
        known = _recall_one(drops, tables, frame.hash, frame.free, frame.target)
        if known != OPEN:
            for left in frames[depth + 1 : drops.depth + 1]:
                busy[left.hash & (len(busy) - 1)] = 0
            frame.answer, frame.tried, drops.depth = known, 0, depth
            frame.began = drops.opened
            return


@inlined
def _is_shared(drops: Drops, free: int) -> bool:
    """Whether other threads can learn of a position with so many free cells."""
    return bool(drops.thread and free >= LEAST_KEPT)


@inlined
def _recall_one(drops: Drops, tables: Tables, hashed: int, free: int, target: int) -> int:
    only_one = read(drops.column_numbers, 0) == 0
    return int(greatest(recall(drops, tables, only_one, spread(hashed), free, target)))
