"""The three methods beside OpenSpiel. Run it with `python -m benchmarks.learning`."""
