"""Long work: watching it, counting it, timing it, and running it in the background."""

from ttt.work.clock import Budget, Clock, Task, at_most
from ttt.work.counting import progress
from ttt.work.runners import Errand, Runner, inline, running_loop, start_thread, threaded
from ttt.work.watch import Cancelled, Watch, current_watch, watching

__all__ = [
    "Budget",
    "Cancelled",
    "Clock",
    "Errand",
    "Runner",
    "Task",
    "Watch",
    "at_most",
    "current_watch",
    "inline",
    "progress",
    "running_loop",
    "start_thread",
    "threaded",
    "watching",
]
