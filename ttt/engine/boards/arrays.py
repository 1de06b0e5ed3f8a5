"""The state of a compiled search, as the records that Python and the kernels share.

A kernel gets a record as one pointer, which compiles and runs far faster than a tuple of arrays.
So each field has room for the largest board; the part that is never touched costs nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import IntFlag
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ttt.board import Position, Rules
from ttt.board.cells import cells_in
from ttt.engine.boards import weights
from ttt.node import MAX_CELLS
from ttt.work import Watch

Array = NDArray[Any]
Record = Any
BoardState = Record  # A record of BOARD, below; likewise for the next three.
Proof = Record
Lookahead = Record
Drops = Record

FREE, DEAD = 2, 3  # What a cell can be besides a side's, 0 or 1. A dead one is on no open line.
NO_CELL = -1
BLOCKED = 1024  # What each opposing mark adds to a line's need: more than any game can supply.
FIELD = 20  # The bits in each field of a line's state.
ATTACKER, DEFENDER = 0, 1  # The sides of a proof.
INFINITE = 1 << 60  # The work to prove something false.
NO_LIMIT = 1023  # In place of a number of plies.
DECISIVE = 1 << 29  # No estimate reaches this score; a win that the lookahead sees passes it.
UNBOUNDED = 2 * DECISIVE
LOGIT = 256  # The score that multiplies the odds of winning by e.
PLY = 8  # The lookahead counts its depth in eighths of a ply.

SLICE = 1_000_000  # The work in one call of a kernel, in rough nanoseconds.

LONGEST_SEQUENCE = 24  # The threats in one forcing sequence.
WIDEST_SEQUENCE = 160  # The threats considered at each of its steps.
MAX_LINES = 14_016  # 5x5x5x5 k=2 has 13,968.
MAX_SPOTS = 313 * 313  # Lines times k, which is greatest on 625x k=313.
MAX_SYMMETRIES = 1536  # Those of the lines of 5x5x5x5 k=5.
MAX_DIRECTIONS = 40  # Through a cell, in four dimensions.
CLEARED_BYTES = 256  # The start of a record, where its plain numbers are.
HIGHEST = 128  # The plies below its root that the lookahead may reach.


class Shortcut(IntFlag):
    """What the prover may use. None of them changes an answer, so tests switch each off."""

    TRANSPOSITIONS = 1
    SYMMETRY = 2
    FORCED_REPLIES = 4
    SEQUENCES = 8
    ZONES = 16
    POTENTIAL = 32
    PAIRING = 64
    DOMINATION = 128
    DEAD_CELLS = 256
    TWINS = 512
    COUNTERATTACKS = 1024
    BLOCKING_ONLY = 2048
    ALL = 4095


# Under gravity a mark opens the cell above it, so a spare move can hurt. That undoes the rest.
SOUND_UNDER_GRAVITY = (
    Shortcut.TRANSPOSITIONS | Shortcut.SYMMETRY | Shortcut.FORCED_REPLIES | Shortcut.DEAD_CELLS
)


def _record(numbers: str, **arrays: tuple[str, int | tuple[int, ...]]) -> np.dtype[np.void]:
    fields = [(name, "i8") for name in numbers.split()] + [(n, *a) for n, a in arrays.items()]
    return np.dtype(fields, align=True)


def _steering(table: dict[str, Any]) -> dict[str, Any]:
    return {name: ("f8", np.shape(value)) for name, value in table.items()}


# A position that kernels change in place, the geometry it lies on, and room for the search for
# forcing sequences. `work` counts rough nanoseconds and `nodes` positions, in this slice.
BOARD = _record(
    "misere gravity columns cell_count line_count k work nodes",
    owner=("u1", MAX_CELLS),  # A side, or FREE.
    starts=("u4", MAX_CELLS + 1),  # Where each cell's lines begin in `through`.
    pair_count=("i8", 2),
    # A threat is a cell and the reply that it forces.
    cells=("u2", (LONGEST_SEQUENCE, WIDEST_SEQUENCE)),
    replies=("u2", (LONGEST_SEQUENCE, WIDEST_SEQUENCE)),
    listed=("i8", LONGEST_SEQUENCE),  # The number of threats at each step.
    asleep=("u1", (LONGEST_SEQUENCE, WIDEST_SEQUENCE)),  # True once a threat has been tried.
    idles=("i8", LONGEST_SEQUENCE + 1),  # How many more threats may lead to no other.
    musts=("i8", LONGEST_SEQUENCE),  # The cell that has to be blocked at each step, or NO_CELL.
    tried=("i8", LONGEST_SEQUENCE),
    partner=("u2", MAX_CELLS),  # Scratch for spotting two threats from one cell.
    found=("i8", 2 * LONGEST_SEQUENCE + 1),  # The cells of the last win found, in order.
    zone=("u1", MAX_CELLS),  # For each cell, how many of the wins found a mark there might spoil.
    # Three fields a line: the marks that each side needs there, which is above k once it is
    # blocked, and the sum of its free cells' numbers, which names the last one left.
    state=("i8", MAX_LINES),
    pairs=("u2", (2, MAX_LINES)),  # For each side, a stack of the lines that came to need two.
    lines=("u2", MAX_SPOTS),  # k cells for each line.
    through=("u2", MAX_SPOTS),
)

# One question to the prover, and scratch for the position in hand.
PROOF = _record(
    "turn limit free blocks_only shortcuts thread mixer depth opened gift_count hits misses added",
    **_steering(weights.PROOFS),
    potentials=("f8", MAX_CELLS + 1),  # At each depth, as last surveyed.
    killers=("i8", MAX_CELLS + 1),  # At each depth, the latest move that was shown to work.
    crossed=("f8", MAX_CELLS),  # How much the attacker's lines through the cell cross its others.
    gifts=("i8", MAX_CELLS),  # A stack of the twins that the defender was given.
    look=("u1", MAX_CELLS),  # A cell's owner, or DEAD.
    repeats=("u1", MAX_CELLS),  # True if a move there only mirrors an earlier cell.
    weight=("i8", (2, MAX_CELLS)),  # The worth of each side's live lines through the cell.
    touched=("i8", (2, MAX_CELLS)),  # Not 0 if the cell is on an open line of that side.
    signature=("i8", MAX_CELLS),  # A hash of the attacker's open lines through the cell.
    namesake=("u2", 256),  # The latest cell whose signature fell in this slot.
    mate=("i8", MAX_CELLS),  # The other cell of its pair, or NO_CELL.
    rating=("i8", MAX_CELLS),
    choices=("i8", 8),
    views=("u2", MAX_SYMMETRIES),  # A small hash of the position under each symmetry.
    live=("i8", MAX_LINES // 64),  # A bit set of lines.
    spare=("i2", MAX_LINES),  # While pairing, a line's unpaired cells; 0 once it holds a pair.
    keys=("i8", (MAX_CELLS + 1, MAX_CELLS // 32 + 1)),  # At each depth, two bits for each cell.
    crossing=("i8", MAX_LINES // 64 * MAX_CELLS),  # [word, cell]: its lines, as a bit set.
)
PROOF_FRAME = _record("is_new kind hash win_bound fail_bound first count peeks chosen began gifts")
# The numbers are those of the side that moves. If `yields` is not 0 the defender gives up its own
# lines, and that many 256ths of `to_win` count.
CHILD = _record("cell yields hash to_win to_fail")

# The columns of the prover's table. From KEY on, a row holds the whole position.
FACTS, SEAL, KEY = range(3)
WAYS = 4  # The neighbouring rows in which one position may be kept.

# Where each trait of a shape lies in one number, so that one addition sums them all.
TO_MOVER, TO_WAITER, ATTACK, DEFENCE, FORCE = range(0, 60, 12)
THREAT, COMPLETION = 8, 512  # The force of a shape that makes a threat, and of one that wins.

# An alpha-beta search to a limited depth. Side 0 is to move at its root.
LOOKAHEAD = _record(
    "free favourite scores_all height mover_linear waiter_linear tempo hits misses added",
    **_steering(weights.SEARCH),
    banned=("u1", MAX_CELLS),  # True if the root is not to try the cell.
    scores=("i8", MAX_CELLS),  # The latest score of each move at the root.
    rank=("i4", MAX_CELLS),  # A cell's place among all, from the rim inward; it settles ties.
    ranked=("i8", MAX_CELLS),  # The cell in each place.
    starts=("u4", MAX_CELLS + 1),  # Where each cell's neighbours begin among the links.
    history=("i4", (2, MAX_CELLS)),  # How well the move has done in other positions.
    sums=("i8", (2, MAX_CELLS)),  # Of the traits of the cell's shapes; see `engine.shapes`.
    windows=("u2", (2, MAX_CELLS * MAX_DIRECTIONS)),
    appeal=("i4", (HIGHEST, MAX_CELLS)),  # At each height; 0 once tried, or if not to be tried.
)
LOOKAHEAD_FRAME = _record("hash depth alpha beta best best_cell cell tried width cost full top")
MEMORY = np.dtype([("check", "i4"), ("cell", "i2"), ("depth", "i2"), ("low", "i4"), ("high", "i4")])

# The lookahead under gravity. `lead` is what side 0's lines are worth, less what side 1's are.
# `has_line` says that the latest mark completed one.
FAR = 4  # A line that needs this many marks, or more, is worth nothing.
GRAVITY_LOOKAHEAD = _record(
    "free favourite scores_all height has_line lead hits misses added",
    banned=("u1", MAX_CELLS),
    scores=("i8", MAX_CELLS),
    landing=("i8", MAX_CELLS),  # Each column's playable cell; below 0 once it is full.
    threats=("i8", (2, MAX_CELLS)),  # How many of that side's lines a mark on the cell completes.
    threat_worth=("i8", (2, MAX_CELLS)),
    heir=("u1", MAX_CELLS),  # The side that gets the cell if all other columns are filled first.
    history=("i8", (2, MAX_CELLS)),  # How well the move has done in other positions.
    line_worth=("i4", (MAX_LINES, 2, FAR + 1)),  # By side, and by the marks that it needs.
    appeal=("i8", (HIGHEST, MAX_CELLS)),  # By height and column; 0 if not, or no longer, to try.
)


# The search on bit sets under gravity. `across` is the bits from one column to the next, and
# `upper` has the top row and every second one below it.
KEPT_DATA, RECENT_DATA = 20, 16  # The bits of an entry in each table that are not its hash's.
WIDEST_DROP = 32  # Columns, when there is one row.
LANES = 8  # The columns that are looked at side by side.
BY_BIT = ("row_at", "lines_through")
# A column's cells and its number; the number of its lowest bit, and of its mirror image's.
BY_COLUMN = ("columns", "column_numbers", "offsets", "mirror_offsets")
DROPS = _record(
    "k across width cells feet spare upper thread depth opened nodes hits misses added "
    "added_to_kept",
    **{name: ("i8", len(numbers)) for name, numbers in weights.DROPS.items()},
    **dict.fromkeys(BY_BIT, ("i8", 64)),
    **dict.fromkeys(BY_COLUMN, ("i8", WIDEST_DROP)),
)
# `moves` are the safe ones, and `tried` is below 0 until they are ranked. The arrays are by column.
DROP_FRAME = _record(
    "mine theirs free target moves key mirror hash answer move began tried chosen",
    **dict.fromkeys(("replies", "hashes", "mirrors", "ranks"), ("i8", WIDEST_DROP)),
)


class Geometry(NamedTuple):
    lines: Array  # [line, i]: its cells.
    through: Array  # The lines through cell 0, then those through cell 1, and so on.
    starts: Array  # [cell]: where its lines begin in `through`.
    crossing: Array  # [word, cell]: the same lines as a bit set.
    symmetries: Array  # [symmetry, cell]: the board's rotations and reflections.


@lru_cache(maxsize=16)
def geometry(rules: Rules) -> Geometry:
    lines = np.array(rules.lines, np.int64)
    order = np.argsort(lines, axis=None, kind="stable")
    cells, through = lines.ravel()[order], order // rules.k
    crossing = np.zeros(((len(lines) + 63) // 64, rules.size), np.int64)
    np.bitwise_or.at(crossing, (through >> 6, cells), 1 << (through & 63))
    starts = cells.searchsorted(np.arange(rules.size + 1))
    return Geometry(lines, through, starts, crossing, np.array(rules.symmetries, np.uint16))


def new(kind: np.dtype[np.void], **fields: Any) -> Record:
    """A record with these fields set. Its other numbers are 0, and its other arrays rubbish."""
    records = np.empty(1, kind)
    records.view(np.uint8)[:CLEARED_BYTES] = 0
    return fill(records[0], **fields)


def fill(record: Record, **fields: Any) -> Record:
    """Set some fields. An array goes at the start of its field."""
    for name, value in fields.items():
        if isinstance(value, np.ndarray):
            record[name][tuple(map(slice, value.shape))] = value
        else:
            record[name] = value
    return record


def owners(position: Position, first: str) -> Array:
    """Each cell's side, or FREE. The mark `first` is side 0."""
    owner = np.full(position.rules.size, FREE, np.uint8)
    for mark, bits in (("X", position.x_bits), ("O", position.o_bits)):
        owner[list(cells_in(bits))] = mark != first
    return owner


