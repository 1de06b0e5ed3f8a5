"""What every benchmark shares: timing, and one way to report a result against its target."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    """A benchmark module's `rows()` yields these."""

    job: str
    ours: str
    peer: str
    ratio: str
    target: str
    met: bool

    def __str__(self) -> str:
        return "| " + " | ".join([*self[:-1], "yes" if self.met else "NO"]) + " |"


def fastest(
    job: Callable[[], object], repeats: int = 5, setup: Callable[[], object] = int
) -> float:
    """The shortest of several runs in seconds; the longer ones measure the machine's noise."""
    times = []
    for _ in range(repeats):
        setup()
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def faster(job: str, ours: float, peer: str, theirs: float, times: float) -> Row:
    """A row for the target "at least `times` times faster than the peer"."""
    ratio = theirs / ours
    against = f"{peer}: {duration(theirs)}"
    return Row(job, duration(ours), against, f"{ratio:,.1f}x faster", f"{times:g}x", ratio >= times)


def within(job: str, ours: float, peer: str, theirs: float, times: float) -> Row:
    """A row for the target "no more than `times` times as long as the peer"."""
    ratio = ours / theirs
    against = f"{peer}: {duration(theirs)}"
    target = f"at most {times:g}x"
    return Row(job, duration(ours), against, f"{ratio:.2f}x as long", target, ratio <= times)
