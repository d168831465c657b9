"""A brain, which is where a method meets a game: its practice, its curve and its snapshots."""
