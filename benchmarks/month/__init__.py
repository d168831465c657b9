"""A scripted server's first weeks, through the real core."""
