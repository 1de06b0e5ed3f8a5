"""How much work each improvement to minimax saves."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ttt.board import Position, TooLargeError
from ttt.search import Tree, run

SEARCHES: dict[str, dict[str, Any]] = {
    "minimax": {},
    "+ cache": {"cache": True},
    "+ symmetry": {"cache": True, "symmetry": True},
    "+ pruning": {"cache": True, "symmetry": True, "prune": True},
    "+ ordering": {"cache": True, "symmetry": True, "prune": True, "order": True},
    "pruning alone": {"prune": True},
}
COUNTERS = ["visits", "leaves", "cutoffs", "cache_hits", "cache_size"]


@dataclass(frozen=True, eq=False)
class Comparison:
    """Displays as a table and a plot. A search too large to run has an empty row."""

    table: pd.DataFrame

    def __repr__(self) -> str:
        return self.table.to_string()

    def _repr_html_(self) -> str:
        from ttt.plots import lessons, render

        plot = render.image_tag(lambda ax: lessons.compare(self, ax=ax), "Visits by search")
        return self.table.to_html(na_rep="too large") + plot


def compare(
    root: Position | Tree,
    *,
    depth: int | None = None,
    heuristic: Callable[[Any], float] | None = None,
) -> Comparison:
    """Search `root` with minimax, and again with each improvement added in turn."""
    rows: dict[str, dict[str, float]] = {}
    refusal = None
    for name, options in SEARCHES.items():
        try:
            result = run(root, depth=depth, heuristic=heuristic, **options)
        except TooLargeError as error:
            refusal = error if name == "+ ordering" else refusal
            continue
        height = len(root.moves) if isinstance(root, Position) else root.height
        plies = height if depth is None else min(depth, height)
        rows[name] = {
            "value": result.value,
            **{counter: getattr(result.stats, counter) for counter in COUNTERS},
            "branching": round(effective_branching(result.stats.visits, plies), 2),
        }
    if refusal and not rows:
        raise refusal
    table = pd.DataFrame.from_dict(rows, orient="index").reindex(list(SEARCHES))
    return Comparison(table.astype(dict.fromkeys(COUNTERS, "Int64")).rename_axis("search"))


def effective_branching(visits: int, plies: int) -> float:
    """The b for which an even tree of this depth, 1 + b + ... + b^plies, has `visits` nodes."""
    if plies == 0:
        return 0
    low, high = 0.0, visits ** (1 / plies)
    for _ in range(50):
        middle = (low + high) / 2
        if sum(middle**ply for ply in range(plies + 1)) < visits:
            low = middle
        else:
            high = middle
    return low
