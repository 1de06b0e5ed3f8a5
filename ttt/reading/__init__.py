"""Typed and drawn boards, tables and saved games into positions; and writing files safely."""
