"""Matches, duels and lessons, from the first move to the points."""
