"""What a move led to, and which move lost a game."""
