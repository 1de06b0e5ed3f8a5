"""Games in which a student's search is followed."""

from tests.classroom import students
from ttt import Position
from ttt.search import Tree

TEXTBOOK = Tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]])


def lists(text):
    marks = Position.parse(text).marks
    return [list(marks[at : at + 3]) for at in (0, 3, 6)]


class Misere(students.Cs50):
    def utility(self, board):
        return -super().utility(board)
