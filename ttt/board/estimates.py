"""What the open lines suggest without any search: who stands better, and which cell is busiest.

A line is open for a side while the other has no mark in it. `mine` and `theirs` are bit sets.
"""

from ttt.board.rules import Rules


def balance_of_lines(rules: Rules, mine: int, theirs: int) -> int:
    """My open lines less theirs. Each further mark triples a line's weight."""
    score = 0
    for line in rules.line_masks:
        own, other = (line & mine).bit_count(), (line & theirs).bit_count()
        if own and not other:
            score += 3 ** (own - 1)
        elif other and not own:
            score -= 3 ** (other - 1)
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
