"""`compare`: the work that each improvement of minimax saves, or that your own searches do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf, nan
from typing import Any

import pandas as pd

from ttt import search
from ttt.checks import TooLargeError, quote
from ttt.node import plies_left
from ttt.search import Node, run
from ttt.search.searcher import Result
from ttt.search.trace import Stats

Search = Mapping[str, Any] | Callable[[Any], Any]  # Options for `run`, or a function of the root.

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
    searches: Mapping[str, Search] | None = None,
    *,
    depth: int | None = None,
    heuristic: Callable[[Any], float] | None = None,
) -> Comparison:
    """Search `root` with minimax, and again with each improvement added in turn.

    Or with your own `searches`, by name. Each is a dict of options for `ttt.search.run`, to which
    `depth` and `heuristic` are added, or a function of the root, whose calls are counted.
    """
    searches = SEARCHES if searches is None else _check_searches(searches)
    rows: dict[str, dict[str, float]] = {}
    refusals: dict[str, TooLargeError] = {}
    for name, each in searches.items():
        try:
            if callable(each):
                value, stats = _follow(name, each, root)
                reach = depth
            else:
                options = {"depth": depth, "heuristic": heuristic, **each}
                result = run(root, **options)
                value, stats, reach = result.value, result.stats, options["depth"]
        except TooLargeError as error:
            refusals[name] = error
            continue
        plies = min(plies_left(root), inf if reach is None else reach)
        rows[name] = {
            "value": value,
            **{counter: getattr(stats, counter) for counter in COUNTERS},
            "branching": round(effective_branching(stats.visits, plies), 2),
        }
    if not rows:  # The search with every improvement advises none that was tried.
        raise refusals.get("+ ordering") or refusals.popitem()[1]
    table = pd.DataFrame.from_dict(rows, orient="index").reindex(list(searches))
    return Comparison(table.astype(dict.fromkeys(COUNTERS, "Int64")).rename_axis("search"))


def _check_searches(searches: Any) -> Mapping[str, Search]:
    is_a_dict = isinstance(searches, Mapping) and len(searches) > 0
    if is_a_dict and all(callable(each) or isinstance(each, Mapping) for each in searches.values()):
        return dict(searches)
    raise ValueError(
        f"Cannot compare {quote(searches)}. Name each search, and give its options or its "
        'function, as in {"pruned": {"prune": True}, "mine": my_minimax}.'
    )


def _follow(name: str, function: Callable[[Any], Any], root: Node) -> tuple[float, Stats]:
    """Its value for the side to move, on its own scale, and the calls that it made."""
    answers = []

    def searching(node: Node) -> Any:
        answers.append(function(node))
        return answers[-1]

    followed = search.follow(searching, root)
    if not answers:  # It raised an exception, or ran past the limit.
        raise ValueError(f"The search {quote(name)} did not finish. {followed.why}")
    if isinstance(answers[0], Result):  # It called `run`, which does its own counting.
        return answers[0].value, answers[0].stats
    return followed.trace.root.value, followed.stats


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
