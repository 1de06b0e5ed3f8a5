"""A sample of what programs ask: readers, results, tables and commands.

Each question is an expression.
"""

import contextlib
import io
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import ttt
from tests.cases import DATA
from ttt.cli import main

ANSWERS = DATA / "answers.json"

BOARDS = [
    '"XO./.X./..O"',
    '"xo..x...o"',
    '"XO. .X. ..O"',
    '"x,o,b,b,x,b,b,b,o,negative"',
    r'" X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   | O "',
    r'"X|O|3\n4|X|6\n7|8|O"',
    r'"  a b c\n1 X O .\n2 . X .\n3 . . O"',
    r'"| X | O | . |\n| . | X | . |\n| . | . | O |"',
    r'"- - - -\n- X - -\n- - - -", "3x4"',
    r'"* * * *\n* X O *\n* * * *", "3x4"',
    r'"X . . .\n. O . .\n. . . ."',
    r'"X..\n...\n...\n\n...\n.O.\n...\n\n...\n...\n..X"',
    '"X../.../...//.../.O./..."',
    '"120010002"',
    '"×○./.×./..○"',
    "[[1, -1, 0], [0, 1, 0], [0, 0, -1]]",
    '[["X", None, None], [None, "O", None], [None, None, None]]',
    '["XO.", ".X.", "..O"]',
    'np.zeros((2, 3, 3), int), "2x3x3"',
    "np.zeros((4, 4))",
    'np.eye(1, 18, 4, dtype=int).reshape(2, 3, 3), "2x3x3"',
]
FILES = [
    r'"XO./.X./..O\nX../.../...\n"',
    r'"board\n---------\nX........\n"',
    r'"X........\n---------\nXO.......\n"',
    r'"board,k\nX........,7\nXO.......,12\n"',
    r'"k,board\n1,X........\n2,XO.......\n3,XOX......\n"',
    r'"Week 3\nname;position\nfork;X../.O./..X\nwin;XOO/.X./...\n"',
    r'"x,x,x,x,o,o,x,o,o,positive\nx,x,x,o,o,b,b,b,b,positive\n"',
    r'"text,turn,rules\nX.../.O../....,O,3x4 k=3 misere\n"',
]
RESULTS = [
    'ttt.solve(parse("X../.O./..X")).value',
    "ttt.solve(ttt.Rules((3, 4), 3).start()).value",
    '{cell: (o.value, o.plies) for cell, o in ttt.evaluate(parse("XO./.../...")).items()}',
    '[tuple(getattr(ttt.players, name)(parse("X../.O./..X"))) for name in PLAYERS]',
    'ttt.players.which_rule(parse("XX./.O./..."))',
    "[ttt.search.run(empty, **options).stats for options in SEARCHES]",
    "ttt.search.run(ttt.search.Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), prune=True).stats",
    'ttt.search.open_lines(parse("X../.O./..X"))',
    'ttt.Controller(ttt.Game(), x="random", o="best", seed=3).game.moves',
    'ttt.Controller(ttt.Game(), x=ttt.evaluate, o="random", seed=3).game.moves',
    'dict(ttt.Controller(ttt.Game(), x="best", o="easy", seed=1).score)',
    'tuple(ttt.analysis.odds("random", "random"))',
    'tuple(ttt.analysis.odds("medium", "blocker"))',
    'tuple(ttt.analysis.odds(ttt.evaluate, "easy"))',
    'ttt.analysis.audit("blocker").losing_game.moves',
    'ttt.analysis.audit("rulebook").never_loses',
    "ttt.analysis.grade(lambda position: position.moves[0]).right",
    'ttt.analysis.explain(parse("X../.O./..X"), "c1").summary',
    "ttt.analysis.review(ttt.Game(moves=[4, 1])).summary",
    "ttt.analysis.pairing(5) is not None",
    # New in 1.1.
    "ttt.search.mcts(empty, playouts=200, seed=0)",
    "ttt.search.follow(unturned, ttt.search.Tree([[3, 12, 8], [2, 4, 6]])).verdict",
    "[tree.tolist() for tree in ttt.search.Tree.exercises(2, 2, 3, seed=1)]",
    'tuple(ttt.analysis.odds(ttt.learning.TD(seed=0).train("random", 300), "random"))',
    'tuple(ttt.analysis.odds(ttt.learning.Menace(seed=0).train("random", 100), "best"))',
    'ttt.Game(moves="1. b2, a1 2. c3").moves',
]
TABLES = [
    'columns(ttt.analysis.census().by_ply, "positions classes finished x_wins tree_nodes")',
    'columns(ttt.analysis.positions()[::997], "text turn value plies best_moves paths")',
    'columns(ttt.analysis.compare(parse("X../.O./...")).table, "value visits leaves cutoffs")',
    'columns(ttt.analysis.cache_profile(prune=True).by_ply, "probes hits exact lower upper")',
    'columns(ttt.analysis.cache_history(matches=2, seed=0), "match ply size hits misses")',
    'columns(ttt.analysis.audit_heuristic(ttt.search.open_lines).by_depth, "blunders")',
    'columns(ttt.analysis.who_wins([3, (3, 4)], [3], seconds=60), "board k result")',
    'columns(ttt.analysis.tournament(["easy", "random"], games=20, seed=0), "player wins draws")',
]
COMMANDS = [
    'command("solve", "XOO/.X./...")',
    'command("solve", "X.../.O../....", "--csv")',
    'command("solve", "X../.../...", "--misere")',
    'command("-x", "best", "-o", "easy", "--seed", "1")',
]
QUESTIONS = [
    *(f"described(parse({board}))" for board in BOARDS),
    *(f"read({content})" for content in FILES),
    *RESULTS,
    *TABLES,
    *COMMANDS,
]

PLAYERS = ["best", "minimax", "rulebook", "blocker", "medium", "easy", "random"]
SEARCHES = [{"cache": True}, {"symmetry": True}, {"prune": True}, {"prune": True, "order": True}]


def described(position):
    return position.text, position.turn, str(position.rules)


def read(content):
    Path("positions.csv").write_text(content, encoding="utf-8")
    return list(map(described, ttt.read_positions("positions.csv")))


def columns(table, names):
    return table[names.split()].to_csv(lineterminator="\n")


def command(*words):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = main(words)
    return status, printed.getvalue()


def unturned(node):
    return node.utility if node.is_over else max(unturned(node.after(m)) for m in node.moves)


def answer(question):
    names = {"np": np, "parse": ttt.Position.parse, "empty": ttt.Rules(3).start()}
    with TemporaryDirectory() as folder, contextlib.chdir(folder), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return repr(eval(question, globals() | names))
