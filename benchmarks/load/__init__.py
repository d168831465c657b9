"""The real `ttt bot` under load, beside a bare discord.py bot. Run it with `python -m benchmarks.load`."""
