"""Staying connected to Discord."""
