"""Whether good teaching beats bad, and whether a crowd of pupils slows a click."""
