"""The product without Discord: matches, brains, practice and reports. It holds no player-facing text."""
