"""What the bot says on both of its faces. It speaks in the first person, briefly, and with no jargon."""
