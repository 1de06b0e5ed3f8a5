"""Games that are not boards."""

from typing import NamedTuple


class Nim(NamedTuple):
    """A move is (heap, sticks to take). Whoever takes the last stick wins."""

    heaps: tuple[int, ...]
    turn: str = "A"
    utility = -1

    @property
    def is_over(self):
        return not any(self.heaps)

    @property
    def moves(self):
        return ((at, take + 1) for at, heap in enumerate(self.heaps) for take in range(heap))

    def after(self, move):
        heaps = tuple(heap - move[1] * (at == move[0]) for at, heap in enumerate(self.heaps))
        return Nim(heaps, "B" if self.turn == "A" else "A")

    def __str__(self):
        return " ".join(map(str, self.heaps))


class Coins(NamedTuple):
    """Take the coin at either end. An even coin earns another move."""

    row: tuple[int, ...]
    lead: int = 0  # Of the first side.
    turn: int = 1
    moves = ("<left>", "right")

    @property
    def is_over(self):
        return not self.row

    @property
    def utility(self):
        return self.lead * self.turn

    def after(self, move):
        coin, *rest = self.row if move == "<left>" else self.row[::-1]
        row = tuple(rest if move == "<left>" else rest[::-1])
        return Coins(row, self.lead + coin * self.turn, -self.turn if coin % 2 else self.turn)


def graph_game(edges, turns, utilities):
    """The start of a game played on a graph. A spot with no edges is over."""

    class Spot(NamedTuple):
        at: int
        turn = property(lambda self: turns[self.at])
        moves = property(lambda self: range(len(edges[self.at])))
        is_over = property(lambda self: not edges[self.at])
        utility = property(lambda self: utilities[self.at])

        def after(self, move):
            return Spot(edges[self.at][move])

    return Spot(0)
