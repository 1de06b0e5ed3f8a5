"""`compare`: the work that each improvement of minimax saves."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, nan
from typing import Any

import pandas as pd

from ttt.checks import TooLargeError
from ttt.search import Node, run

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
        from ttt.plots.comparisons import as_image_tag

        return self.table.to_html(na_rep="too large") + as_image_tag(self)


def compare(
    root: Node,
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
        plies = min(getattr(root, "plies_left", inf), inf if depth is None else depth)
        rows[name] = {
            "value": result.value,
            **{counter: getattr(result.stats, counter) for counter in COUNTERS},
            "branching": round(effective_branching(result.stats.visits, plies), 2),
        }
    if refusal and not rows:
        raise refusal
    table = pd.DataFrame.from_dict(rows, orient="index").reindex(list(SEARCHES))
    return Comparison(table.astype(dict.fromkeys(COUNTERS, "Int64")).rename_axis("search"))


def effective_branching(visits: int, plies: float) -> float:
    """The b for which an even tree of this depth, 1 + b + ... + b^plies, has `visits` nodes."""
    if plies == 0:
        return 0
    if plies == inf:
        return nan
    low, high = 0.0, visits ** (1 / plies)
    for _ in range(50):
        middle = (low + high) / 2
        if sum(middle**ply for ply in range(int(plies) + 1)) < visits:
            low = middle
        else:
            high = middle
    return low