def board_of(position: Position, first: str) -> BoardState:
    """A board of its own for one search. The mark `first` is side 0."""
    rules, owner = position.rules, owners(position, first)
    lines, through, starts, _, _ = geometry(rules)
    # What each cell adds to its lines' states, as in `kernels.marks`.
    adds = np.array([(BLOCKED << FIELD) - 1, BLOCKED - (1 << FIELD), 0])[owner]
    adds += (np.arange(rules.size) << (2 * FIELD)) * (owner == FREE)
    state = adds[lines].sum(1) + rules.k + (rules.k << FIELD)
    board = new(BOARD, misere=rules.misere, cell_count=rules.size, line_count=len(lines), k=rules.k)
    fill(board, gravity=rules.gravity, columns=rules.shape[-1])
    fill(board, owner=owner, state=state, lines=lines.ravel(), through=through, starts=starts)
    for side in (0, 1):
        pairs = np.flatnonzero((state >> (FIELD * side)) % (1 << FIELD) == 2)
        board["pairs"][side, : len(pairs)], board["pair_count"][side] = pairs, len(pairs)
    return board


def mirror_moves(position: Position) -> dict[int, tuple[int, ...]]:
    """For each move, all that are the same but for a symmetry of the position, itself included."""
    owner, symmetries = owners(position, position.turn), geometry(position.rules).symmetries
    least = symmetries[(owner[symmetries] == owner).all(1)].min(0).tolist()
    groups: dict[int, list[int]] = {}
    for move in position.moves:
        groups.setdefault(least[move], []).append(move)
    return {move: tuple(groups[least[move]]) for move in position.moves}


def report(watch: Watch, board: BoardState, search: Proof | Lookahead) -> None:
    """Add the counts of the latest slice to the watch."""
    watch.nodes += int(board["nodes"])
    entries, hits, misses = watch.table or (0, 0, 0)
    added, hit, missed = (int(search[name]) for name in ("added", "hits", "misses"))
    watch.table = entries + added, hits + hit, misses + missed


def slices() -> Iterator[int]:
    """The work for each call of a kernel. The first are short, to keep to a small budget."""
    return chain((SLICE // 16, SLICE // 4), repeat(SLICE))
