"""They are loaded with those of `bot.core.play`."""
