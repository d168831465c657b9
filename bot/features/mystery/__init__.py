"""Seasons of a game whose rules nobody knows, and the race to work them out."""

from bot.core import Core
from bot.features.mystery.seasons import Seasons


def setup(core: Core) -> None:
    core.chores.append(core[Seasons].keep_time)
