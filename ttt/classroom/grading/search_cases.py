"""Choosing the lab's cases for a game, so that they expose each known fault that can show in it.

Every choice is seeded, and every limit is a count, so the cases are the same on any machine.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count, product
from random import Random

from ttt.classroom.grading.search_case import Case
from ttt.classroom.grading.search_faults import FAULTS
from ttt.classroom.grading.search_model import ORDERS, Feature, Search
from ttt.classroom.grading.search_trees import CaseTree, Spot, in_order
from ttt.node import Move, Node, moves_of, name_of_game
from ttt.work import current_watch

SEED = 0
GAMES, MOST_GAMES, MAX_PLIES = 6, 50, 400
MOST_MOVES = 10  # A tree whose root has more is narrowed, unless it is one ply deep.
MOST_LINES, FEW_LINES = 3_100, 750  # In the last level of a tree.
MAX_DEPTH = 8
# A faulty table gives a wrong value in a few searches of a hundred, and in other ones for each
# order of moves. So it gets many, on the trees that give it most to do.
TABLE_TREES, TABLE_HEURISTICS, ENOUGH_WORK = 6, 15, 28
EXPOSURES = 2  # The cases wanted for each fault, in each order of moves.
# Positions, in all the cases that are tried for those; and while a fault is still wholly hidden.
MOST_TRIED, MOST_TRIED_IF_HIDDEN = 100_000, 1_000_000

Game = list[tuple[Node, Move]]  # Each position, with the move made there.
Trials = Counter[tuple[type[Search], str]]  # By fault and order.


def cases_for(start: Node) -> list[Case]:
    """Some from every stage of a game, some for tables, and more for any fault still hidden."""
    if start.is_over:
        raise ValueError(
            f"This game of {name_of_game(start)} is over, so there is nothing to search."
        )
    chance, seeds = Random(SEED), count()
    cases = list(_from_every_stage([_random_game(start, chance) for _ in range(GAMES)], seeds))
    work = _further(start, chance)
    further = sorted(work, key=work.__getitem__, reverse=True)
    for_tables = [case for case in further[:TABLE_TREES] if work[case]]
    for case, _ in product(for_tables, range(TABLE_HEURISTICS)):
        cases.append(Case.scrambled(case.tree, case.depth, next(seeds)))
    cases += _for_hidden_faults(cases, further, seeds)
    return sorted(cases, key=lambda case: case.depth)


def _for_hidden_faults(cases: list[Case], further: list[Case], seeds: Iterator[int]) -> list[Case]:
    pool = {case.tree: case for case in [*further, *cases]}
    features = {tree: features_of(case) for tree, case in pool.items()}
    possible = [fault for fault in FAULTS if any(fault.needs in each for each in features.values())]
    wanted = Counter(dict.fromkeys(product(possible, ORDERS), EXPOSURES))
    for case in cases:
        wanted -= _exposed_by(case, features[case.tree], wanted)
    found, tried = [], 0
    for case in _candidates(pool, features, wanted, seeds):
        current_watch().check()
        if exposed := _exposed_by(case, features[case.tree], wanted):
            wanted -= exposed
            found.append(case)
        tried += max(len(case.hundredths), 200)  # Even the smallest case takes time.
        is_one_hidden = any(wanted[fault, "as given"] == EXPOSURES for fault in FAULTS)
        if tried > (MOST_TRIED_IF_HIDDEN if is_one_hidden else MOST_TRIED):
            break
    return found


def features_of(case: Case) -> set[Feature | None]:
    """With None, which is what the other faults need."""
    spots = case.tree.down_to(case.depth)
    inner = [
        (spot, ways)
        for ply in range(case.depth)
        for spot, ways in case.tree.level(ply).items()
        if not spot.is_over
    ]
    sizes = {abs(spot.utility) for spot in spots if spot.is_over}
    is_there = {
        None: True,
        Feature.END: bool(sizes),
        Feature.MARGINS: len(sizes - {0}) > 1,
        Feature.TRANSPOSITION: any(ways > 1 for _, ways in inner),
        Feature.TWO_DEPTHS: len({spot for spot, _ in inner}) < len(inner),
        Feature.FALSY_MOVE: any(not move for spot, _ in inner for move in spot.moves),
        Feature.DOUBLE_MOVE: any(
            child.turn == spot.turn for spot, _ in inner for child in spot.children.values()
        ),
    }
    return {feature for feature in is_there if is_there[feature]}


def _random_game(start: Node, chance: Random) -> Game:
    game, node = Game(), start
    while not node.is_over and len(game) < MAX_PLIES:
        move = chance.choice(in_order(moves_of(node)))
        game.append((node, move))
        node = node.after(move)
    return game


def _from_every_stage(games: Sequence[Game], seeds: Iterator[int]) -> Iterator[Case]:
    for number, game in enumerate(games):
        last = len(game) - 1
        stages = [(number % 3, 4), (last // 2, 3), (last - 3, 4), (last - 1, 2), (last, 1)]
        for stage, (ply, depth) in enumerate(stages):
            rest = game[max(0, min(ply, last)) :]
            node, _ = rest[0]
            is_wide = depth > 1 and len(moves_of(node)) > MOST_MOVES
            tree = _narrowed(rest) if is_wide else CaseTree(node)
            depth = tree.depth_within(depth, MOST_LINES if stage == 0 and number < 3 else FEW_LINES)
            # Two heuristics on one tree expose a table that is kept from one call to the next.
            yield Case.scrambled(tree, depth, next(seeds))
            yield Case.scrambled(tree, depth, next(seeds), has_ties=True)
    (start, _), (node, move) = games[0][0], games[0][-1]
    yield Case.scrambled(CaseTree(start), 0, next(seeds))
    for depth in (0, 2) if node.after(move).is_over else ():
        yield Case.scrambled(CaseTree(node.after(move)), depth, next(seeds))


def _further(start: Node, chance: Random) -> dict[Case, int]:
    """Narrow and deep, from all over further games, each with the work that it gives a table."""
    work = {}
    for number in range(MOST_GAMES):
        game = _random_game(start, chance)
        anywhere = [chance.randrange(len(game)), chance.randrange(len(game) // 2, len(game))]
        for ply in (number % 2, *anywhere, len(game) - 2 - number % 10):
            current_watch().check()
            tree = _narrowed(game[max(0, min(ply, len(game) - 1)) :])
            case = Case.scrambled(tree, tree.depth_within(MAX_DEPTH, FEW_LINES), SEED)
            work[case] = _work_for_a_table(case)
        if number >= GAMES and sum(each >= ENOUGH_WORK for each in work.values()) >= TABLE_TREES:
            break
    return work


def _narrowed(rest: Game) -> CaseTree:
    """Each side is offered the moves that it went on to play, so the game's end is on offer too."""
    played: dict[Hashable, list[Move]] = {}
    for node, move in rest:
        played.setdefault(node.turn, []).append(move)
    return CaseTree(rest[0][0], played)


