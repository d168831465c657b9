"""Screens: pure functions from the state of things to a message."""
