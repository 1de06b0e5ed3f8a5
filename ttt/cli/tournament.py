"""Hold a tournament of a class's bots. This runs the students' code."""

import argparse
import sys
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ttt.checks import check_seconds, check_whole
from ttt.cli.forms import form_from
from ttt.cli.keeping import keep_csv, unfinished
from ttt.cli.rosters import add_roster_options, memory_from, roster_from
from ttt.drawing.numbers import percent
from ttt.node import as_typed, plies_left
from ttt.players.names import BUILT_IN
from ttt.reading.files import as_path, check_writable, write_atomically

if TYPE_CHECKING:
    from ttt.analysis.strength.matches import Conditions, Pair, Played
    from ttt.classroom.contest.entrants import Field

FILES = STANDINGS, SLIDE, GAMES, REPLAY = (
    "standings.csv",
    "standings.png",
    "games.csv",
    "games.html",
)
TOP = 10  # Players whose standing is printed.
SLIDE_INCHES = 12.8, 7.2
LONGEST_GAME = 81  # Plies, for the estimate, in a game that is no board.


def configure(parser: argparse.ArgumentParser) -> None:
    add_roster_options(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="DIR", type=as_path, help="the folder for the results")
    add("--lab", choices=["heuristic"], help="each student's evaluate plays, in that lab's search")
    add("--seconds", type=float, help="the CPU time for each move (default: 5)")
    add("--games", type=int, default=2, help="in each pairing, from each side (default: 2)")
    add("--openings", type=int, default=2, help="random plies that begin a game (default: 2)")
    add("--opponents", type=int, help="the most that each meets: an even number (default: 30)")
    add("--yardstick", action="append", choices=BUILT_IN, help="enter a built-in player too")
    add("--seed", type=int, default=0, help="the same seed gives the same games (default: 0)")


def run(args: argparse.Namespace) -> int:
    from ttt.analysis.strength.matches import Conditions, read_openings
    from ttt.analysis.strength.tournament import (
        OPPONENTS_IN_A_CLASS,
        as_seed,
        check_all_can_play,
        pairings,
    )
    from ttt.classroom.contest.entrants import SECONDS_IN_A_CLASS, Field
    from ttt.classroom.fixed_search import EVALUATE, search_for
    from ttt.classroom.grading.assignments import functions_asked, kind_of, start_for

    form = form_from(args)
    start = start_for(args.board, form)
    conditions = Conditions(start, read_openings(args.openings, start), as_seed(args.seed))
    games = check_whole("--games", args.games, 1)
    opponents = OPPONENTS_IN_A_CLASS if args.opponents is None else args.opponents
    if check_whole("--opponents", opponents, 2) % 2:
        raise ValueError(
            f"--opponents must be even, so that everyone can meet as many, not {opponents}."
        )
    seconds = check_seconds(SECONDS_IN_A_CLASS if args.seconds is None else args.seconds)
    field = Field(seconds, memory_from(args))
    if not args.list:
        _check_folder(args.output)
    kind = "cs50" if args.player is None and form is None else "player"
    player: str | None = args.player
    adapter: object = form
    if args.lab:
        kind = kind_of(player, form, start, args.lab)
        player, adapter = EVALUATE, search_for(start)
    with roster_from(args, functions_asked(kind, args.player)) as roster, closing(field):
        if args.list:
            return 0
        yardsticks = {name: BUILT_IN[name] for name in args.yardstick or ()}
        check_all_can_play(yardsticks, start)
        args.output.mkdir(parents=True, exist_ok=True)
        field.add_class(roster.submissions, player, adapter, start)
        for name, yardstick in yardsticks.items():
            field.add(f"{name} (built in)", yardstick)
        field.check(conditions.first_position)
        pairs = pairings(list(field.players), opponents, conditions.seed)
        _hold(field, pairs, conditions, games, args.output)
    return 0


def _check_folder(folder: Path | None) -> None:
    if folder is None:
        raise ValueError("Name a folder for the results, as in -o results.")
    for name in FILES if folder.is_dir() else ():
        check_writable(folder / name)


