"""Searches put together from parts, each sound or with one planted fault."""

import re
from collections import Counter
from random import Random
from typing import NamedTuple

import ttt

GAMES = {"3x3": ttt.Rules(3), "connect four": ttt.Rules((6, 7), 4, gravity=True)}
NESTED = "[[F] * W for _ in range(H)]"
BOARDS = {  # The empty board; how to read cell i; and that cell as a move.
    "flat": ("[F] * N", "b[i]", "i"),
    "nested": (NESTED, "b[i // W][i % W]", "(i // W, i % W)"),
    "from one": ("[F] * (N + 1)", "b[i + 1]", "i + 1"),
    "dict": ("dict.fromkeys(range(1, N + 1), F)", "b[i + 1]", "i + 1"),
    "array": ("np.full((H, W), F, dtype=object)", "b[i // W, i % W]", "(i // W, i % W)"),
    "bottom up": (NESTED, "b[H - 1 - i // W][i % W]", "(H - 1 - i // W, i % W)"),
}
MARKS = [
    ("X", "O", " "),
    (1, 0, None),
    (1, -1, 0),
    (True, False, None),
    ("❌", "⭕", ""),
    (2, 1, 0),
]
VIEWS = {"X": "1 if x_moves else -1", "O": "-1 if x_moves else 1", "mover": "1"}
# What a win is worth. A guess is always smaller.
WINS = {
    "one": 1,
    "ten": 10,
    "hundred": 100,
    "hurried": "(200 - ply)",
    "drifting": "100",
    "endless": "inf",
}
HEURISTICS = {"none": "0", "cells": "weighed(b)", "fractions": "weighed(b) / 7"}
PRUNING = ["none", "soft", "hard", "strict", "odd names"]
CACHES = ["none", "dict", "dict, asked first", "bounds", "functools"]
KEPT = {"argument": None, "copies": None, "self": "self.cells", "global": "board"}
ANSWERS = {
    "move": "return {move}",
    "value and move": "return towards(x_moves) * scores[cell], {move}",
    "declared": "return len(scores), {move}, towards(x_moves) * scores[cell]",
    "marks it": "put(b, i, X if x_moves else O)",
}
FAULTS = {
    "negated end": ("return won * ", "return -won * "),
    "a missed line": ("in LINES)", "in LINES[::2])"),
    "full means drawn": ("    if won:", "    if won and free(b):"),
    "starts at zero": ("best = -inf  # start", "best = 0"),
    "O takes the worst": ("# the best", "best = best if x_moves else min(seen, default=best)"),
    "a minus": ("return -sign * value", "return sign * value"),
    "keeps the last": ("best = max(best, seen[-1])", "best = seen[-1]"),
    "returns in the loop": ("# each move", "break"),
    "window not turned": ("(-most, -least) if sign > 0", "(least, most) if sign > 0"),
    "caches bounds": ("key = as_key(b), ", "key = as_key(b)  # "),
    "no undo": ("put(b, i, F)  # undo", "pass"),
    "wrong blank": ("put(b, i, F)  # undo", "put(b, i, '?')"),
    "flag not reset": ("won = has_line", "won = game.won = game.won or has_line"),
    "plays the worst": ("cell = max(scores", "cell = min(scores"),
    "plays the next cell": ("# chosen", "i = (i + 1) % N"),
    "plays -1": ("# chosen", "i = None"),
}
IN_THE_SCORES = ("negated end", "a missed line", "full means drawn")
IN_THE_CHOICE = (
    "starts at zero",
    "O takes the worst",
    "a minus",
    "keeps the last",
    "returns in the loop",
)
# A proved fact, which names no cause.
ONLY_THE_MOVE = r"At \S+ \(the root\), \w+ chose [^.]* is better for [XO]\."
# What a verdict may say, and the faults of which that is true.
CAUSES = {
    "but the game is over": (*IN_THE_SCORES, "flag not reset"),
    "what its best starts from": ("starts at zero",),
    "but its calls gave": ("starts at zero", "O takes the worst", "a minus", "keeps the last"),
    "no cut-off allows": ("returns in the loop", "window not turned", "plays the next cell"),
    "which is only a bound\\.": (
        "window not turned",
        "caches bounds",
        "plays the next cell",
    ),
    "as a cache would": ("caches bounds",),
    "left the board changed": ("no undo",),
    "which is no mark": ("wrong blank",),
    "the game is not over": ("flag not reset", "caches bounds"),
    "whose call gave": ("plays the worst", "plays the next cell", "a minus"),
    "no move\\.|taken cell|full column|would float|not one legal move": (
        "plays the next cell",
        "plays -1",
    ),
}


class Parts(NamedTuple):
    game: str
    depth: int | None
    board: str
    marks: tuple
    view: str
    win: str
    heuristic: str
    pruning: str
    cache: str
    kept: str
    answer: str
    fault: str | None


