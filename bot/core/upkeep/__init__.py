"""What admins, operators and the clock do to a bot's data."""
