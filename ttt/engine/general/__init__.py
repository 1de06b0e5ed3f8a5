"""The table of any game, and estimates past it."""
