"""Choosing the lab's cases for a game, so that they expose each known fault that can show in it.

Every choice is seeded, and every limit is a count, so the cases are the same on any machine.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count, product
from random import Random

from ttt.classroom.grading.search_case import Case
from ttt.classroom.grading.search_faults import FAULTS, ORDERS, Feature, Search
from ttt.classroom.grading.search_trees import CaseTree, Spot, in_order
from ttt.node import Move, Node, moves_of, name_of_game
from ttt.work import current_watch

SEED = 0
GAMES, MORE_GAMES, MAX_PLIES = 6, 20, 400
MOST_MOVES = 10  # A tree whose root has more is narrowed, unless it is one ply deep.
MOST_LINES, FEW_LINES = 3_100, 750  # In the last level of a tree.
MAX_DEPTH = 8
# A faulty table gives a wrong value in a few searches of a hundred, and in other ones for each
# order of moves. So it gets many, on the trees that give it most to do.
TABLE_TREES, TABLE_HEURISTICS = 6, 15
EXPOSURES = 2  # The cases wanted for each fault, in each order of moves.
MOST_TRIED = 120_000  # Positions, in all the cases that are tried for them.

Game = list[tuple[Node, Move]]  # Each position, with the move made there.
Trials = Counter[tuple[type[Search], str]]  # By fault and order.


def cases_for(start: Node) -> list[Case]:
    """Some from every stage of a game, some for tables, and more for any fault still hidden."""
    if start.is_over:
        raise ValueError(
            f"This game of {name_of_game(start)} is over, so there is nothing to search."
        )
    chance, seeds = Random(SEED), count()
    games = [_random_game(start, chance) for _ in range(GAMES + MORE_GAMES)]
    cases = list(_from_every_stage(games[:GAMES], seeds))
    further = sorted(_further(games[GAMES:], chance), key=_work_for_a_table, reverse=True)
    for_tables = [case for case in further[:TABLE_TREES] if _work_for_a_table(case)]
    for case, _ in product(for_tables, range(TABLE_HEURISTICS)):
        cases.append(Case.scrambled(case.tree, case.depth, next(seeds)))

    wanted = Counter(dict.fromkeys(product(FAULTS, ORDERS), EXPOSURES))
    pool = {case.tree: case for case in [*further, *cases]}
    features = {tree: features_of(case) for tree, case in pool.items()}
    for case in cases:
        wanted -= _exposed_by(case, features[case.tree], wanted)
    tried = 0
    for case in _candidates(pool, features, wanted, seeds):
        current_watch().check()
        if exposed := _exposed_by(case, features[case.tree], wanted):
            wanted -= exposed
            cases.append(case)
        tried += len(case.hundredths)
        if tried > MOST_TRIED:
            break
    return sorted(cases, key=lambda case: case.depth)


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


def _further(games: Sequence[Game], chance: Random) -> Iterator[Case]:
    """Narrow and deep: from each game's opening, from anywhere, and from near its end."""
    for number, game in enumerate(games):
        for ply in (number % 2, chance.randrange(len(game)), len(game) - 2 - number % 10):
            tree = _narrowed(game[max(0, min(ply, len(game) - 1)) :])
            yield Case.scrambled(tree, tree.depth_within(MAX_DEPTH, FEW_LINES), SEED)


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
    for turn in count():
        needs = dict.fromkeys(fault.needs for fault, _ in wanted)
        suited = {need: [tree for tree in pool if need in features[tree]] for need in needs}
        if not any(suited.values()):
            return
        for need, trees in suited.items():
            for tree in trees[: TABLE_TREES if need is Feature.TRANSPOSITION else None]:
                yield Case.scrambled(tree, pool[tree].depth, next(seeds), has_ties=turn % 4 == 1)


def _exposed_by(case: Case, features: set[Feature | None], wanted: Trials) -> Trials:
    return Counter(
        (fault, order)
        for fault, order in wanted
        if fault.needs in features and not case.accepts(fault(order)(*case.arguments))
    )
