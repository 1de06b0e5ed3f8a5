"""Iterative deepening as a story for the stepper: the replay of each depth in turn."""

from bisect import bisect_right
from collections.abc import Hashable
from itertools import accumulate

from ttt.node import move_name
from ttt.search.trace import Trace
from ttt.trees.narration import Narrator
from ttt.trees.replay import Replay
from ttt.trees.steps import Step, counted


class Depths:
    way_out = Replay.way_out

    def __init__(self, trace: Trace, maximiser: Hashable = None) -> None:
        last = Replay(Narrator(trace, maximiser))
        shallower = (Replay(Narrator(each, maximiser), framed_as=last) for each in trace.shallower)
        self._replays = [*shallower, last]
        self._starts = [0, *accumulate(map(len, self._replays))]
        self.code = {
            "deepen": f"for depth limit ← 1 to {len(self._replays)}: search from the root",
            **self._replays[0].code,  # The last may reach the end, and have no line for a guess.
            "loop": "  for each child, the last best first:",
        }

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, step: int) -> Step:
        depth, replay, within = self._find(step)
        shown = replay[within]
        caption = f"Depth {depth} of {len(self._replays)} · {shown.caption}"
        if within == 0:
            return shown._replace(lit="deepen", sentence=self._opening(depth), caption=caption)
        if within == len(replay) - 1 and replay is not self._replays[-1]:
            return shown._replace(sentence=self._closing(depth), caption=caption)
        return shown._replace(caption=caption)

    def __str__(self) -> str:
        return f"{counted(len(self) // 2, 'visits')} to {len(self._replays)} depths"

    def jumps(self, step: int) -> dict[str, int]:
        depth, replay, within = self._find(step)
        next_depth = min(self._starts[depth], len(self) - 1)
        over = self._starts[depth - 1] + replay.jumps(within)["Step over"]
        return {"Step over": over if over > step else next_depth, "Next depth": next_depth}

    def place(self, step: int) -> tuple[Trace, int]:
        _, replay, within = self._find(step)
        return replay.place(within)

    def same_place(self, other: Trace, step: int) -> int:
        """As `Replay.same_place`, at the depth that `other` searches to."""
        depth = other.limit.depth if other.limit else len(self._replays)
        return self._starts[depth - 1] + self._replays[depth - 1].same_place(other, step)

    def _find(self, step: int) -> tuple[int, Replay, int]:
        """The depth that a step belongs to, its replay, and the step within that."""
        step = range(len(self))[step]
        depth = bisect_right(self._starts, step)
        return depth, self._replays[depth - 1], step - self._starts[depth - 1]

    def _opening(self, depth: int) -> str:
        if depth == 1:
            return "Depth 1: look one ply ahead, and note the best move."
        again = f"Depth {depth}: start again from the root, and look one ply further."
        if best := self._best_move(depth - 1):
            return f"{again} Each node first tries its last best move: here, {best}."
        return f"{again} Each node first tries its last best move."

    def _closing(self, depth: int) -> str:
        replay = self._replays[depth - 1]
        value = replay.narrator.value(replay.trace.root, len(replay) - 1)
        found = f"Depth {depth} is done: the root is worth {value} to MAX."
        if best := self._best_move(depth):
            return f"{found} If time ran out now, the move would be {best}."
        return found

    def _best_move(self, depth: int) -> str:
        """Empty if chance moves at the root."""
        root = self._replays[depth - 1].trace.root
        return "" if root.best_move is None else move_name(root.node, root.best_move)
