"""A board with gravity as bit sets. Each column has its cells from the foot up, and a spare bit.

The spare bit is never marked, so no run of bits passes from one column into the next. Adding
`feet` to the marked cells carries each column's bit up to where the next mark would land.

Each function works on several positions at once, one in each lane.
"""

from ttt.engine.boards.arrays import Drops
from ttt.engine.boards.kernels.jit import inlined
from ttt.engine.boards.kernels.lanes import Lanes, count, spread, where

WORST, UNKNOWN = -1, 99  # Scores: the slowest loss, and more than any win.


@inlined
def runs(drops: Drops, bits: Lanes, step: int) -> Lanes:
    """Where k of the bits follow each other, `step` apart: the lowest of each such run."""
    if drops.k == 4:
        pairs = bits & (bits >> step)
        return pairs & (pairs >> 2 * step)
    for _ in range(drops.k - 1):
        bits &= bits >> step
    return bits


@inlined
def slanting_lines(drops: Drops, bits: Lanes) -> Lanes:
    """How many lines lie within the bits, upright ones aside."""
    across = drops.across
    level, rising = runs(drops, bits, across), runs(drops, bits, across + 1)
    return count(level) + count(rising) + count(runs(drops, bits, across - 1))


@inlined
def threats(drops: Drops, own: Lanes, free: Lanes) -> Lanes:
    """The free cells that would complete a line for `own`, playable or not."""
    found = runs_upward(drops, own)
    for slant in range(-1, 2):
        found |= gaps(drops, own, drops.across + slant)
    return found & free


@inlined
def runs_upward(drops: Drops, own: Lanes) -> Lanes:
    """The cells on top of k - 1 marks."""
    if drops.k == 4:
        return (own << 1) & (own << 2) & (own << 3)
    tops = spread(-1)
    for _ in range(drops.k - 1):
        tops = (tops & own) << 1
    return tops


@inlined
def gaps(drops: Drops, own: Lanes, step: int) -> Lanes:
    """The cells that have k - 1 marks in a row round them, some before and the rest after."""
    if drops.k == 4:
        two_before, two_after = (own << step) & (own << 2 * step), (own >> step) & (own >> 2 * step)
        found = two_before & ((own << 3 * step) | (own >> step))
        return found | (two_after & ((own >> 3 * step) | (own << step)))
    found, before = spread(0), spread(-1)
    for marks_before in range(drops.k):
        after = spread(-1)
        for _ in range(drops.k - 1 - marks_before):
            after = (after & own) >> step
        found |= before & after
        before = (before & own) << step
    return found


@inlined
def safe_moves(drops: Drops, marked: Lanes, their_threats: Lanes) -> Lanes:
    """The moves after which the opponent cannot win at once."""
    playable = (marked + drops.feet) & drops.cells
    blocks = playable & their_threats
    return where(blocks & (blocks - 1), 0, where(blocks, blocks, playable) & ~(their_threats >> 1))


@inlined
def up_to(drops: Drops, bits: Lanes) -> Lanes:
    """In each column, the cells up to the lowest of the bits; all, if it has none."""
    stops = bits | drops.spare
    return stops ^ (stops - drops.feet)


@inlined
def best_hope(
    drops: Drops, mine: Lanes, theirs: Lanes, their_threats: Lanes, is_odd: int
) -> tuple[Lanes, Lanes]:
    """The mover's best score (WORST, 0 or UNKNOWN) and its open lines, if the opponent follows it.

    To follow is to answer each mark on top of it. That shares out each column in pairs, and the
    follower gets the upper of each. A playable cell that is left over is paired with another
    such, and may go to either side. `is_odd` is 1 if the free cells are odd in number.
    """
    marked = mine | theirs
    free, playable = drops.cells ^ marked, (marked + drops.feet) & drops.cells
    # With an odd number, one column has to be paired the other way. Its top cell then has no
    # mate, which does not matter if the follower wins below it.
    odd_traps = their_threats & ~drops.upper & ~playable & -is_odd
    given = free & (drops.upper ^ column_of(drops, odd_traps)) & ~playable
    traps = their_threats & given
    hopes, certain = mine | (free & ~given & up_to(drops, traps)), theirs | given
    chances, wins = count(runs(drops, hopes, 1)), traps
    for slant in range(-1, 2):
        # A line directly above one of the follower's would be completed too late.
        their_lines = runs(drops, certain, drops.across + slant)
        chances += count(runs(drops, hopes, drops.across + slant) & up_to(drops, their_lines))
        wins |= their_lines
    hope = where(chances, UNKNOWN, where(wins, WORST, 0))
    if is_odd:
        # With no such trap it cannot follow. But it can always block an upright line.
        unfollowed = where(slanting_lines(drops, mine | free), UNKNOWN, 0)
        hope = where(odd_traps, hope, unfollowed)
    return hope, chances


@inlined
def column_of(drops: Drops, bits: Lanes) -> Lanes:
    """All the cells of the first column that holds one of the bits, if any does."""
    above = drops.spare & ~up_to(drops, bits & ~(bits - 1))
    return above - ((above >> (drops.across - 1)) & drops.feet)
