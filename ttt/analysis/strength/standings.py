"""`standings`: a tournament's table, with a row for each player."""

import pandas as pd

from ttt.analysis.intervals import share_interval
from ttt.checks import quote

FEW_GAMES = 10  # With fewer different games than this, a score says little.
SUMS = ["games", "wins", "draws", "losses", "forfeits", "distinct"]
COLUMNS = ["rank", "player", "score", "low", "high", *SUMS, "note"]


def standings(table: pd.DataFrame) -> pd.DataFrame:
    """The players of `tournament` by score. Equal scores share a rank.

    `low` and `high` are a 95% interval, which rests on the `distinct` games. `note` says if those
    are few, and gives the first forfeit. A student who could not play comes last, with the reason.
    """
    if not isinstance(table, pd.DataFrame) or not {"player", "error", *SUMS} <= set(table.columns):
        what = "This table" if isinstance(table, pd.DataFrame) else quote(table)
        raise ValueError(f"{what} has no standings. Pass the result of ttt.analysis.tournament.")
    rows = []
    for player, own in table.groupby("player", sort=False):
        sums = {column: int(own[column].sum()) for column in SUMS}
        score = (sums["wins"] + sums["draws"] / 2) / sums["games"]
        low, high = share_interval(score, sums["distinct"])
        notes = [error for error in own["error"].fillna("") if error][:1]
        if sums["distinct"] < FEW_GAMES:
            notes.insert(0, f"Few different games: {sums['distinct']}.")
        interval = {"score": score, "low": low, "high": high}
        rows.append({"player": player, **interval, **sums, "note": " ".join(notes)})
    for player, why in table.attrs.get("absent", {}).items():
        rows.append({"player": player, **dict.fromkeys(SUMS, 0), "note": f"Did not play: {why}"})
    ranked = pd.DataFrame(rows, columns=COLUMNS).astype(
        dict.fromkeys(["score", "low", "high"], float)
    )
    ranked["rank"] = ranked["score"].rank(method="min", ascending=False).astype("Int64")
    ranked = ranked.sort_values("rank", kind="stable", ignore_index=True)
    ranked.attrs["about"] = table.attrs.get("about", "")
    return ranked
