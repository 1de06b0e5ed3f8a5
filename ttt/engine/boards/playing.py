"""`choose` and `appraise`: the best that can be said in the time, proved where possible."""

from contextlib import closing
from itertools import count

from ttt.board import DRAW, LOSS, WIN, Position, Rules
from ttt.board.threats import completing_cells, sensible_moves
from ttt.engine.boards import book
from ttt.engine.boards.arrays import HIGHEST, mirror_moves
from ttt.engine.boards.drop_prover import fits_in_bits
from ttt.engine.boards.exact import MAX_READABLE_CELLS
from ttt.engine.boards.guesser import guesser_for, guessing_kernel
from ttt.engine.boards.loading import Kernel, load
from ttt.engine.boards.solver import (
    AnyProofTable,
    Solver,
    fresh_table_for,
    keep,
    kept_for,
    proof_table_for,
    prover_for,
    proving_kernel,
)
from ttt.engine.boards.tables import MAX_TABLE_CELLS, whole_game
from ttt.engine.boards.threads import check_threads, move_value_together
from ttt.node import OTHER
from ttt.search.outcomes import Outcome, best_moves
from ttt.work import Budget, Clock, Task, at_most, current_watch

# How `choose` spends its time: each stage ends when this share of it is gone.
PROVING_ENDS, GUESSING_ENDS = 0.25, 0.75
# With many free cells a proof is rare, and the lookahead makes better use of the time.
MANY_CELLS, BRIEF_PROVING_ENDS, LONG_GUESSING_ENDS = 100, 0.06, 0.94
# Within the kept proof, the prover may take this long, and these slices to find a quicker win.
RECALLING_ENDS, SHORTENING_SLICES = 0.5, 40
DELAYING_ENDS = 0.6  # The search for the slowest loss.
# Move by move, the lookahead takes these shares for its favourite and for each next best.
FIRST_GUESS, NEXT_GUESS, LAST_PROOF_ENDS = 0.15, 0.02, 0.97
ESTIMATING_ENDS = 0.4  # Likewise for `appraise`, which spends the rest on proofs.
BRIEF_ESTIMATING_ENDS = 0.1  # Where proofs are quick, few estimates are left to show.
# The book has no distances, and so early only a short win can be counted in any time.
BOOK_ENDS = 0.25


class _Hurried(Exception):
    """Stops the building of a table."""


def prepare(rules: Rules) -> None:
    for kernel in _kernels(rules):
        kernel.start()


def _kernels(rules: Rules) -> tuple[Kernel, Kernel]:
    return proving_kernel(rules), guessing_kernel(rules)


def appraise(position: Position, clock: Clock) -> dict[int, Outcome | int]:
    if exact := _from_table(position):
        return {**exact}
    proved = {move: Outcome(value, None) for move, value in book.move_values(position).items()}
    proved |= _ending_moves(position)
    ends = BOOK_ENDS if len(proved) == len(position.moves) else 1
    if not load(clock, *_kernels(position.rules)):
        return {**dict.fromkeys(position.moves, 0), **proved}
    guesser = guesser_for(position)
    estimates = guesser.estimates()
    estimating_ends = BRIEF_ESTIMATING_ENDS if fits_in_bits(position.rules) else ESTIMATING_ENDS
    # Scores swing with who moves last, so only a finished depth compares moves fairly, and only
    # an even one gives the opponent as many moves.
    for depth in (1, *range(2, min(position.plies_left + 2, HIGHEST), 2)):
        if not clock.run(guesser.score_all(depth), until=1 if depth == 1 else estimating_ends):
            break
        estimates = guesser.estimates()
    with closing(_prove_moves(position, estimates, proved)) as task:
        clock.run(task, ends)
    return {**estimates, **proved}