SOURCE = """
import copy, functools, numpy as np
from math import inf
X, O, F = {marks!r}
H, W = RULES.shape
N = H * W
LINES = [[i for i in range(N) if line >> i & 1] for line in RULES.line_masks]
known, board = {{}}, {empty}

def put(b, i, mark): {cell} = mark
def cells(b): return [{cell} for i in range(N)]
def free(b):
    c = cells(b)
    below = c[W:] + [X] * W if RULES.gravity else [X] * N
    return [i for i in range(N) if c[i] == F != below[i]]
def has_line(b, mark):
    own = {{i for i, each in enumerate(cells(b)) if each == mark}}
    return any(own.issuperset(line) for line in LINES)
def weighed(b):
    return sum((i * i % 7 + i % 3) * ((c == X) - (c == O)) for i, c in enumerate(cells(b))) % 19 - 9
def as_key(b): return tuple({stored})
def from_key(key):
    b = {empty}
    {unpack}
    return b

class Game:
    cells, won = None, 0
game = Game()

def towards(x_moves):
    "Turns a value in the search's view into the mover's."
    return {towards}

{decorator}
def search({own}x_moves, ply{bounds}):
    {no_bounds}
    b = {find}
    sign = towards(x_moves)
    for_view = sign if x_moves else -sign
    won = has_line(b, X) - has_line(b, O)
    if won:
        return won * {win} * for_view
    if not free(b):
        return 0
    if ply == {depth}:
        return {guess} * for_view
    low, high = ({a}, {b}) if sign > 0 else (-{b}, -{a})
    key = as_key(b), {window_in_key}
    {look_up}
    best = -inf  # start
    seen = []
    for i in free(b):
        seen.append(worth(b, i, x_moves, ply, max(low, best), high))
        best = max(best, seen[-1])
        if {cuts}:
            best = {at_cut}
            break
        # each move
    # the best
    best -= {drift}
    known[key] = {entry}
    return sign * best

def worth(b, i, x_moves, done, least, most):
    "Of a move, for its maker."
    {copies}
    put(b, i, X if x_moves else O)
    sign = towards(not x_moves)
    window = (-most, -least) if sign > 0 else (least, most)
    value = {asked_first}search({passed}not x_moves, done + 1{window})
    put(b, i, F)  # undo
    return -sign * value

def top({own}x_moves):
    b = {find_first}
    scores = {{i: worth(b, i, x_moves, 0, -inf, inf) for i in free(b)}}
    i = cell = max(scores, key=scores.get)
    # chosen
    played.update(cell=i, scores=scores)
    if i is None:
        return {none}
    {answer}
"""
WITH_BOUNDS = """least, most = known.get(key, (-inf, inf))
    if least >= high or least == most:
        return sign * least
    if most <= low:
        return sign * most
    low, high = max(low, least), min(high, most)"""


def source_of(parts):
    empty, cell, move = BOARDS[parts.board]
    if GAMES[parts.game].gravity:
        move = "i % W + 1" if parts.board == "from one" else "i % W"
    by_key = parts.cache == "functools" and parts.kept in ("argument", "copies")
    own, find, passed = {
        "self": ("self, ", "self.cells", "game, "),
        "global": ("", "board", ""),
    }.get(
        parts.kept,
        ("given, ", "from_key(given)" if by_key else "given", "as_key(b), " if by_key else "b, "),
    )
    prunes, has_bounds = parts.pruning != "none", parts.cache == "bounds"
    a, b = ("mine", "theirs") if parts.pruning == "odd names" else ("alpha", "beta")
    is_nested = parts.board in ("nested", "bottom up", "array")
    places = {"dict": "range(1, N + 1)", "from one": "range(N + 1)"}.get(parts.board, "range(N)")
    look_up = "if key in known: return known[key]" if parts.cache != "none" and not by_key else ""
    asks_first = parts.cache == "dict, asked first" and not prunes
    guess = HEURISTICS[parts.heuristic]
    source = SOURCE.format(
        marks=parts.marks,
        empty=empty,
        cell=cell,
        stored="c for row in b for c in row" if is_nested else f"b[at] for at in {places}",
        unpack="for at, c in enumerate(key): b[at // W][at % W] = c"
        if is_nested
        else f"for at, c in zip({places}, key): b[at] = c",
        towards=VIEWS[parts.view],
        decorator="@functools.cache" if by_key else "",
        own=own,
        find=find,
        find_first="given" if by_key else find,
        passed=passed,
        a=a,
        b=b,
        bounds=f", {a}, {b}" if prunes else "",
        no_bounds="" if prunes else "alpha, beta = -inf, inf",
        win=WINS[parts.win],
        depth=parts.depth,
        guess=f"{guess} / 16" if parts.win == "one" else guess,
        window_in_key="" if has_bounds or asks_first else "low, high",
        look_up=WITH_BOUNDS if has_bounds else look_up,
        entry="(best if best > low else least, best if best < high else most)"
        if has_bounds
        else "sign * best",
        asked_first="known[as_key(b),] if (as_key(b),) in known else " if asks_first else "",
        drift="ply" if parts.win == "drifting" and not prunes else "0",
        cuts={"none": "False", "strict": "best > high"}.get(parts.pruning, "best >= high"),
        at_cut="high" if parts.pruning == "hard" else "best",
        copies="b = copy.deepcopy(b)" if parts.kept == "copies" else "",
        window=", *window" if prunes else "",
        none="0, -1, 0" if parts.answer == "declared" else "(-1, -1)" if "," in move else "-1",
        answer=ANSWERS[parts.answer].format(move=move),
    )
    if parts.fault:
        old, new = FAULTS[parts.fault]
        assert source.count(old) == 1, parts.fault
        source = source.replace(old, new)
    return source


