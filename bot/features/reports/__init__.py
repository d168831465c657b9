"""Looking at a brain: its progress, its beliefs, its habits, its ladder, and a game of its practice."""