def choose(position: Position, clock: Clock) -> tuple[tuple[int, ...], str]:
    """Equally good moves, and a remark on how they were found."""
    if exact := _from_table(position):
        moves = best_moves(exact)
        return moves, f"proved: {exact[moves[0]]}"
    sensible = sensible_moves(position)
    after = position.after(sensible[0])
    if after.winner:  # Under misère this means that every move loses at once.
        return sensible, f"proved: {Outcome(-after.utility, 1)}"
    if len(sensible) == 1:
        return sensible, "forced"
    if not position.rules.misere and len(completing_cells(position, after.turn)) > 1:
        return sensible, f"proved: {Outcome(LOSS, 2)}"
    move, remark = None, "estimated at depth 0"
    if load(clock, *_kernels(position.rules)):
        think = _think_move_by_move if fits_in_bits(position.rules) else _think
        move, remark = think(position, clock)
    if move is None:
        move = _unsearched_move(position, sensible)
    return mirror_moves(position)[move], remark


def _think(position: Position, clock: Clock) -> tuple[int | None, str]:
    remembers = not isinstance(clock, Budget)  # Or the answer would depend on earlier calls.
    kept = kept_for(position) if remembers else None
    solver, guesser = Solver(kept or proof_table_for(position.rules)), guesser_for(position)
    current_watch().table = solver.proof_table.entries, 0, 0
    proving_ends, guessing_ends = PROVING_ENDS, GUESSING_ENDS
    if position.plies_left > MANY_CELLS:
        proving_ends, guessing_ends = BRIEF_PROVING_ENDS, LONG_GUESSING_ENDS
    guessing = guesser.deepen()
    clock.run(at_most(2, guessing))  # So that there is a move to give if hurried.

    proof = clock.run(solver.value(position), RECALLING_ENDS if kept else proving_ends)
    value, move = proof or (None, None)
    if value == WIN:
        # The limits on its questions would write over the proof, so it has a table of its own.
        own_table = proof_table_for(position.rules)
        task = prover_for(own_table, position.turn).quickest(position)
        quickest = clock.run(at_most(SHORTENING_SLICES, task) if kept else task, guessing_ends)
        plies, quicker = quickest or (None, None)
        # It leaves the kept proof only for a move that it can add to that proof.
        if quicker is None or (kept and not clock.run(solver.move_value(position, quicker))):
            plies, quicker = None, move
        if remembers:
            keep(position, kept or (own_table if plies else solver.proof_table))
        return quicker, f"proved: {Outcome(WIN, plies)}"
    if value == DRAW:
        return move, "proved: draw"
    if value == LOSS:
        delayer = prover_for(proof_table_for(position.rules), OTHER[position.turn])
        if slowest := clock.run(delayer.quickest(position), DELAYING_ENDS):
            plies, move = slowest
            return move, f"proved: {Outcome(LOSS, plies)}"
        clock.run(guessing)
        return guesser.move, "proved: loss"
    clock.run(guessing, guessing_ends)

    # The prover sees much deeper along threats, so it gets the last word on the favourite.
    while (move := guesser.move) is not None:
        outcome = clock.run(solver.move_value(position, move))
        if outcome is not None and outcome.value == WIN:
            if remembers:
                keep(position, solver.proof_table)
            return move, "proved: win"
        if outcome is None or outcome.value == DRAW:
            break
        guesser.ban(mirror_moves(position)[move])
        clock.run(guesser.deepen(), (1 + clock.share_used()) / 2)
        if guesser.move is None:
            break
    return move, f"estimated at depth {guesser.depth}"


