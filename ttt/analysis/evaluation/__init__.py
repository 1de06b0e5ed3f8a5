"""How well a heuristic guesses."""
