"""Brains: loading, practising, examining, reporting on and sharing them."""
