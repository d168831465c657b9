"""Logging to standard error. The token is struck out of every line, tracebacks included."""

import logging

from bot.base.settings import Settings


class Redacting(logging.Formatter):
    def __init__(self, secret: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        return line.replace(self._secret, "[token]") if self._secret else line


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings.token.get_secret_value() if settings.token else None))
    level = logging.getLevelNamesMapping()[settings.log_level]
    # At DEBUG, discord.py would log whole payloads, with people's names and interaction tokens.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(level)
