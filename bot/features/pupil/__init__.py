"""A newborn of a member's own, and its bouts."""
