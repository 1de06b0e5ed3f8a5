"""Whether any page is showing a board. Two computers should not play on for nobody."""

from time import monotonic

from ttt.widgets.keyboard import Keyboard

UNSEEN = 5  # It is taken to be gone after this many moves, and seconds, that it has not seen.


class Audience:
    """A page that is closed or reloaded does not say so, but it stops saying "seen"."""

    def __init__(self, keyboard: Keyboard) -> None:
        self._keyboard = keyboard
        self.unseen: list[float] = []  # When each move was sent to the page.
        keyboard.on_msg(lambda *_: self.unseen.clear())

    def expect_answer(self) -> None:
        if self._keyboard.width:  # Until it has been shown, there is no page to fall silent.
            self.unseen.append(monotonic())

    @property
    def is_silent(self) -> bool:
        return len(self.unseen) > UNSEEN and monotonic() - self.unseen[0] > UNSEEN

    @property
    def has_left(self) -> bool:
        """Its output is cleared, as when its cell is run again."""
        return not self._keyboard.views
