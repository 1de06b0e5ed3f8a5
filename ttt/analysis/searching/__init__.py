"""What a search costs, and what its cache saves."""
