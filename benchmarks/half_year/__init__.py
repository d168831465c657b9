"""A scripted server's first half-year at four in a row, through the real core."""
