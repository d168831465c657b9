"""Pupils, mysteries and house games."""

from bot.core.newborns.seasons import Seasons
from bot.core.wiring import Core


def setup(core: Core) -> None:
    core.chores.append(core[Seasons].keep_time)
