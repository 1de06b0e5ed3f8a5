"""How well players play: exactly, or in a tournament."""
