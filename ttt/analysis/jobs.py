"""What the exhaustive analyses share: where to start, when to refuse, and a progress bar."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from typing import Any, TypeVar

from tqdm import tqdm

from ttt.board import Position, Rules, TooLargeError, as_rules
from ttt.board.errors import quote
from ttt.board.rules import Shape
from ttt.engine.tables import Table, whole_game
from ttt.search.limits import most_positions
from ttt.search.watch import Watch, current_watch, watching

Item = TypeVar("Item")
Start = Position | Rules | Shape | None

QUIET_SECONDS = 1.0  # A bar for a shorter job would only flicker.
bars_wanted = ContextVar("bars_wanted", default=True)  # A widget shows its own progress.


def start_of(board: Start) -> Position:
    """The position itself, or the empty board of these rules with X to move."""
    return board if isinstance(board, Position) else as_rules(board).start()


def listed(name: str, items: Iterable[Item]) -> list[Item]:
    found = list(items) if isinstance(items, Iterable) and not isinstance(items, str) else []
    if not found:
        raise ValueError(f"{name} must be a list of one or more, not {quote(items)}.")
    return found


def check_size(start: Position, most_cells: int, job: str, instead: str) -> None:
    if len(start.moves) > most_cells:
        raise TooLargeError(
            f"{start.rules} is too large for {job}: its {len(start.moves)} free cells lead to as "
            f"many as {Decimal(most_positions(start)):.1e} positions, and the most is {most_cells} "
            f"free cells. Start from a later position, or {instead}."
        )


def progress(title: str, unit: str, total: int | None = None) -> tqdm[Any]:
    """A bar that appears only if the job is slow, and leaves nothing behind."""
    in_notebook = "ipykernel" in sys.modules and hasattr(_shell(), "kernel")
    return tqdm(
        desc=title,
        total=total,
        unit=f" {unit}",
        unit_scale=total is None or total > 9999,
        delay=QUIET_SECONDS,
        mininterval=0.25,
        leave=False,
        disable=not bars_wanted.get(),
        file=_NotebookLine() if in_notebook else sys.stderr,
    )


@contextmanager
def search_progress() -> Iterator[None]:
    """A bar for the searches run inside, fed by their regular look at the watch."""
    outer = current_watch()

    class Reporter(Watch):
        def check(self) -> None:
            outer.check()
            bar.update(self.nodes - bar.n)

    with progress("Searching", "visits") as bar, watching(Reporter()):
        yield


def table_of(rules: Rules) -> Table:
    with progress(f"Solving {rules}", "%", 100) as bar:
        return whole_game(rules, lambda share: bar.update(int(100 * share) - bar.n))


def _shell() -> object:
    from IPython.core.getipython import get_ipython

    return get_ipython()


class _NotebookLine:
    """One output that is rewritten in place. Text sent to stderr would be saved with the cell."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> int:
        from IPython.display import display

        bundle = {"text/plain": text.strip()} if text.strip() else {}
        if self._handle is not None:
            self._handle.update(bundle, raw=True)
        elif bundle:
            self._handle = display(bundle, raw=True, display_id=True)
        return len(text)

    def flush(self) -> None:
        """Every write is sent at once."""
