"""`compare`: the work that each improvement of minimax saves, or that your own searches do."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf
from typing import Any

import pandas as pd

from ttt import search
from ttt.analysis.arguments import Start, about, listed, start_of
from ttt.analysis.searching.yardsticks import effective_branching, yardsticks
from ttt.checks import TooLargeError, check_whole, quote
from ttt.node import Heuristic, plies_left
from ttt.players.answers import name_of
from ttt.search import Node, run
from ttt.search.deepening import MAX_DEPTH
from ttt.search.searcher import Result
from ttt.search.trace import Stats
from ttt.work import progress

Search = Mapping[str, Any] | Callable[..., Any]  # Options for `run`, or a function of the root.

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
    """Displays as a table and a plot. A search too large to run has an empty row.

    With several depths, `yardsticks` has the work of plain minimax and of alpha-beta's best case.
    """

    table: pd.DataFrame
    yardsticks: pd.DataFrame | None = None

    def __repr__(self) -> str:
        return self.table.to_string()

    def _repr_html_(self) -> str:
        from ttt.plots.comparisons import as_image_tag

        table = self.table
        if self.yardsticks is not None:  # A row for each search and depth would fill the screen.
            names = table.index.unique("search")
            table = table[["visits"]].unstack("depth").reindex(names)  # type: ignore[assignment]
        return table.astype(object).fillna("too large").to_html() + as_image_tag(self)


def compare(
    root: Start,
    searches: Mapping[str, Search] | None = None,
    *,
    depth: int | None = None,
    depths: Iterable[int] | None = None,
    heuristic: Heuristic | None = None,
) -> Comparison:
    """Search `root` with minimax, and again with each improvement added in turn.

    Or with your own `searches`, by name. Each is a dict of options for `ttt.search.run`, to which
    `depth` and `heuristic` are added, or a function of the root, whose calls are counted.
    With `depths` there is a row for each search and depth, and a function is also given `depth=`.
    """
    start = start_of(root)
    searches = SEARCHES if searches is None else _check_searches(searches)
    wanted = None if depths is None else _check_depths(depths, depth, searches)
    reaches: list[int | None] = [*wanted] if wanted else [depth]
    rows: dict[tuple[str, int | None], dict[str, float]] = {}
    refusals: dict[str, TooLargeError] = {}
    for name, each in searches.items():
        try:
            for reach in reaches:
                way = partial(each, depth=reach) if wanted and callable(each) else each
                with progress(f"{name}, to depth {reach}" if reach else f"{name}", "visits"):
                    rows[name, reach] = _measure(name, way, start, reach, heuristic)
        except TooLargeError as error:  # It would be at every greater depth too.
            refusals[name] = error
    if not rows:  # The search with every improvement advises none that was tried.
        raise refusals.get("+ ordering") or refusals.popitem()[1]

    keys = list(product(searches, reaches))
    table = pd.DataFrame([rows.get(key, {}) for key in keys])
    table = table.astype(dict.fromkeys(COUNTERS, "Int64"))
    facts = [f"depth {depth}"] if depth is not None else []
    facts += [f"heuristic {name_of(heuristic)}"] if heuristic is not None else []
    table.attrs["about"] = about(start, *facts)
    if wanted is None:
        return Comparison(table.set_axis(pd.Index(list(searches), name="search")))
    index = pd.MultiIndex.from_product([list(searches), wanted], names=["search", "depth"])
    return Comparison(table.set_axis(index), yardsticks(start, wanted))


def _measure(
    name: str, way: Search, root: Node, depth: int | None, heuristic: Heuristic | None
) -> dict[str, float]:
    if callable(way):
        value, stats = _follow(name, way, root)
    else:
        options = {"depth": depth, "heuristic": heuristic, **way}
        result = run(root, **options)
        value, stats, depth = result.value, result.stats, options["depth"]
    plies = min(plies_left(root), inf if depth is None else depth)
    return {
        "value": value,
        **{counter: getattr(stats, counter) for counter in COUNTERS},
        "branching": round(effective_branching(stats.visits, plies), 2),
    }


def _check_depths(
    depths: Iterable[int], depth: int | None, searches: Mapping[str, Search]
) -> list[int]:
    if depth is not None or any(not callable(way) and "depth" in way for way in searches.values()):
        raise ValueError("depths sets the depth of every search. Leave out depth, or depths.")
    wanted = sorted({check_whole("Each depth", each, 1) for each in listed("depths", depths)})
    if wanted[-1] > MAX_DEPTH:
        raise ValueError(f"A depth may be {MAX_DEPTH} at most, not {wanted[-1]}.")
    return wanted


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
