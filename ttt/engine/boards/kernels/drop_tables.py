"""What the search on bit sets remembers: a lower and an upper bound on a position's score.

Most positions lie near the end of the game, where a wait for main memory would cost more than the
search. They go in `recent`, which fits the processor's cache. The others go in `kept`.

An entry is the top of a hash, and below it the two bounds; in `kept` the log of the work lies
between. Its place in its table tells the rest of the hash, so no position is taken for another.
"""

from ttt.engine.boards.arrays import KEPT_DATA, RECENT_DATA, Array, Drops, Record
from ttt.engine.boards.kernels.jit import inlined
from ttt.engine.boards.kernels.lanes import Lanes, spread, take, total, where

Tables = tuple[Array, Array]  # `kept` and `recent`.

OPEN, REACHES, FAILS = 0, 1, 2  # What is known of a position and its target.
# The fewest free cells in each table. With fewer still, a search is quicker than a look.
LEAST_RECENT, LEAST_KEPT = 7, 21
MIXER = 0x5851F42D4C957F2D
HIGH, EFFORT = 7, 14  # Where those fields begin.
SCORE, ZERO = 127, 64  # A bound's bits, and what stands for a score of 0.


@inlined
def hash_of(key: Lanes, mirror: Lanes) -> Lanes:
    """Each step can be undone, so two positions share a hash only if they mirror each other."""
    mixed = where(key < mirror, key, mirror) * MIXER
    return mixed ^ ((mixed >> 32) & 0xFFFFFFFF)


@inlined
def recall(
    drops: Drops, tables: Tables, wanted: Lanes, hashed: Lanes, free: int, target: int
) -> Lanes:
    """What is known of the position in each lane that is wanted. The other lanes are OPEN."""
    kept, recent = tables
    if free >= LEAST_KEPT:
        slot = where(wanted, 2 * hashed & (len(kept) - 1), 0)
        entry = take(kept, slot)
        entry = where((entry ^ hashed) >> KEPT_DATA, take(kept, slot + 1), entry)
        is_another = (entry ^ hashed) >> KEPT_DATA
    elif free >= LEAST_RECENT:
        entry = take(recent, where(wanted, hashed & (len(recent) - 1), 0))
        is_another = (entry ^ hashed) >> RECENT_DATA
    else:
        return spread(OPEN)
    low, high = (entry & SCORE) - ZERO, (entry >> HIGH & SCORE) - ZERO
    known = where(low >= target, REACHES, where(high < target, FAILS, OPEN))
    known &= (wanted != 0) & (entry != 0) & (is_another == 0)
    hits = total(where(known, 1, 0))
    drops.hits += hits
    drops.misses += total(where(wanted, 1, 0)) - hits
    return known


@inlined
def store(drops: Drops, tables: Tables, frame: Record) -> None:
    kept, recent = tables
    if frame.free >= LEAST_KEPT:
        _keep(drops, kept, frame)
    elif frame.free >= LEAST_RECENT:
        slot = frame.hash & (len(recent) - 1)
        drops.added += recent[slot] == 0
        recent[slot] = (frame.hash >> RECENT_DATA << RECENT_DATA) | _bounds(frame, 0, SCORE)


@inlined
def _keep(drops: Drops, kept: Array, frame: Record) -> None:
    """Of two slots, the first keeps the dearer result and the second the later one."""
    effort, nodes = 0, drops.opened - frame.began
    while nodes >> effort:
        effort += 1
    slot = 2 * frame.hash & (len(kept) - 1)
    first, second, low, high = kept[slot], kept[slot + 1], 0, SCORE
    old = second if (first ^ frame.hash) >> KEPT_DATA else first
    if (old ^ frame.hash) >> KEPT_DATA == 0 and old:
        low, high = old & SCORE, old >> HIGH & SCORE
        effort = max(effort, old >> EFFORT & 63)
        slot += old != first
    else:
        drops.added += second == 0
        drops.added_to_kept += second == 0
        if effort >= (first >> EFFORT & 63):
            kept[slot + 1] = first
        else:
            slot += 1
    top = frame.hash >> KEPT_DATA << KEPT_DATA
    kept[slot] = top | (effort << EFFORT) | _bounds(frame, low, high)


@inlined
def _bounds(frame: Record, low: int, high: int) -> int:
    """Those fields of an entry, narrowed by the frame's answer."""
    if frame.answer == REACHES:
        low = max(low, frame.target + ZERO)
    else:
        high = min(high, frame.target - 1 + ZERO)
    return (high << HIGH) | low