def _work_for_a_table(case: Case) -> int:
    """How often a search can come again to a position whose value rests on a guess."""

    def rests_on_a_guess(spot: Spot, ply: int) -> bool:
        return 0 < abs(case.value_of(spot, case.depth - ply)) < 1

    if not rests_on_a_guess(case.root, 0):
        return 0
    return sum(
        ways - 1
        for ply in range(case.depth - 1)
        for spot, ways in case.tree.level(ply).items()
        if rests_on_a_guess(spot, ply)
    )


def _candidates(
    pool: Mapping[CaseTree, Case],
    features: Mapping[CaseTree, set[Feature | None]],
    wanted: Trials,
    seeds: Iterator[int],
) -> Iterator[Case]:
    """New heuristics on the trees that suit the faults still `wanted`."""
    while needs := dict.fromkeys(fault.needs for fault, _ in wanted):
        for need in needs:
            suited = [tree for tree in pool if need in features[tree]]
            for tree in suited[: TABLE_TREES if need is Feature.TRANSPOSITION else None]:
                yield Case.scrambled(tree, pool[tree].depth, next(seeds))


def _exposed_by(case: Case, features: set[Feature | None], wanted: Trials) -> Trials:
    suspects = [(fault, order) for fault, order in wanted if fault.needs in features]
    # Only an answer that differs from a right alpha-beta's is worth the cost of the key.
    right = Search()(*case.arguments) if suspects else None
    answers = {(fault, order): fault(order)(*case.arguments) for fault, order in suspects}
    return Counter(
        trial for trial, answer in answers.items() if answer != right and not case.accepts(answer)
    )
