"""A board with gravity as bit sets. Each column has its cells from the foot up, and a spare bit.

The spare bit is never marked, so no run of bits passes from one column into the next. Adding
`feet` to the marked cells carries each column's bit up to where the next mark would land.
"""

from ttt.engine.boards.arrays import Drops
from ttt.engine.boards.kernels.jit import inlined

WORST, UNKNOWN = -1, 99  # Scores: the slowest loss, and more than any win.


@inlined
def count(bits: int) -> int:
    """The compiler knows this loop, and makes one instruction of it."""
    total = 0
    while bits:
        bits &= bits - 1
        total += 1
    return total


@inlined
def runs(drops: Drops, bits: int, step: int) -> int:
    """Where k of the bits follow each other, `step` apart: the lowest of each such run."""
    if drops.k == 4:
        pairs = bits & (bits >> step)
        return pairs & (pairs >> 2 * step)
    for _ in range(drops.k - 1):
        bits &= bits >> step
    return bits


@inlined
def slanting_lines(drops: Drops, bits: int) -> int:
    """How many lines lie within the bits, upright ones aside."""
    across = drops.across
    level, rising = runs(drops, bits, across), runs(drops, bits, across + 1)
    return count(level) + count(rising) + count(runs(drops, bits, across - 1))


@inlined
def threats(drops: Drops, own: int, free: int) -> int:
    """The free cells that would complete a line for `own`, playable or not."""
    found = runs_upward(drops, own)
    for step in range(drops.across - 1, drops.across + 2):
        found |= gaps(drops, own, step)
    return found & free


@inlined
def runs_upward(drops: Drops, own: int) -> int:
    """The cells on top of k - 1 marks."""
    if drops.k == 4:
        return (own << 1) & (own << 2) & (own << 3)
    tops = -1
    for _ in range(drops.k - 1):
        tops = (tops & own) << 1
    return tops


@inlined
def gaps(drops: Drops, own: int, step: int) -> int:
    """The cells that have k - 1 marks in a row round them, some before and the rest after."""
    if drops.k == 4:
        two_before, two_after = (own << step) & (own << 2 * step), (own >> step) & (own >> 2 * step)
        found = two_before & ((own << 3 * step) | (own >> step))
        return found | (two_after & ((own >> 3 * step) | (own << step)))
    found, before = 0, -1
    for marks_before in range(drops.k):
        after = -1
        for _ in range(drops.k - 1 - marks_before):
            after = (after & own) >> step
        found |= before & after
        before = (before & own) << step
    return found


@inlined
def safe_moves(playable: int, their_threats: int) -> int:
    """The moves after which the opponent cannot win at once."""
    blocks = playable & their_threats
    if blocks & (blocks - 1):
        return 0
    return (blocks if blocks else playable) & ~(their_threats >> 1)


@inlined
def up_to(drops: Drops, bits: int) -> int:
    """In each column, the cells up to the lowest of the bits; all, if it has none."""
    stops = bits | drops.spare
    return int(stops ^ (stops - drops.feet))


@inlined
def best_hope(drops: Drops, mine: int, theirs: int, their_threats: int, is_odd: int) -> int:
    """The most that the mover can get if the opponent only ever follows it: WORST, 0 or UNKNOWN.

    To follow is to answer each mark on top of it. That shares out each column in pairs, and the
    follower gets the upper of each. A playable cell that is left over is paired with another
    such, and may go to either side. `is_odd` says whether the free cells are odd in number.
    """
    marked = mine | theirs
    free, playable = drops.cells ^ marked, (marked + drops.feet) & drops.cells
    upper = drops.upper
    if is_odd:
        # One column has to be paired the other way. Its top cell then has no mate, which does
        # not matter if the follower wins below it.
        traps = their_threats & ~upper & ~playable
        if not traps:
            return UNKNOWN
        upper ^= column_of(drops, traps)
    given = free & upper & ~playable
    traps = their_threats & given
    hopes, certain = mine | (free & ~given & up_to(drops, traps)), theirs | given
    if runs(drops, hopes, 1):
        return UNKNOWN
    wins = traps
    for step in range(drops.across - 1, drops.across + 2):
        # A line directly above one of the follower's would be completed too late.
        their_lines = runs(drops, certain, step)
        if runs(drops, hopes, step) & up_to(drops, their_lines):
            return UNKNOWN
        wins |= their_lines
    return WORST if wins else 0


@inlined
def column_of(drops: Drops, bits: int) -> int:
    """All the cells of the first column that holds one of the bits."""
    lowest = bits & -bits
    return int(drops.columns[drops.column_at[count(lowest - 1)]])
