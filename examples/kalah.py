"""Kalah, the best-known mancala game. Copy this file, and change what you like.

ttt --board kalah.py:Kalah
"""

from dataclasses import dataclass

# Seeds go anticlockwise, to the next higher number:
#
#     13   12 11 10  9  8  7          North's store and pits
#           0  1  2  3  4  5    6     South's pits and store
PITS = {"South": range(0, 6), "North": range(7, 13)}
STORE = {"South": 6, "North": 13}
OTHER = {"South": "North", "North": "South"}


@dataclass(frozen=True)
class Kalah:
    """South has the lower pits and the store on the right, North the others. Empty one of your
    pits, and sow its seeds anticlockwise, passing over the other side's store. If the last lands
    in your store, move again. If it lands in an empty pit of yours that faces some seeds, it and
    they go to your store. When either side's pits are empty, whoever has more seeds in all wins.
    """

    seeds: tuple[int, ...] = (4, 4, 4, 4, 4, 4, 0) * 2
    turn: str = "South"

    win_value = 100

    @property
    def moves(self) -> list[int]:
        if self.is_over:
            return []
        return [pit for pit in PITS[self.turn] if self.seeds[pit]]

    def after(self, pit: int) -> "Kalah":
        seeds, store, opponent = list(self.seeds), STORE[self.turn], OTHER[self.turn]
        in_hand, seeds[pit] = seeds[pit], 0
        while in_hand:
            pit = (pit + 1) % 14
            if pit != STORE[opponent]:
                seeds[pit] += 1
                in_hand -= 1
        facing = 12 - pit
        if pit in PITS[self.turn] and seeds[pit] == 1 and seeds[facing]:
            seeds[store] += seeds[pit] + seeds[facing]
            seeds[pit] = seeds[facing] = 0
        return Kalah(tuple(seeds), self.turn if pit == store else opponent)

    @property
    def is_over(self) -> bool:
        return not any(self.seeds[0:6]) or not any(self.seeds[7:13])

    @property
    def utility(self) -> int:
        lead = self.total(self.turn) - self.total(OTHER[self.turn])
        if lead == 0:
            return 0
        return 100 if lead > 0 else -100

    def total(self, side: str) -> int:
        """The seeds in a side's store and pits."""
        return self.seeds[STORE[side]] + sum(self.seeds[pit] for pit in PITS[side])

    def guess(self) -> int:
        return self.seeds[STORE[self.turn]] - self.seeds[STORE[OTHER[self.turn]]]

    @property
    def rows(self) -> list[list[str]]:
        """A store's count is in brackets. At the end each side's seeds are swept into it."""
        seeds = self.seeds
        if self.is_over:
            seeds = (0,) * 6 + (self.total("South"),) + (0,) * 6 + (self.total("North"),)
        north = [str(seeds[pit]) for pit in reversed(PITS["North"])]
        south = [str(seeds[pit]) for pit in PITS["South"]]
        return [
            [f"({seeds[STORE['North']]})", *north, ""],
            ["", *south, f"({seeds[STORE['South']]})"],
        ]

    def place(self, pit: int) -> tuple[int, int]:
        return (1, pit + 1) if pit in PITS["South"] else (0, 13 - pit)

    def move_name(self, pit: int) -> str:
        row, column = self.place(pit)
        return f"{'abcdefgh'[column]}{row + 1}"

    def __str__(self) -> str:
        return "\n".join(" ".join(mark or "." for mark in row) for row in self.rows)
