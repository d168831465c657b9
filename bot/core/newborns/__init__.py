"""Pupils, mysteries and house games."""
