"""The way from a screen to Discord."""
