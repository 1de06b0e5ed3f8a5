"""Depth-first search of one question under gravity: can the side to move reach a target score?

A win scores the free cells before its last mark, so sooner is more; a loss is the negative of
that, and a draw 0. With a target of 1 it asks for any win, and with 0 for any draw. The mover
reaches its target if, after some move, the opponent cannot reach 1 less that target.

No move is ever made that lets the opponent win at once, so nobody has a line to complete.
"""

from ttt.engine.boards.arrays import DROP_DATA, Array, Drops, Record
from ttt.engine.boards.kernels.bit_sets import (
    WORST,
    best_hope,
    count,
    safe_moves,
    slanting_lines,
    threats,
)
from ttt.engine.boards.kernels.jit import inlined

OPEN, REACHES, FAILS = 0, 1, 2  # What is known of a position and its target.
MIXER = 0x5851F42D4C957F2D
# An entry is the top of a hash, and below it the log of the work, and two bounds on the score.
EFFORT, HIGH, SCORE, ZERO = 14, 7, 127, 64
LEAST_STORED = 7  # With fewer free cells, a search is quicker than a look into the table.
LEAST_SHARED = 16  # With fewer, it is not worth keeping other threads away.
NODE_WORK = 250


def search(drops: Drops, frames: Array, table: Array, busy: Array, work: int) -> bool:
    """Search for about `work` nanoseconds' worth. True once the root's frame has its answer."""
    drops.nodes = drops.hits = drops.misses = drops.added = 0
    if drops.thread:
        _catch_up(drops, frames, table, busy)
    depth, last_node = drops.depth, work // NODE_WORK
    while drops.nodes < last_node:
        frame = frames[depth]
        if frame.count < 0:
            drops.nodes += 1
            frame.began = drops.opened = drops.opened + 1
            _list_moves(drops, frame, table)
        if frame.answer == OPEN:
            _choose(drops, frame, table, busy)
        if frame.answer == OPEN:
            depth += 1
            _descend(drops, frame, frames[depth], busy)
            continue
        if depth == 0:
            return True
        _store(drops, frame, table)
        _leave(drops, frame, busy)
        depth -= 1
        if frame.answer == FAILS:
            frames[depth].answer = REACHES
    drops.depth = depth
    return False


@inlined
def _list_moves(drops: Drops, frame: Record, table: Array) -> None:
    """Answer at once if some move is known to work. Else list those that may, likeliest first."""
    free, target, theirs = frame.free - 1, 1 - frame.target, frame.theirs  # All are the child's.
    marked = frame.mine | theirs
    moves = safe_moves((marked + drops.feet) & drops.cells, frame.their_threats)
    digit, children, listed = 1 + (free & 1), frame.children, 0
    frame.answer, frame.tried, frame.deferred = OPEN, 0, 0
    while moves:
        move = moves & -moves
        moves ^= move
        mine, empty = frame.mine | move, drops.cells ^ marked ^ move
        my_threats = threats(drops, mine, empty)
        replies = safe_moves(((marked | move) + drops.feet) & drops.cells, my_threats)
        low, high = min(3 - free, 0), max(free - 2, 0)  # Neither side wins with its next mark,
        if free and not replies:
            low = high = 1 - free  # unless we do.
        elif high >= target > WORST:
            high = min(high, best_hope(drops, theirs, mine, my_threats, free & 1))
        if high < target:
            frame.answer, frame.move, frame.count = REACHES, move, 0
            return
        if low < target:
            child = children[listed]
            child.move, child.threats, child.replies = move, my_threats, replies
            child.hash = _hash(frame.key + digit * move, _mirrored(drops, frame, move))
            listed += 1

    frame.count = 0
    for i in range(listed):
        child = children[i]
        known = _recall(drops, table, child.hash, target) if free >= LEAST_STORED else OPEN
        if known == FAILS:
            frame.answer, frame.move = REACHES, child.move
            return
        if known == OPEN:
            frame.order[frame.count] = i
            frame.count += 1
    if frame.count > 1:
        _sort(drops, frame)


@inlined
def _sort(drops: Drops, frame: Record) -> None:
    order = frame.order
    for i in range(frame.count):
        rank = (_appeal(drops, frame, frame.children[order[i]]) << 5) | order[i]
        while i > 0 and order[i - 1] < rank:
            order[i] = order[i - 1]
            i -= 1
        order[i] = rank


@inlined
def _appeal(drops: Drops, frame: Record, child: Record) -> int:
    """A weighted sum, by `weights.DROPS`."""
    is_odd, move = frame.free & 1, child.move
    role = 2 * is_odd + (frame.target <= 0)
    inherited = drops.upper if is_odd else ~drops.upper  # If the columns were filled in pairs.
    cell = count(move - 1)
    appeal = drops.threat[role] * count(child.threats)
    appeal += drops.inherited_threat[role] * count(child.threats & inherited)
    appeal -= drops.reply[role] * count(child.replies)
    appeal += drops.line[role] * drops.lines_through[cell]
    appeal += drops.inherited_cell[role] * ((move & inherited) != 0)
    appeal -= drops.their_line[role] * slanting_lines(drops, drops.cells ^ frame.mine ^ move)
    appeal -= drops.spent_threat[role] * ((move << 1) & child.threats != 0)
    appeal += drops.height[role] * drops.row_at[cell]
    return int(appeal)