def _hold(
    field: "Field", pairs: "list[Pair]", conditions: "Conditions", games: int, folder: Path
) -> None:
    from ttt.analysis.strength.tournament import counting

    start, total = conditions.start, games * len(pairs)
    plies = plies_left(start) if plies_left(start) < inf else LONGEST_GAME
    longest = timedelta(seconds=round(total * plies * (field.seconds or 0)))
    _say(
        f"{len(field.players):,} players, {total:,} games. If each lasts {plies} moves and every "
        f"move takes its {field.seconds:g} s, that is {longest}. Ctrl-C keeps what was played."
    )
    played: list[Played] = []
    try:
        with counting(total) as counts:
            for number in range(games):  # So that a tournament that is cut short is still fair.
                for pair in pairs:
                    sides = {
                        side: field.players[name] for side, name in zip("XO", pair, strict=True)
                    }
                    played.append(conditions.play(pair, sides, number, counts))
                    counts["games"] += 1
    finally:  # After Ctrl-C too.
        if len(played) < total and any((folder / name).exists() for name in FILES):
            folder = unfinished(folder / "results")  # Those may be of a whole tournament.
        ranked = _write(played, field, conditions, folder) if played else []
        _say(f"Played {len(played):,} of {total:,} games." + (f" See {folder}." if played else ""))
    print(*_top_of(ranked), sep="\n")


def _top_of(ranked: list[Any]) -> list[str]:
    """The name is last, so that no name's length or script can shift a column."""
    lines = [f"rank  score  {'won-drawn-lost':>14}  player"]
    for row in [row for row in ranked if row["games"]][:TOP]:
        record = f"{row['wins']}-{row['draws']}-{row['losses']}"
        lines.append(
            f"{row['rank']:>4}  {percent(row['score'], 0):>5}  {record:>14}  {row['player']}"
        )
    if more := len(ranked) - (len(lines) - 1):
        lines.append(f"and {more:,} more in {STANDINGS}")
    return lines


def _write(
    played: "list[Played]", field: "Field", conditions: "Conditions", folder: Path
) -> list[Any]:
    """It gives the rows of the standings."""
    from ttt import plots
    from ttt.analysis import standings
    from ttt.analysis.arguments import about
    from ttt.analysis.strength.tournament import Records, no_records, table_of
    from ttt.classroom.contest.replays import replay_page
    from ttt.plots.render import png

    folder.mkdir(exist_ok=True)
    keep_csv([_row(number, game) for number, game in enumerate(played, 1)], folder / GAMES)
    records: Records = defaultdict(no_records)
    for game in played:
        for side, record in records[game.pair].items():
            record.note(game, side)
    have_played = {name for pair in records for name in pair}
    waiting = {
        name: "stopped before its turn." for name in field.players if name not in have_played
    }
    heading = about(conditions.start, f"{len(played):,} games", f"seed {conditions.seed}")
    table = table_of(records, heading, field.absent | waiting)
    ranked = standings(table)
    rounded = ranked.rename(columns={"player": "student"}).round(3).astype(object)
    lines: list[Any] = rounded.where(rounded.notna(), "").to_dict("records")
    keep_csv(lines, folder / STANDINGS)
    rows: list[Any] = ranked.to_dict("records")
    write_atomically(folder / REPLAY, replay_page(played, rows, heading))
    write_atomically(folder / SLIDE, png(lambda ax: plots.standings(table, ax=ax), SLIDE_INCHES))
    return rows


def _row(number: int, game: "Played") -> dict[str, object]:
    (x, o), names = game.pair, as_typed(game.start, game.moves)
    return {
        "game": number,
        "x": x,
        "o": o,
        "result": f"{game.winner} wins" if game.winner else "draw",
        "winner": {"X": x, "O": o, None: ""}[game.winner],
        "forfeit": game.forfeit,
        "opening": " ".join(names[: game.opening_plies]),
        "moves": " ".join(names),
    }


def _say(text: str) -> None:
    print(text, file=sys.stderr)
