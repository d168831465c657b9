"""The puzzle, the day's post, and the home screen."""
