"""A pupil's card, and its bouts."""
