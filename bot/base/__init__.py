"""What every other part stands on: settings, servers, the clock, refusals, and a match as a plain record."""
