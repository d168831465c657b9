"""The way from a command or a click to its handler."""
