"""The numbers that steer the searches. None of them can change a proved answer.

`scripts/tune_engine.py` improves them, and prints each table as it stands here.
"""

from typing import Any

# By shape: needing 0 marks with 0, 1 or 2 cells to spare, then needing 1, and so on.
SHAPES = {
    "to_mover": (0, 0, 0, 103, 150, 150, 37, 70, 107, 4, 16, 36, 0, 2, 4, 0, 1, 1),
    "to_waiter": (0, 0, 0, 92, 151, 110, 34, 60, 81, 4, 13, 27, 0, 1, 3, 0, 1, 1),
    "attack": (400, 400, 400, 73, 599, 200, 32, 60, 76, 8, 23, 36, 4, 5, 9, 0, 1, 1),
    "defence": (300, 300, 300, 64, 133, 90, 19, 46, 63, 4, 10, 20, 1, 1, 4, 0, 0, 1),
}
ESTIMATE = {"mover_linear": 14, "waiter_linear": 21, "tempo": 21}

# Depths are in eighths of a ply. A pair is a number at the horizon and what each ply adds to it.
SEARCH = {
    "effort": (15.9, 4.12),  # The steps of a search for the mover's forcing sequence,
    "guard_effort": (6.54, 7.41),  # and for the opponent's.
    "width": (2.65, 2.98),  # The moves tried.
    "safe_lead": (32.9, 102),  # So far above beta, an estimate is trusted,
    "lost_lag": (61.8, 118),  # and so far below alpha.
    "overtime": 16.4,  # How far past the horizon a threat is followed.
    "defence_cost": 6.51,  # The depth that it costs to answer a threat,
    "threat_cost": 6.68,  # and to make one.
    "late_cut": 3.45,  # The depth taken from a move for being late in the order,
    "dull_cut": 12.7,  # and for having little appeal.
    "line_cut": 0.755,  # The share of those cuts that applies on the best line.
    "history_worth": 6.95,  # The most appeal that a move can gain by doing well elsewhere.
}

# The lookahead under gravity. A side is the heir to the cells that it gets if the other columns
# are filled first: on 6x7 the first player to the odd rows, and the second to the even ones.
GRAVITY: dict[str, Any] = {
    "line": (0, 10, 26, 7, 0),  # By the marks that it needs.
    "upright": 0.4,  # A factor for a line in one column, which is easy to block,
    "inherited": 1.6,  # and one for a line whose side is the heir to all its cells.
    "threat": 60,  # A cell that would complete a line,
    "inherited_threat": 240,  # and the same for its heir.
}

# The order of moves in a proof on bit sets. The four numbers are for a mover that needs a win and
# for one that needs a draw: first where the free cells are even in number, and then odd.
DROPS = {
    "threat": (491, 474, 340, 381),  # For each cell that would then complete a line,
    "inherited_threat": (143, 59, 290, 180),  # and more if the mover is its heir.
    "line": (34, 55, 58, 61),  # For each line through the move's cell,
    "inherited_cell": (11, 1, 198, 107),  # for being its heir,
    "height": (1, 37, 21, 29),  # and for each row beneath it.
    "reply": (93, 83, 94, 81),  # Taken off for each safe reply,
    "their_line": (13, 36, 13, 26),  # for each line still open to the opponent,
    "their_chance": (30, 30, 30, 30),  # for each that it could hope for if it were followed,
    "spent_threat": (196, 299, 511, 112),  # and for letting it block a threat on top.
}

# Except for "yielding", a pair is for the attacker on move and for the defender.
PROOFS = {
    "effort": (3000, 40),  # The steps of a search for that side's forcing sequence.
    "counter": (0.766, 0.695),  # In ordering moves, what the defender's lines count for,
    "crossing_worth": (2.19, 2.06),  # the crossings of the attacker's,
    "killer_worth": (0.146, 0.104),  # and what is added for having worked in a like position.
    "to_win": (55.2, 4.65),  # The first proof number of the likeliest move,
    "later": (20, 9.4),  # what each further place adds,
    "duller": (62.1, 84.1),  # and what falling short of its rating adds.
    "to_fail": (2, 22),  # Its other first number,
    "pressed": (2, 4.5),  # the same when facing a forcing sequence,
    "forcing": (2.4, 4),  # and how many times more if the move makes a threat.
    "win_power": (0.1, 1.5),  # How the two numbers follow the attacker's potential.
    "fail_power": (3, 0.26),
    "forced_to_win": (18.1, 3.64),  # The two numbers of a forced reply.
    "forced_to_fail": (1.4, 4),
    "patience": (0.8, 0.5),  # How much dearer than the runner-up a move may get before it is left.
    "yielding": (0.136, 2.97),  # Giving up one's lines: a factor, and a power of the potential.
    "crowding": (0.3, 3),  # What another thread in a move multiplies its cost by.
    "peeks": (1.15, 2.01),  # The likeliest moves are looked up in the table before any is searched.
    # A move that leaves the defender one reply looks cheap, and the attacker would try every
    # order of its threats before any quiet move. But a win by threats has been looked for.
    "toll": 3.66,
}
# For a question's first milliseconds. Heeding the potential pays only in a long proof.
FIRST_TRY = {"fail_power": (0, 0.26)}
