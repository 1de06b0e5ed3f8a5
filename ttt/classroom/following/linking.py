"""From the recorded calls to the tree of a search: helpers go, and each call gets its move."""

from collections import defaultdict
from dataclasses import replace
from types import CodeType
from typing import Any

from ttt.board import Position
from ttt.checks import is_number
from ttt.classroom.following.calls import Call, parts
from ttt.classroom.following.recorder import Recorder
from ttt.node import OTHER, ByNode, has_twins, key_of, moves_of

Function = CodeType | None


class Linker:
    def __init__(self, recorder: Recorder) -> None:
        self.root, self._form, self._made = recorder.root, recorder.reader.form, recorder.made
        self._moves = ByNode[ByNode[Any]]()  # By node, and then by child.
        self._helpers: dict[Call, list[Call]] = {}
        calls = list(self.root.walk())
        self._edges = {(call.code, child.code) for call in calls for child in call.children}
        # A shallow search may end before any function has come round to itself.
        self.recursive = recorder.recursive = self._in_circles() or recorder.caches.can_recur

    def link(self) -> None:
        for child in self.root.children:
            self._see_through(child)
        self._drop_helpers()
        self._name_root()
        self._settle_who_began()
        self._link(self.root)
        deepest = max(call.depth for call in self.root.walk())
        level = [call for call in self.root.walk() if call.depth == deepest]
        while level:
            level = self._restore_guesses([call for call in level if call.stops_short])
        self._find_horizon()

    def _in_circles(self) -> set[Function]:
        edges = self._edges
        while True:
            kept = {caller for caller, _ in edges} & {callee for _, callee in edges}
            if all(kept.issuperset(edge) for edge in edges):
                return kept
            edges = {edge for edge in edges if kept.issuperset(edge)}

    def _see_through(self, call: Call) -> None:
        """A wrapper, such as a `key=` that negates, stands aside for the search that it calls."""
        inner = [each for each in _in_its_place(call).values() if each.code in self.recursive]
        if inner and call.code not in self.recursive:
            for name in ("code", "window", "depths", "unknowns", "flags", "result"):
                setattr(call, name, getattr(inner[-1], name))

    def _drop_helpers(self) -> None:
        searching = set(self.recursive)
        while more := {caller for caller, callee in self._edges if callee in searching} - searching:
            searching |= more
        for call in list(self.root.walk()):
            made = call.children
            call.children = [each for each in made if each.code in searching or each.has_failed]
            if made and not call.children:
                self._helpers[call] = made

    def _name_root(self) -> None:
        """Its window and depth are those of the recursion, if it hands its own node to that."""
        root = self.root
        root.same_node = _in_its_place(root)
        inner = list(root.same_node.values())
        searches = [call for call in inner if call.code in self.recursive]
        for call in searches[-1:] or [call for call in inner if call.code is root.code]:
            root.window, root.depths, root.flags = call.window, call.depths, call.flags
            if repr(call.result) == repr(root.result):
                root.code = call.code

    def _settle_who_began(self) -> None:
        """With as many marks of each side, only the form or its first move shows the turn."""
        root = self.root.node
        if not self._form or root.is_over or root.ply % 2:
            return
        calls = self.root.children or self._helpers.get(self.root, [])
        later = [each for each in (call.node for call in calls) if isinstance(each, Position)]
        if isinstance(self.root.left_as, Position) and self.root.left_as.ply == root.ply + 1:
            later = [self.root.left_as]
        if self.root.children:
            later = later[:1]
        moves_for_o = later and all(each.x_bits == root.x_bits for each in later)
        self.root.node = replace(root, turn=self._form.own_side or ("O" if moves_for_o else "X"))

    def _link(self, call: Call) -> None:
        """Find the move to each child, and drop the children that no move leads to."""
        children, call.children = call.children, []
        for child in children:
            if self._find_move(call, child):
                call.children.append(child)
                self._link(child)
            elif call.stray is None:
                call.stray = child.node

    def _find_move(self, call: Call, child: Call) -> bool:
        """The move may lead to the child's node, or to a twin of it."""
        node = call.node
        if self._form and isinstance(child.node, Position):
            child.node = replace(child.node, turn=OTHER[node.turn])
        if node not in self._moves:
            self._moves[node] = ByNode()
            moves = () if node.is_over else node.moves
            self._moves[node].update((node.after(move), move) for move in moves)
            self._moves[node].update(self._made.get(node, {}))  # A plain object equals only itself.
        known = self._moves[node]
        child.parent, child.depth, child.move = call, call.depth + 1, known.get(child.node)
        if child.move is None and has_twins(child.node):
            twin = child.node.canonical()[0]
            twins = (move for each, move in known.items() if each.canonical()[0] == twin)
            child.move = next(twins, None)
        return child.move is not None

    def _restore_guesses(self, level: list[Call]) -> list[Call]:
        """Below the deepest calls, keep the helper whose numbers they choose from: a heuristic."""
        by_function: dict[Function, dict[Call, list[Call]]] = defaultdict(dict)
        for call in level:
            for helper in self._helpers.get(call, ()):
                by_function[helper.code].setdefault(call, []).append(helper)
        for asked in by_function.values():
            if not all(self._chooses_among(call, guesses) for call, guesses in asked.items()):
                continue
            found = [guess for guesses in asked.values() for guess in guesses]
            if any(guess.result and not guess.node.is_over for guess in found):
                for call, guesses in asked.items():
                    call.children = guesses
                for guess in found:
                    guess.is_helper = True
                return found
        return []

    def _chooses_among(self, call: Call, guesses: list[Call]) -> bool:
        if not all(is_number(guess.result) and self._find_move(call, guess) for guess in guesses):
            return False
        if call is self.root:
            return len(guesses) == len(moves_of(call.node))
        if any(call.node.after(move).is_over for move in call.node.moves):
            return True  # It may have scored that move itself.
        sizes = {abs(each) for each in (*(guess.result for guess in guesses), *(call.window or ()))}
        return any(is_number(part) and abs(part) in sizes for part in parts(call.result))

    def _find_horizon(self) -> None:
        """A call that stops short may be at a depth limit, or on a node searched before."""
        limit = self._depth_limit()
        last_round = {child.move: child for child in self.root.children}
        searched = set()
        for child in self.root.children:
            goes_deeper_later = last_round[child.move] is not child
            for call in child.walk():
                if call.children:
                    searched.add(key_of(call.node))
                elif call.stops_short and key_of(call.node) in searched and not call.is_spent:
                    call.is_hit = True
                elif call.stops_short:
                    call.is_at_horizon = call.is_spent or call.depth == limit or goes_deeper_later

    def _depth_limit(self) -> int | None:
        """That of the deepest calls, unless they only score the game's last move with no call."""
        *below, _ = calls = list(self.root.walk())
        deepest = max(call.depth for call in calls)
        stops = [call for call in below if call.depth == deepest and call.stops_short]
        has_called_on_a_win = any(call.node.is_over and call.node.utility for call in below)
        if has_called_on_a_win or not all(any(_endings(call)) for call in stops):
            return deepest
        may_count_plies = any(call.depths or call.unknowns for call in stops)
        uncut = (call for call in calls if call.children and not (call.window or call.unknowns))
        does_so_elsewhere = any(call.untried and all(_endings(call)) for call in uncut)
        return deepest if may_count_plies and not does_so_elsewhere else None


def _endings(call: Call) -> list[bool]:
    """For each move that got no call, whether it ends the game."""
    return [call.node.after(move).is_over for move in call.untried]


def _in_its_place(call: Call) -> dict[Function, Call]:
    """Its calls on its own node that searched all that it did, and not just one move."""
    searched = {child.node for child in call.children}
    inner = (call.same_node or {}).items()
    return {code: each for code, each in inner if searched <= {c.node for c in each.children}}
