"""Whether two sides, taking turns, can have built these stacks of marks."""

from collections.abc import Sequence

from ttt.node import OTHER

MAX_STEPS = 30_000  # No quick way is known to settle every case, so a search has to end somewhere.


def could_alternate(stacks: Sequence[str], last_mover: str) -> bool:
    """`stacks` run from the top down. What a search cannot settle gets the benefit of the doubt."""
    is_odd = len("".join(stacks)) % 2 == 1
    first_mover = last_mover if is_odd else OTHER[last_mover]
    # A dead end near the top is soon met from above, and one near the bottom from below.
    verdict = _can_take_apart(stacks, last_mover)
    if verdict is None:
        verdict = _can_take_apart([stack[::-1] for stack in stacks], first_mover)
    return verdict is None or verdict


def _can_take_apart(stacks: Sequence[str], side: str) -> bool | None:
    """By turns, `side` first, each takes a mark of its own off the front. None if unsettled."""
    waiting, seen = [(tuple(stacks), side)], set()
    for _ in range(MAX_STEPS):
        if not waiting:
            return False
        now, mover = waiting.pop()
        if not any(now):
            return True
        for at, stack in enumerate(now):
            if stack.startswith(mover):
                # In order of length, so that the tallest is tried first.
                left = (*now[:at], stack[1:], *now[at + 1 :])
                left = tuple(sorted(sorted(left), key=len))
                if left not in seen:
                    seen.add(left)
                    waiting.append((left, OTHER[mover]))
    return None
