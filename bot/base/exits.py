"""Why a command ends. Supervisors read these codes to decide whether a restart can help."""

from enum import IntEnum


class Exit(IntEnum):
    BAD_INPUT = 2
    NO_TOKEN = 3
    TOKEN_REJECTED = 4
    STORAGE = 5
    DATABASE_TOO_NEW = 6
    DATABASE_IN_USE = 7
    DISCORD = 8
    NO_DEMO = 9


class Fatal(Exception):
    """Ends the command with one line, which holds the remedy."""

    def __init__(self, code: Exit, message: str) -> None:
        super().__init__(message)
        self.code = code
