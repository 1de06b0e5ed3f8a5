"""Guesses: what a node is worth, and which move to try first."""

from ttt.board import WIN, Position
from ttt.board.position import check_position
from ttt.search.algorithms import minimax
from ttt.search.tree import Tree


def open_lines(position: Position) -> int:
    """3*X2 + X1 - (3*O2 + O1), for the side to move: Xn counts lines with n X and no O.

    On longer lines each further mark triples the weight again. Under misère the sign flips.
    """
    mine, theirs = check_position(position).sides
    score = 0
    for line in position.rules.line_masks:
        own, other = (line & mine).bit_count(), (line & theirs).bit_count()
        if own and not other:
            score += 3 ** (own - 1)
        elif other and not own:
            score -= 3 ** (other - 1)
    score = max(1 - WIN, min(WIN - 1, score))  # No guess may outweigh a real win.
    return -score if position.rules.misere else score


def busiest_first(position: Position) -> list[int]:
    """Wins, then blocks, then the cells on the fullest open lines. Under misère, the reverse."""
    mine, theirs = position.sides
    rules = position.rules

    def promise(cell: int) -> tuple[bool, bool, int]:
        wins, blocks, weight = False, False, 0
        for line in rules.masks_through[cell]:
            rest = line ^ 1 << cell
            if not line & theirs:
                wins |= rest & mine == rest
                weight += 1 << (line & mine).bit_count()
            if not line & mine:
                blocks |= rest & theirs == rest
                weight += 1 << (line & theirs).bit_count()
        return wins, blocks, weight

    return sorted(position.moves, key=promise, reverse=not rules.misere)


def mean_of_branches(tree: Tree) -> float:
    """What a textbook node is worth to the side to move if both sides play at random."""
    if tree.is_over:
        return tree.utility
    return -sum(map(mean_of_branches, tree.children)) / len(tree.children)


def best_first(tree: Tree) -> list[int]:
    """Perfect ordering. A textbook tree offers no clues, so this looks at the answers."""

    def true_value(node: Tree) -> float:
        return node.utility if node.is_over else minimax(node, node.moves, true_value)[0]  # type: ignore[arg-type]

    return sorted(tree.moves, key=lambda move: true_value(tree.after(move)))
