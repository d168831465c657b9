"""The product: one core, with Discord and the terminal as its two faces."""

__version__ = "1.2.0"
