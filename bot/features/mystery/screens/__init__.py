"""The mystery's card, and a member's notebook."""
