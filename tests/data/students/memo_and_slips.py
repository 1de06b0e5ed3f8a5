"""A search with a dict and no minus, and one that can be given other slips."""
from three_by_three import free, outcome, played, rows

memo = {}

def remembered(b, mark):  # The minus is missing.
    if outcome(b) is not None:
        return outcome(b) * (1 if mark == "X" else -1)
    if str(b) not in memo:
        memo[str(b)] = max(remembered(played(b, c, mark), "XO"[mark == "X"]) for c in free(b))
    return memo[str(b)]

def choose(b):
    return max(free(b), key=lambda c: -remembered(played(b, c, "O"), "X"))

def search(b, mark, depth=9, blank=" ", lowest=min):
    if outcome(b) is not None or depth == 0:
        return 10 * (outcome(b) or 0) + (b[0][1] == "X")
    values = []
    for r, c in free(b):
        b[r][c] = mark
        values.append(search(b, "XO"[mark == "X"], depth - 1, blank, lowest))
        b[r][c] = blank
    return max(values) if mark == "X" else lowest(values)
