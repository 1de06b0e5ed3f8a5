"""The sentences of a verdict, in the student's own view and numbering."""

from dataclasses import dataclass
from math import inf
from traceback import extract_tb
from typing import Any

from ttt.board import Position
from ttt.checks import quote
from ttt.classroom.following.calls import Call
from ttt.classroom.following.pruning import Pruning
from ttt.classroom.following.readers import Reader
from ttt.classroom.following.readings import Reading, Truth
from ttt.drawing.numbers import number
from ttt.node import Move, move_name

MAX_PATH, MAX_VALUES = 11, 9


@dataclass
class Wording:
    """Values in one side's view are in that of `side`."""

    reader: Reader
    calls: list[Call]
    truth: Truth
    side: Any

    def about(self, call: Call, what: str) -> str:
        return f"At {self._place(call)}, {call.name} {what}."

    def doubt(self, call: Call, doubt: str) -> str:
        returned = f"{call.name} returned {quote(call.result)}"
        return f"Cannot tell: at {self._place(call)}, {returned}, {doubt}."

    def all_right(self, move: Move, calls_were_checked: bool) -> str:
        node = self.calls[-1].node
        played = "" if move is None else self.reader.name(node, move)
        if not calls_were_checked:
            return f"It chose {played}, which is right. Only that move could be checked."
        said = f"Every call was right ({len(self.calls):,} in all)."
        if played and self.reader.has_own_boards:  # It shows how their answer was taken.
            said += f" It chose {played}."
        if self.reader.has_own_boards and node.turn == "O" and node.ply % 2 == 0:
            said += " It moved for O on equal marks, which is right only if O began."
        return said

    def pruning(self, missed: Pruning) -> str:
        figures = f"it made {missed.visits:,} visits, "
        figures += f"where the textbook's makes {missed.textbook:,}"
        if missed.misses_only_ties:
            return f"It does not cut on ties: {figures}."
        fault = "never prunes" if missed.never_prunes else "prunes too little"
        return f"But it {fault}: {figures}."

    def wrong_move(self, move: Move, right: Move, calls_were_right: bool) -> str:
        root = self.calls[-1]
        node, name = root.node, self.reader.name
        chose = f"chose {name(node, move)}"
        if not chose.startswith(f"chose {quote(root.result)} "):
            chose += "" if root.left_changed else f" by returning {quote(root.result)}"
        elif isinstance(root.result, tuple):
            chose += ", read as (row, column)"
        if move not in tuple(node.moves):
            state = "taken" if isinstance(node, Position) and node[move] else "not playable"
            return f"{chose}, which is {state}; {name(node, right)} is right for {node.turn}"
        although = "although its calls were right and" if calls_were_right else "but"
        return f"{chose}, {although} {name(node, right)} is better for {node.turn}"

    def cell_from_one(self, cell: int) -> str:
        return move_name(self.calls[-1].node, cell - 1) if cell > 0 else "no cell"

    def wrong_value(self, call: Call, way: Reading) -> str:
        node = call.node
        true = way.sign(node) * self.truth(node)
        whose = f"{self.side}" if way.view else f"the side to move ({node.turn})"
        if way.flip < 0:
            whose = f"the opponent of {whose}"
        worth = f"worth {number(way.scale[0] * true + way.scale[1])}"
        if way.draws:
            worth = "a draw" if true == 0 else "a win" if true > 0 else "a loss"
        said = f"returned {quote(call.result)}"
        if node.is_over:
            return f"{said}, but the game is over, and is {worth} for {whose}"
        if call.window and call.window != (-inf, inf):
            said += f" with α = {number(call.window[0])} and β = {number(call.window[1])}"
        return f"{said}, but with best play this is {worth} for {whose}; {self._cause(call, way)}"

    def _cause(self, call: Call, way: Reading) -> str:
        node = call.node
        if call.stray is not None:
            return self.strayed(call)
        if call.is_hit:
            return "its cache gave that"
        if not call.children:
            return "it made no calls, so look at its cache and at its test for the end"
        values = [way.value(child) or 0 for child in call.children]
        gave = f"its calls gave {', '.join(map(number, values[:MAX_VALUES]))}"
        # A position that came up before may have been looked up, with no call.
        before = {each.node for each in self.calls[: self.calls.index(call)]}
        skipped = [move for move in call.untried if node.after(move) not in before]
        starts_at_zero = way.value(call) == 0 and 0 not in values
        if skipped and not starts_at_zero:
            return f"{gave}, and it made none for {self.reader.name(node, skipped[0])}"
        if node.turn == "CHANCE":
            return gave
        wanted = "lowest" if way.sign(node) < 0 else "highest"
        cause = f"{gave}, and {node.turn} wants the {wanted}"
        if way.view is None:
            cause += " once negated"
        if starts_at_zero:
            cause += "; none gave 0, so look at what its best starts from"
        return cause

    def strayed(self, call: Call) -> str:
        if call.node.is_over:
            return "it played on although the game is over"
        return f"it called on {self.reader.label(call.stray)}, to which no move leads from there"

    def failure(self, call: Call, error: BaseException) -> str:
        if isinstance(error, RecursionError):
            return "went on calling without end; each call should get the node after a move"
        files = {each.code.co_filename for each in self.calls if each.code}
        frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename in files]
        line = f" at `{frames[-1].line}`" if frames and frames[-1].line else ""
        fault = f"raised {type(error).__name__}{line}"
        if str(error):
            fault += f": {str(error).rstrip('.')}"
        if call.children and call.children[-1].result is None:
            fault += "; its last call returned None"
        return fault

    def _place(self, call: Call) -> str:
        path, here = list[str](), call
        while here.parent:
            path.insert(0, move_name(here.parent.node, here.move))
            here = here.parent
        if len(path) > MAX_PATH:
            path = [*path[:8], "…", *path[-2:]]
        where = f"after {', '.join(path)}" if path else "the root"
        return f"{self.reader.label(call.node)} ({where})"