def prepared(parts, position):
    """The form, the function, its arguments, and a dict that will hold what it really chose."""
    names = {"played": {}, "RULES": position.rules}
    exec(source_of(parts), names)
    x, o, _ = parts.marks
    form = ttt.Form(
        names["board"],
        x=x,
        o=o,
        first_cell=int(parts.board == "from one"),
        bottom_up=parts.board == "bottom up",
        kept_in=KEPT[parts.kept],
        rules=position.rules,
        move_at=1 if parts.answer == "declared" else None,
    )
    board = names["board"] = names["game"].cells = form.board(position)
    given = {"self": [names["game"]], "global": []}.get(parts.kept, [board])
    return form, names["top"], (*given, position.turn == "X"), names["played"]


def supported_moves(parts, position):
    """By plain minimax over the same scores, which shares nothing with `follow`."""
    if parts.fault == "flag not reset" and parts.depth:
        return position.moves  # It spoils the guesses, which are taken as given.
    fault = parts.fault if parts.fault in IN_THE_SCORES else None
    drifts = parts.win == "drifting" and parts.pruning == "none"
    win = "hundred" if parts.win == "drifting" and not drifts else parts.win
    plain = parts._replace(pruning="none", cache="dict", fault=fault, win=win, kept="argument")
    _, top, arguments, played = prepared(plain, position)
    top(*arguments)
    scores = played["scores"]
    best = min(max(scores.values()), {"one": 1, "ten": 10}.get(parts.win, 50))  # Any win will do.
    return [cell for cell, score in scores.items() if score >= best]


def draw(chance, fault):
    """A search and where it starts."""
    game = chance.choice(["3x3", "3x3", "connect four"])
    if game == "3x3":
        depth, plies = chance.choice([None, None, 1, 2, 3]), chance.randint(3, 6)
    else:
        depth = chance.choice([None, 1, 2, 2, 3])
        plies = chance.randint(0, 30) if depth else chance.randint(36, 38)
    choices = (BOARDS, MARKS, VIEWS, WINS, HEURISTICS, PRUNING, CACHES, KEPT, ANSWERS)
    parts = Parts(game, depth, *(chance.choice(list(each)) for each in choices), fault)
    position = GAMES[game].start()
    while position.ply < plies:
        later = [each for each in map(position.after, position.moves) if not each.is_over]
        position = chance.choice(later) if later else GAMES[game].start()
    return parts, position


def tally(runs, seed=0):
    """Counts of verdicts, and a line for each run that breaks a promise."""
    counts, broken, chance = Counter(), [], Random(seed)
    for number in range(runs):
        parts, position = draw(chance, chance.choice(list(FAULTS)) if number % 2 else None)
        form, top, arguments, played = prepared(parts, position)
        chosen = {}

        def noting(*given, top=top, played=played, chosen=chosen):
            answer = top(*given)
            chosen.setdefault("cell", played["cell"])  # It may be asked again, elsewhere.
            return answer

        found = form.follow(noting, *arguments)
        # A search of one ply looks just like one that a dict has answered.
        kind = "faulty" if parts.fault else "one ply" if parts.depth == 1 else "sound"
        counts[kind, found.verdict] += 1
        counts["no cause named"] += bool(re.fullmatch(ONLY_THE_MOVE, found.why))
        counts["told in several ways"] += "As scores for" in found.why
        if promise := broken_promise(parts, position, found, chosen.get("cell")):
            broken.append(f"{promise}: {parts} {position.text} {found}")
    return counts, broken


def broken_promise(parts, position, found, cell):
    if not parts.fault and found.verdict in ("wrong", "failed"):
        return "accused"
    if position.rules.gravity and cell is not None and parts.answer != "marks it":
        columns = position.rules.shape[1]
        cell = next((move for move in position.moves if move % columns == cell % columns), None)
    if found.verdict == "right" and cell not in supported_moves(parts, position):
        return "passed an unsupported move"
    if "at a depth limit" in found.why and parts.depth is None:
        return "named a limit that it lacks"
    # Where a run can be read in several ways, the verdict tells each, and one has to be the truth.
    told = found.why.split("As scores for")[1:] or [found.why]
    if re.fullmatch(ONLY_THE_MOVE, found.why):
        return None
    if found.verdict == "wrong" and not any(names_only(parts, each) for each in told):
        return "named another cause"
    return None


def names_only(parts, sentence):
    fault = parts.fault
    if parts.cache == "dict, asked first" and fault in IN_THE_CHOICE and "is not over" in sentence:
        return True  # Where the dict has every move, the call that chooses wrongly makes no call.
    named = [faults for words, faults in CAUSES.items() if re.search(words, sentence)]
    return named and all(fault in each for each in named)
