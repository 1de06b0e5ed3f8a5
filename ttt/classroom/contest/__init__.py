"""A tournament of a class: who takes part, and the page that replays its games."""
