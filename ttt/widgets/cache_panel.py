"""The Cache tab: what the players of this board remember, and what that saves them."""

from collections.abc import Callable
from functools import partial
from html import escape

import pandas as pd

from ttt.engine import Cost, cost, is_listed, minimax_visits, remembering
from ttt.game import Controller
from ttt.game.commands import Move
from ttt.game.record import CacheSample, LoggedMove
from ttt.node import Node, move_name, side_name
from ttt.players.memory import Usage
from ttt.plots import cache_log
from ttt.search import Cache
from ttt.widgets import parts
from ttt.widgets.panels import Content, Panel, note

MAX_MOVES = 200  # The latest are drawn.

Store = Cache | str | None  # As in `Usage`.


class CachePanel(Panel):
    def __init__(self, controller: Controller, send: parts.Send) -> None:
        clear = partial(send, controller.clear_cache)
        self.clear = parts.button("Clear", clear, "Empty this board's cache")
        self.about = parts.html("ttt-note", "ttt-grow")
        super().__init__(controller, parts.row([self.about, self.clear], "ttt-row", "ttt-headline"))

    def subject(self) -> object:
        controller = self.controller
        # Clear changes these two, and nothing else.
        sizes = len(controller.cache), len(controller.history.record.log)
        return super().subject(), dict(controller.players), sizes

    def job(self) -> Callable[[], Content]:
        controller = self.controller
        log = controller.history.record.log_of_this_board[-MAX_MOVES:]
        stores = {}  # For each computer that has moved, where it last kept its results.
        for side, player in controller.players.items():
            own = [logged for logged in log if _maker(logged.move) is player]
            if player is not None and own:
                stores[side] = _latest_store(own)
        self.about.value = escape(self._describe(stores))
        # The engine's tables serve every board in the kernel, so no one board may empty them.
        parts.set_visible(self.clear, len(controller.cache))
        in_use = [store for store in stores.values() if store is not None]
        return partial(self._draw, log, in_use[0] if in_use else _latest_store(log))

    def _describe(self, stores: dict[str, Store]) -> str:
        controller = self.controller
        if not any(controller.players.values()):
            return "Humans keep no cache. Choose a computer player in Settings."
        if not stores:
            return f"{len(controller.cache):,} entries. The plots begin with the next search."
        said = [f"{controller.name(side)} {_habit(stores[side], controller)}." for side in stores]
        in_use = {id(store) for store in stores.values() if store is not None}
        if len(in_use) > 1:
            said.append("The plots follow X.")
        return " ".join(dict.fromkeys(said))

    def _draw(self, log: list[LoggedMove], store: Store) -> Content:
        searches = [] if store is None else [each for each in log if each.usage.store is store]
        table = _as_table(log, store, searches)
        if not searches:
            return self.plot("", lambda ax: cache_log.cache(table, ax=ax))
        text = note(_describe_search(searches[-1]))
        # A search that only looks things up has no growth to show.
        grown = [each for each in searches if _has_grown(each.usage)]
        if not grown:
            return self.plot(text, lambda ax: cache_log.cache(table, ax=ax))
        latest = grown[-1]
        draw = partial(cache_log.at_work, table, latest.usage.growth, _title(latest.move))
        return self.plot(text, draw, height=5.6)


def _latest_store(log: list[LoggedMove]) -> Store:
    stores = [logged.usage.store for logged in log if logged.usage.store is not None]
    return stores[-1] if stores else None


def _as_table(log: list[LoggedMove], store: Store, searches: list[LoggedMove]) -> pd.DataFrame:
    """A row for each move. One that did not use `store` leaves its size as it was."""
    rows = [each.sample if each.usage.store is store else (each.match, None, 0, 0) for each in log]
    size_at_first = 0
    if searches:  # Before that search, the store held whatever the search did not add.
        first = searches[0].usage
        size_at_first = max(0, first.size - first.misses)
    table = pd.DataFrame(rows, columns=CacheSample._fields, dtype=float)
    table = table.ffill().fillna(size_at_first).astype(int)
    if searches and _has_tree_size(searches[0]):
        table["uncached"] = [
            minimax_visits(each.move.made_from) if each.usage.store is store else None
            for each in log
        ]
    return table


def _describe_search(search: LoggedMove) -> str:
    title, usage = _title(search.move), search.usage
    took = f"{title} took {usage.hits:,} hits and {usage.misses:,} misses."
    if _has_tree_size(search):
        uncached = minimax_visits(search.move.made_from)
        return f"{took} With no cache it would visit {uncached:,} positions."
    if usage.hits:
        return f"{took} Without the table, each hit would have been a search of its own."
    return f"{title} left {usage.size:,} entries in them."


def _has_tree_size(search: LoggedMove) -> bool:
    return isinstance(search.usage.store, Cache) and cost(search.move.made_from) is not Cost.LISTING


def _has_grown(usage: Usage) -> bool:
    return len({size for _, size in usage.growth}) > 2


def _maker(move: Move) -> object:
    return move.seats[move.side] if move.seats else None


def _title(move: Move) -> str:
    return f"{side_name(move.made_from.turn)} {move_name(move.made_from, move.choice)}"


def _habit(store: Store, controller: Controller) -> str:
    if store is None:
        return "keeps nothing: it has used no cache"
    if store is controller.cache:
        return f"uses this board's cache, which holds {len(controller.cache):,} positions"
    if isinstance(store, Cache):
        return f"uses a cache of its own, which holds {len(store):,} positions"
    with remembering(controller.game.memory):
        return _engines_habit(controller.game.start)


def _engines_habit(start: Node) -> str:
    """Including why the count can fall."""
    if is_listed(start):
        return "looks its moves up in the engine's table of the whole game, which is built once"
    if cost(start) is Cost.LISTING:
        return "searches afresh for each move, so the count is that one search's, and can fall"
    kept = "all its proofs" if cost(start) is Cost.QUICK_PROOF else "a proof that it has won"
    return (
        f"uses the engine's search tables. It keeps {kept}, but starts the rest afresh for each "
        "move. So the count falls after a short search, and to 0 if a move needs none"
    )
