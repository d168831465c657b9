"""The product: one core, with Discord and the terminal as its two faces."""
