"""The words that fill a lab's handout. All that it says of the game and the marks is worked out."""

import shlex
from html import escape

from ttt.board import Position
from ttt.classroom.game_file import GameFile
from ttt.classroom.grading.assignments import Assignment
from ttt.classroom.trial_games import GAMES, trial_of
from ttt.drawing.strips import Card, strip
from ttt.engine import has_fixed_rules
from ttt.node import Node, face_of

TITLES = {"search": "Lab: minimax and alpha-beta", "heuristic": "Lab: an evaluation function"}


def plain_words(assignment: Assignment, board: str | GameFile) -> dict[str, str]:
    game = board if isinstance(board, GameFile) else None
    words: dict[str, object] = {
        "title": TITLES[assignment.kind],
        "starter": f"{assignment.kind}_lab.py",
        "game": face_of(assignment.start).game_name,
        "turns": _turns(assignment.start),
        "shell_board": shlex.quote(str(board)),
        "imports": f"import {game.file.stem}, ttt" if game else "import ttt",
        "start": game.as_code if game else repr(board),
        **assignment.blank.weights,
    }
    if lab := assignment.heuristic_lab:
        search = lab.match.search
        words |= {"search": search, "depth": search.depth, "constant": lab.match.constant}
        words |= {"games": 2 * lab.match.pairs, "scale": lab.scale}
    return {name: str(word) for name, word in words.items()}


def html_words(assignment: Assignment, board: str | GameFile) -> dict[str, str]:
    words = {name: escape(text) for name, text in plain_words(assignment, board).items()}
    rows = (
        f"<tr><th><code>{escape(code)}</code></th><td>{escape(meaning)}</td></tr>"
        for code, meaning in _members(assignment.start, board).items()
    )
    return words | {"the_game": _the_game(assignment.start, board), "members": "\n".join(rows)}


def _turns(start: Node) -> str:
    if trial_of(start).moves_twice:
        return "A side may move twice running, so a child's turn may be the same as its parent's."
    if has_fixed_rules(start):
        return "In this game the sides alternate."
    return f"The sides alternated all through {GAMES} random games of it."


def _the_game(start: Node, board: str | GameFile) -> str:
    face = face_of(start)
    words = f"<p>{escape(face.rules_line)}</p>"
    if isinstance(board, GameFile):
        command = f"ttt {shlex.quote(str(board))}"
        words += (
            f"<p>The game is in <code>{escape(board.file.name)}</code>. Keep it beside your work, "
            "and import from it if you like. You are graded on the teacher's copy, so changing "
            f"yours changes no mark. To play it: <code>{escape(command)}</code></p>"
        )
    picture = strip([Card(start, f"The start, {face.state}")], cell_size=24)
    return f'<h2>The game</h2><div class="game"><div>{words}</div>{picture}</div>'


def _members(start: Node, board: str | GameFile) -> dict[str, str]:
    """What an evaluation function can look at."""
    if isinstance(start, Position):
        return {
            "node.marks": 'Each cell, row by row from the top left: "X", "O" or None',
            "node.rules.shape": f"The size of the board: {start.rules.shape}",
            "node.rules.lines": f"Each line of {start.rules.k} cells, as their numbers",
        }
    members = {"node.rows": "The grid, as rows of strings"} if face_of(start).diagram else {}
    where = f"See {board.file.name}. " if isinstance(board, GameFile) else ""
    return members | {"node": f"{where}At the start it is {start!r}"}