@inlined
def _choose(drops: Drops, frame: Record, table: Array, busy: Array) -> None:
    """Put the next move to try in `frame.chosen`, or else give the frame its answer.

    Once the first move has failed, all will probably have to be tried. So a move that another
    thread is in goes to the back, once.
    """
    while frame.tried < frame.count + frame.deferred:
        frame.chosen = frame.order[frame.tried] & 31
        child = frame.children[frame.chosen]
        frame.move = child.move
        frame.tried += 1
        if frame.tried == 1 or frame.free <= LEAST_STORED:
            return
        known = _recall(drops, table, child.hash, 1 - frame.target)
        if known == FAILS:
            frame.answer = REACHES
            return
        if known == OPEN:
            is_taken = (
                frame.free > LEAST_SHARED and busy[child.hash & (len(busy) - 1)] == child.hash
            )
            if not (drops.thread and is_taken and frame.tried <= frame.count):
                return
            frame.order[frame.count + frame.deferred] = frame.chosen
            frame.deferred += 1
    frame.answer = FAILS


@inlined
def _descend(drops: Drops, frame: Record, below: Record, busy: Array) -> None:
    child = frame.children[frame.chosen]
    below.mine, below.theirs = frame.theirs, frame.mine | child.move
    below.their_threats, below.hash = child.threats, child.hash
    below.key = frame.key + (2 - (frame.free & 1)) * child.move
    below.mirror = _mirrored(drops, frame, child.move)
    below.free, below.target, below.count = frame.free - 1, 1 - frame.target, -1
    if drops.thread and below.free >= LEAST_SHARED:
        busy[below.hash & (len(busy) - 1)] = below.hash


@inlined
def _leave(drops: Drops, frame: Record, busy: Array) -> None:
    if drops.thread and frame.free >= LEAST_SHARED:
        busy[frame.hash & (len(busy) - 1)] = 0


@inlined
def _catch_up(drops: Drops, frames: Array, table: Array, busy: Array) -> None:
    """Back out to the highest position on the path that another thread has settled meanwhile."""
    for depth in range(1, drops.depth + 1):
        frame = frames[depth]
        known = _recall(drops, table, frame.hash, frame.target)
        if known != OPEN:
            for left in frames[depth + 1 : drops.depth + 1]:
                busy[left.hash & (len(busy) - 1)] = 0
            frame.answer, frame.count, frame.tried, drops.depth = known, 0, 0, depth
            frame.began = drops.opened
            return


@inlined
def _mirrored(drops: Drops, frame: Record, move: int) -> int:
    """The key of the mirror image of the position after the move."""
    return int(frame.mirror + (2 - (frame.free & 1)) * drops.mirror_of[count(move - 1)])


@inlined
def _hash(key: int, mirror: int) -> int:
    """Each step can be undone, so two positions share a hash only if they mirror each other."""
    mixed = min(key, mirror) * MIXER
    return mixed ^ ((mixed >> 32) & 0xFFFFFFFF)


@inlined
def _recall(drops: Drops, table: Array, hashed: int, target: int) -> int:
    slot = 2 * hashed & (len(table) - 1)
    entry = table[slot]
    if (entry ^ hashed) >> DROP_DATA:
        entry = table[slot + 1]
    if (entry ^ hashed) >> DROP_DATA == 0 and entry:
        if (entry & SCORE) - ZERO >= target:
            drops.hits += 1
            return REACHES
        if (entry >> HIGH & SCORE) - ZERO < target:
            drops.hits += 1
            return FAILS
    drops.misses += 1
    return OPEN


@inlined
def _store(drops: Drops, frame: Record, table: Array) -> None:
    """Of two slots, the first keeps the dearer result and the second the later one."""
    if frame.free < LEAST_STORED:
        return
    effort, nodes = 0, drops.opened - frame.began
    while nodes >> effort:
        effort += 1
    slot = 2 * frame.hash & (len(table) - 1)
    first, second, low, high = table[slot], table[slot + 1], 0, SCORE
    old = second if (first ^ frame.hash) >> DROP_DATA else first
    if (old ^ frame.hash) >> DROP_DATA == 0 and old:
        low, high = old & SCORE, old >> HIGH & SCORE
        effort = max(effort, old >> EFFORT & 63)
        slot += old != first
    else:
        drops.added += second == 0
        if effort >= (first >> EFFORT & 63):
            table[slot + 1] = first
        else:
            slot += 1
    if frame.answer == REACHES:
        low = max(low, frame.target + ZERO)
    else:
        high = min(high, frame.target - 1 + ZERO)
    table[slot] = (frame.hash >> DROP_DATA << DROP_DATA) | (effort << EFFORT) | (high << HIGH) | low
