"""What comes round each day: the puzzle, and the news of the day before."""