def _think_move_by_move(position: Position, clock: Clock) -> tuple[int | None, str]:
    """Where proofs are quick, as in Connect Four: prove each of the lookahead's favourites."""
    is_repeatable = isinstance(clock, Budget)
    proof_table = (fresh_table_for if is_repeatable else proof_table_for)(position.rules)
    threads = 1 if is_repeatable else check_threads(None)
    current_watch().table = proof_table.entries, 0, 0
    guesser, mirrors = guesser_for(position), mirror_moves(position)
    clock.run(at_most(2, guesser.deepen()))  # So that there is a move to give if hurried.
    values = book.best_moves(position)
    if values:
        guesser.ban(tuple(set(position.moves) - set(values)))
        clock.run(guesser.deepen(), FIRST_GUESS)
        best = _unsearched_move(position, tuple(values)) if guesser.move is None else guesser.move
        return _with_distance(position, best, values[best], proof_table, clock, BOOK_ENDS)

    known = book.move_values(position)
    while len(values) < len(position.moves) and WIN not in values.values():
        share = NEXT_GUESS if values else FIRST_GUESS
        clock.run(guesser.deepen(), min(1, clock.share_used() + share))
        move = guesser.move
        if move is None:
            move = _unsearched_move(position, tuple(set(position.moves) - set(values)))
        if move not in known:
            task = move_value_together(position, move, proof_table, threads, position.turn)
            with closing(task):
                outcome = clock.run(task, LAST_PROOF_ENDS)
            if outcome is None:
                drawing = [move for move, value in (values | known).items() if value == DRAW]
                if drawing:
                    return drawing[0], "proved: at least a draw"
                return move, f"estimated at depth {guesser.depth}"
            known[move] = int(outcome.value)
        values |= dict.fromkeys(mirrors[move], known[move])
        guesser.ban(mirrors[move])
    move = max(values, key=values.__getitem__)
    return _with_distance(position, move, values[move], proof_table, clock, DELAYING_ENDS)


def _with_distance(
    position: Position, move: int, value: int, table: AnyProofTable, clock: Clock, until: float
) -> tuple[int, str]:
    """The quickest win or the slowest loss if it is found in time, or else that best move."""
    if value == DRAW:
        return move, "proved: draw"
    winner = position.turn if value == WIN else OTHER[position.turn]
    plies, exact = clock.run(prover_for(table, winner).quickest(position), until) or (None, None)
    return move if exact is None else exact, f"proved: {Outcome(value, plies)}"


def _unsearched_move(position: Position, moves: tuple[int, ...]) -> int:
    """For when there is no time at all: the cell on the most lines, or under misère the fewest."""
    pick = min if position.rules.misere else max
    return pick(moves, key=lambda move: len(position.rules.masks_through[move]))


def _ending_moves(position: Position) -> dict[int, Outcome]:
    return {
        move: Outcome(LOSS if position.rules.misere else WIN, 1)
        for move in completing_cells(position, position.turn)
    }


def _prove_moves(
    position: Position, estimates: dict[int, int], proved: dict[int, Outcome]
) -> Task[None]:
    """Fill `proved` in rounds of growing effort, so that no hard move holds up the easy ones."""
    proof_table, mirrors = proof_table_for(position.rules), mirror_moves(position)
    waiting = sorted({group[0] for group in mirrors.values()}, key=lambda move: -estimates[move])
    are_proofs_quick = fits_in_bits(position.rules)
    threads = check_threads(None) if are_proofs_quick else 1
    for doubling in count(2):
        for move in list(waiting):
            slices = 2**doubling
            if move not in proved:
                with closing(move_value_together(position, move, proof_table, threads)) as task:
                    outcome = yield from at_most(slices, task)
                if outcome is None:
                    continue
                proved.update(dict.fromkeys(mirrors[move], outcome))
            if are_proofs_quick and len(proved) < len(position.moves):
                slices = doubling  # Every value is within reach, so distances can wait.
            task = Solver(proof_table).with_distance(position, move, proved[move])
            if outcome := (yield from at_most(slices, task)):
                proved.update(dict.fromkeys(mirrors[move], outcome))
                waiting.remove(move)
        if not waiting:
            return


def _from_table(position: Position) -> dict[int, Outcome] | None:
    """Every move's outcome, unless the board is too large or the watch is hurried first."""
    if position.rules.size > MAX_TABLE_CELLS:
        return None
    watch = current_watch()

    def stop_if_hurried(_: float) -> None:
        if watch.hurried and position.rules.size > MAX_READABLE_CELLS:
            raise _Hurried

    try:
        table = whole_game(position.rules, stop_if_hurried)
    except _Hurried:
        return None
    watch.table = len(table.classes.value), len(position.moves), 0  # It holds every position.
    return table.outcomes(position)
