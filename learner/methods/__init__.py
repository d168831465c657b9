"""The ways of learning. They see `learner.board` and nothing else of the package."""
