"""What the open lines suggest without any search: who stands better, and which cell is busiest.

A line is open for a side while the other has no mark in it. `mine` and `theirs` are bit sets.
"""

from ttt.board.rules import Rules


def balance_of_lines(rules: Rules, mine: int, theirs: int, playable: int) -> int:
    """My open lines less theirs. Each further mark triples a line's weight.

    A line that lacks one mark is no threat while that cell cannot be played, as under gravity.
    It then weighs as if it lacked two.
    """
    score = 0
    for line in rules.line_masks:
        own, other = (line & mine).bit_count(), (line & theirs).bit_count()
        marks = own + other
        if marks == 0 or (own and other):
            continue
        if marks == rules.k - 1 and marks > 1 and not line & playable:
            marks -= 1
        weight = 3 ** (marks - 1)
        score += weight if own else -weight
    return -score if rules.misere else score


def promise_of(rules: Rules, mine: int, theirs: int, cell: int) -> tuple[bool, bool, int]:
    """Does a mark here win? Does it block a win? And how full are the open lines through it?"""
    wins, blocks, weight = False, False, 0
    for line in rules.masks_through[cell]:
        own, other = (line & mine).bit_count(), (line & theirs).bit_count()
        if not other:
            wins = wins or own == rules.k - 1
            weight += 2**own
        if not own:
            blocks = blocks or other == rules.k - 1
            weight += 2**other
    return wins, blocks, weight
