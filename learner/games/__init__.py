"""Boards and rules, the built-in games, and the fixed players who know them."""
