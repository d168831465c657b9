"""A match's board, from its first move to what it taught."""
