"""What a student's process may use, and measuring what it has used."""

import os
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

MB = 1024**2
MEMORY = 1500 * MB
DISK = 400 * MB
# Asleep, as for a lock or a download, it may spend this many times its clock, and some seconds.
WAITING_TIMES, WAITING_SECONDS = 2, 10
LOOK, SURVEY = 0.05, 0.25  # Seconds between looks at its processes, and between searches for more.


class Stopped(NamedTuple):
    """Why a process went no further."""

    cause: str  # "time", "memory", "disk" or "crash".
    complaint: str  # A sentence that lacks its subject.


OUT_OF_MEMORY = Stopped("memory", "ran out of memory.")
KILLED = Stopped("crash", "was killed from outside, as when the machine runs short of memory.")


@dataclass(frozen=True)
class Limits:
    """In bytes."""

    memory: int  # In use by any one of its processes.
    disk: int  # In its folder, and in any one file elsewhere.

    @property
    def out_of_disk(self) -> Stopped:
        return Stopped("disk", f"wrote past its limit of {self.disk / MB:g} MB of files.")


class Meter:
    """Follows a process and its descendants from outside, so that looking costs them nothing.

    The clock counts their CPU time. Time spent in the queue for a core counts for nothing, so a
    busy machine changes no result.
    """

    def __init__(self, pid: int, folder: Path, limits: Limits) -> None:
        import psutil

        self._process, self._folder, self._limits = psutil.Process(pid), folder, limits
        self._cpu_seen = {self._process: 0.0}  # For it, and for each descendant.
        self._seconds, self._computed, self._waited = inf, 0.0, 0.0
        self._last_asked = monotonic()
        self._until_look, self._until_survey = LOOK, 0.0
        self._written = 0

    def start_clock(self, seconds: float) -> None:
        self._count_cpu()
        self._seconds, self._computed, self._waited = seconds, 0, 0
        self._last_asked = monotonic()

    def limit_passed(self) -> Stopped | None:
        """It may be asked as often as you like."""
        import psutil

        now = monotonic()
        elapsed, self._last_asked = min(now - self._last_asked, 1), now  # We too may be paused.
        self._until_look -= elapsed
        if self._until_look > 0:
            return None
        since_last_look, self._until_look = LOOK - self._until_look, LOOK
        self._until_survey -= since_last_look
        with suppress(psutil.Error):  # It has just ended, and the next look will tell.
            if self._until_survey <= 0:
                self._survey()
            self._count_cpu()
            # Windows calls every process "running", so there all of its time counts as waiting.
            at_work = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP) if psutil.POSIX else ()
            if self._process.status() not in at_work:
                self._waited += since_last_look
            if any(each.memory_info().rss > self._limits.memory for each in self._cpu_seen):
                return OUT_OF_MEMORY
        if self._written > self._limits.disk:
            return self._limits.out_of_disk
        return self._time_passed()

    def _time_passed(self) -> Stopped | None:
        limit = f"the time limit of {self._seconds:g} s"
        if self._computed > self._seconds:
            return Stopped("time", f"was still running when {limit} ran out.")
        if self._waited > WAITING_TIMES * self._seconds + WAITING_SECONDS:
            return Stopped("time", f"was still waiting or asleep long after {limit}.")
        return None

    def _survey(self) -> None:
        self._until_survey = SURVEY
        self._written = _size_of(self._folder)
        for process in self._process.children(recursive=True):
            if process not in self._cpu_seen:
                self._cpu_seen[process] = _cpu_of(process)

    def _count_cpu(self) -> None:
        import psutil

        for process, before in list(self._cpu_seen.items()):
            try:
                self._cpu_seen[process] = _cpu_of(process)
                self._computed += self._cpu_seen[process] - before
            except psutil.Error:
                del self._cpu_seen[process]


def _cpu_of(process: Any) -> float:
    times = process.cpu_times()
    return float(times.user + times.system)


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # It may be gone by now.
                size += os.lstat(os.path.join(parent, name)).st_size
    return size
