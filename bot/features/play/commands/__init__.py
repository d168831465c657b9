"""Starting matches, moving in them, and keeping their boards up to date."""
