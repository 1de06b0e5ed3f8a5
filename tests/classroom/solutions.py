"""A right solution in the CS50 form, and copies of it with one classic fault each."""

from types import ModuleType

RULES = """
X, O, EMPTY = "X", "O", None
LINES = [[(i, j) for j in range(3)] for i in range(3)]
LINES += [[(i, j) for i in range(3)] for j in range(3)]
LINES += [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]

def initial_state():
    return [[EMPTY] * 3 for _ in range(3)]

def player(board):
    return X if len(actions(board)) % 2 else O

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}

def result(board, action):
    if action not in actions(board):
        raise ValueError("illegal move")
    new = [row[:] for row in board]
    new[action[0]][action[1]] = player(board)
    return new

def winner(board):
    for (a, b), (c, d), (e, f) in LINES:
        if board[a][b] and board[a][b] == board[c][d] == board[e][f]:
            return board[a][b]
    return None

def terminal(board):
    return winner(board) is not None or not actions(board)

def utility(board):
    return {X: 1, O: -1, None: 0}[winner(board)]

known = {}
"""

MINIMAX = """
def value(board):
    key = str(board)
    if key not in known:
        if terminal(board):
            known[key] = utility(board)
        else:
            pick = max if player(board) == X else min
            known[key] = pick(value(result(board, action)) for action in actions(board))
    return known[key]

def minimax(board):
    if terminal(board):
        return None
    choose = max if player(board) == X else min
    return choose(sorted(actions(board)), key=lambda action: value(result(board, action)))
"""

ALPHA_BETA = """
def value(board, alpha, beta):
    key = str(board), alpha, beta
    if key in known:
        return known[key]
    sign = 1 if player(board) == X else -1
    if terminal(board):
        return sign * utility(board)
    best = -2
    for action in sorted(actions(board)):
        best = max(best, -value(result(board, action), -beta, -max(alpha, best)))
        if best >= beta:
            break
    known[key] = best
    return best

def minimax(board):
    if terminal(board):
        return None
    return min(sorted(actions(board)), key=lambda action: value(result(board, action), -2, 2))
"""

RIGHT, RIGHT_PRUNING = RULES + MINIMAX, RULES + ALPHA_BETA


def changed(old, new, source=RIGHT):
    assert source.count(old) == 1
    return source.replace(old, new)


def module_of(source):
    module = ModuleType("tictactoe")
    exec(source, vars(module))
    return module


_BOUND = changed("str(board), alpha, beta", "str(board)", RIGHT_PRUNING)
_FULL_FIRST = "def winner(board):\n    if not actions(board):\n        return None\n"

# name: (the cause, the source)
FAULTY = {
    "utility for O": ("wrong sign", changed("{X: 1, O: -1,", "{X: -1, O: 1,")),
    "O maximises": (
        "wrong sign",
        changed("choose = max if player(board) == X else min", "choose = max"),
    ),
    "no negation": ("wrong sign", changed("return min(", "return max(", RIGHT_PRUNING)),
    "shallow copy": ("a mutated board", changed("[row[:] for row in board]", "list(board)")),
    "no anti-diagonal": ("a missed diagonal", changed(", [(0, 2), (1, 1), (2, 0)]", "")),
    "no main diagonal": ("a missed diagonal", changed("[(0, 0), (1, 1), (2, 2)], ", "")),
    "no columns": (
        "columns never checked",
        changed("LINES += [[(i, j) for i in range(3)] for j in range(3)]\n", ""),
    ),
    "empty line": ("three empty cells taken for a line", changed("if board[a][b] and ", "if ")),
    "list of actions": (
        "a list where a set is asked for",
        changed("return {(i, j) for", "return [(i, j) for", changed("is EMPTY}", "is EMPTY]")),
    ),
    "full board first": (
        "a last-move win taken for a draw",
        changed("def winner(board):\n", _FULL_FIRST),
    ),
    "bounds kept": ("a bound cached as a value", _BOUND),
    "bounds kept for one move": (
        "a bound cached as a value",
        changed("def minimax(board):\n", "def minimax(board):\n    known.clear()\n", _BOUND),
    ),
}
