"""`ttt.puzzles`: positions in which exactly one move wins, on the board."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

from ttt.analysis.hindsight.explain import Explanation, explain
from ttt.analysis.hindsight.puzzles import Puzzle, find_puzzles
from ttt.board import DRAW, Rules
from ttt.board.rules import Shape
from ttt.checks import TooLargeError
from ttt.drawing.strips import Card, strip
from ttt.engine import Memory, remembering
from ttt.game import Game, wording
from ttt.game.faults import failure_in_search
from ttt.node import Move, Node, face_of, move_name, name_of_game
from ttt.starts import as_start
from ttt.widgets import parts, scoreboard
from ttt.widgets.board_view import BoardView
from ttt.widgets.panels import PATIENCE
from ttt.widgets.shell import Bundle, Shell
from ttt.work import Errand

KEYS = "Keys: arrows, Enter, H Hint, U Try again, N Next."


def puzzles(
    board: Shape | Rules | Node = 3, count: int = 10, *, seed: int | None = None
) -> "PuzzleView":
    """Positions in which exactly one move wins, to be played out against the longest defence.

    `board` is a shape, Rules, a name such as "connect four", or any Node that they should follow.
    There are `count` of them, unless the game has fewer or they are too slow to prove.
    """
    start = as_start(board)
    memory = Memory(start)
    with remembering(memory):
        return PuzzleView(start, find_puzzles(start, count, seed), count, memory)


class PuzzleView(Shell):
    """`positions` are the puzzles, the shortest win first; `solved` holds indices into them."""

    def __init__(self, start: Node, found: Sequence[Puzzle], wanted: int, memory: Memory) -> None:
        self._whole_game, self._puzzles, self._memory = Game(start), found, memory
        self.positions = [puzzle.position for puzzle in found]
        self.index = 0
        self.solved: set[int] = set()
        self._helped: set[int] = set()  # By a hint or a refutation, before they were solved.
        self._line: tuple[Move, ...] = ()  # A proved win from the position on the board.
        self._is_best_play = True  # Whether that line is also proved to be the best of both sides.
        self._before_the_slip: tuple[Move, ...] | None = None  # The moves that were right.
        self._errand = Errand(self._fail)

        self.game = Game(self.positions[0])
        self.board = BoardView(self.game, self._move)
        self.score, self.status = parts.html(), parts.html("ttt-status")
        self.detail, self.refutation = parts.html("ttt-detail"), parts.html("ttt-refutation")
        self.hint = parts.button("Hint", self._give_hint, "Mark the winning move (H)")
        self.again = parts.button("Try again", self._try_again, "Try again (U)")
        self.previous = parts.button("Previous", partial(self._turn_page, -1), "Previous puzzle")
        self.next = parts.button("Next", partial(self._turn_page, 1), "Next puzzle (N)")

        rules = parts.html("ttt-rules", value=scoreboard.rules(self._whole_game))
        toolbar = parts.row([self.hint, self.again, self.previous, self.next])
        shortfall = f"Only {len(found)} of the {wanted} were found. " if len(found) < wanted else ""
        small_print = parts.html("ttt-note", value=shortfall + KEYS)
        above, below = [self.score, rules, self.status], [toolbar, self.detail, small_print]
        table = parts.stack([*above, *self.board.parts, *below], "ttt-table")
        columns = parts.row([table, self.refutation], "ttt-columns", "ttt-play", "ttt-puzzles")
        super().__init__([columns], styles=["board.css"])
        self.keyboard.on_msg(self._hear)
        self._set_up()

    def release(self) -> None:
        self._errand.cancel()
        self.board.release()

    # Inputs.

    def _hear(self, _: object, message: Any, __: object) -> None:
        match message:
            case "undo" if not self.again.disabled:
                self._try_again()
            case "hint" if not self.hint.disabled:
                self._give_hint()
            case "next" if not self.next.disabled:
                self._turn_page(1)

    def _turn_page(self, by: int) -> None:
        self.index = (self.index + by) % len(self._puzzles)
        self._set_up()

    def _try_again(self) -> None:
        """From before the wrong move; or else from the start."""
        if self._before_the_slip is None:
            return self._set_up()
        self._put_on_the_board(self._before_the_slip)
        self._invite("Try another move.")

    def _give_hint(self) -> None:
        self._note_help()
        self.board.show_hints(self._line[:1])
        self.detail.value = escape(f"Hint: {move_name(self.game.position, self._line[0])}")
        self._show_score()

    def _move(self, move: Move) -> None:
        if move == self._line[0]:
            return self._follow(self._line)
        job = partial(remembering(self._memory)(explain), self.game.position, move)
        self._before_the_slip = self.game.moves  # Until it is proved to win.
        self._put_on_the_board([*self.game.moves, move])
        self._show("Checking…", "")
        self._errand.start(partial(job, seconds=PATIENCE), self._judge)

    # What comes of a move.

    def _judge(self, explanation: Explanation) -> None:
        line = tuple(ply.move for ply in explanation.line)
        if explanation.outcome.value <= DRAW:
            return self._refute(explanation)
        if not explanation.line[-1].position.is_over:  # The time ran out along the line.
            return self._fail(TimeoutError())
        self.game.pop()
        self._is_best_play = explanation.outcome.plies is not None
        self._follow(line)

    def _follow(self, line: tuple[Move, ...]) -> None:
        """Make the player's winning move, and the defence that follows it in `line`."""
        before, made = self.game.position, self._turn_and_reply(self.game.position, line)
        self._put_on_the_board([*self.game.moves, *made])
        was_slower, self._line = len(line) > len(self._line), line[len(made) :]
        if self.game.position.is_over:
            self.solved.add(self.index)
            self._before_the_slip = None
            if len(self.solved) == len(self._puzzles):
                return self._show("All solved", self._last_move())
            return self._show("Solved", self._last_move(), self.next)
        slower = ", though there was a quicker way" if was_slower and self._is_best_play else ""
        reply = self._last_move() if len(made) > 1 else ""
        self._invite(f"Right: {move_name(before, line[0])} wins{slower}. {reply}")

    def _refute(self, explanation: Explanation) -> None:
        self._note_help()
        first = explanation.line[0]
        made = self._turn_and_reply(first.before, [ply.move for ply in explanation.line])
        self._put_on_the_board([*self.game.moves, *made[1:]])
        verdict = "only draws" if explanation.outcome.value == DRAW else "loses"
        said = f"No: {move_name(first.before, first.move)} {verdict}"
        self._show(said, self._last_move() if len(made) > 1 else "", self.again)
        self.refutation.value = explanation._repr_html_()

    def _fail(self, error: Exception) -> None:
        """A move that is proved neither right nor wrong is taken back, and counts for nothing."""
        self.game.pop()
        if isinstance(error, TimeoutError | TooLargeError):
            return self._invite(f"No proof for that move within {PATIENCE} s. Another one wins.")
        self._invite("")
        self.detail.value = parts.error_html(failure_in_search(self.game.position, error) or error)

    def _note_help(self) -> None:
        if self.index not in self.solved:
            self._helped.add(self.index)

    @staticmethod
    def _turn_and_reply(node: Node, line: Sequence[Move]) -> list[Move]:
        """The line's first move, and the rest until that side is to move again."""
        side, made = node.turn, []
        for move in line:
            made.append(move)
            node = node.after(move)
            if node.turn == side:
                break
        return made

    # Showing.

    def _set_up(self) -> None:
        self._line, self._is_best_play = self._puzzles[self.index].line, True
        self._put_on_the_board([])
        self._invite("Exactly one move wins. Find it, and play the win out.")

    def _put_on_the_board(self, moves: Sequence[Move]) -> None:
        self._errand.cancel()
        played = Game(self.positions[self.index], moves)
        self.game.restore(played.positions, played.moves)

    def _invite(self, detail: str) -> None:
        self._before_the_slip = None
        self._show(self._task(), detail, is_inviting=True)

    def _show(
        self, status: str, detail: str, way_on: object = None, *, is_inviting: bool = False
    ) -> None:
        """`way_on` is the button to press next."""
        self.board.invite(is_inviting)
        self.status.value, self.detail.value = escape(status), escape(detail.strip())
        self.refutation.value = ""
        self.hint.disabled, self.again.disabled = not is_inviting, not self.game.moves
        self.previous.disabled = self.next.disabled = len(self._puzzles) == 1
        for button in (self.again, self.next):
            parts.set_class(button, "ttt-way-on", button is way_on)
        self._show_score()

    def _show_score(self) -> None:
        tick = " ✓" if self.index in self.solved else ""
        counts = {
            "Puzzle": f"{self.index + 1} of {len(self._puzzles)}{tick}",
            "solved": len(self.solved),
            "unaided": len(self.solved - self._helped),
        }
        boxes = "".join(f"<span><i>{name}</i><b>{n}</b></span>" for name, n in counts.items())
        title = "Unaided: solved with no hint and no wrong move"
        self.score.value = f'<div class="ttt-score" title="{title}">{boxes}</div>'

    def _task(self) -> str:
        side = wording.mover(self._whole_game, self.game.position)
        if not self._is_best_play:
            return f"{side} to move, and win"
        plies = "1 ply" if len(self._line) == 1 else f"{len(self._line)} plies"
        return f"{side} to move, and win in {plies}"

    def _last_move(self) -> str:
        before = self.game.positions[-2]
        side = wording.mover(self._whole_game, before)
        return f"{side} played {move_name(before, self.game.moves[-1])}."

    def still(self) -> Bundle:
        first = self.positions[0]
        return {
            "text/html": strip([Card(first, "Find the winning move", remark=face_of(first).state)])
        }

    def __repr__(self) -> str:
        game = name_of_game(self.game.start)
        return f"<ttt puzzles, {game}: {len(self.solved)} of {len(self._puzzles)} solved>"
