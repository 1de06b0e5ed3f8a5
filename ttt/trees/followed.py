"""The narration of somebody's own search, which tells only what its calls were seen to do."""

from ttt.classroom.following import Followed
from ttt.node import Move
from ttt.search.trace import Visit
from ttt.trees.narration import Narrator


class Witness(Narrator):
    view = "Each node shows what its call returned · struck out: no call"

    def __init__(self, followed: Followed) -> None:
        super().__init__(followed.trace)
        self.wrong, self._why = followed.suspect, followed.why
        self.maximiser, self._scores = followed.maximiser, followed.scores

    def frame(self, step: int) -> Visit:
        return self.trace.steps[step]

    def advised(self, visit: Visit) -> Move:
        return visit.best_move

    def has_window(self, visit: Visit) -> bool:
        return False  # What the code does to its α and β between calls is not recorded.

    def value(self, visit: Visit, step: int) -> str:
        text = visit.returned if visit.left <= step else ""
        if len(text) > 10 and visit in self._scores:  # As (None, -1000): the number matters most.
            text = f"{float(self._scores[visit]):.4g}"
        return text if len(text) <= 10 else f"{text[:8]}..."

    def pseudo_code(self) -> dict[str, str]:
        return {
            "call": "your search is called on a node:",
            "recurse": "  it calls itself on a child",
            "return": "  it returns",
        }

    def tell(self, step: int) -> tuple[str, str]:
        visit = self.trace.steps[step]
        if visit.parent is None:
            return ("return", self._why) if step else ("call", "Your search starts at the root.")
        if step == visit.entered:
            return "recurse", f"It goes down to {self.way_in(visit)}."
        if visit is self.wrong:
            return "return", self._why
        if visit.source == "cache":
            return "return", f"Your cache answers {visit.returned} for {self.way_in(visit)}."
        outcome = f"returns {visit.returned}" if visit.returned else "ends with no result"
        untried = f", with no call for {len(visit.pruned)} of its moves" if visit.pruned else ""
        return "return", f"The call on {self.way_in(visit)} {outcome}{untried}."
