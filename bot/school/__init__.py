"""Brains, and the one school that changes them."""
