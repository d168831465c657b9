"""A tag stands for a forgotten person, in the rows by which a limit is counted."""

import hashlib


def tag(server: int, person: int) -> int:
    """It is negative, so it is nobody's ID, and so short that countless IDs share it."""
    return -1 - int.from_bytes(hashlib.sha256(f"{server} {person}".encode()).digest()[:3])
