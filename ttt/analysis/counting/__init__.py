"""What a game holds: its positions, its games, and who wins."""
