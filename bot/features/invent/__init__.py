"""House games, which members draw themselves."""

from bot.core import Core
from bot.features.invent.house import House


def setup(core: Core) -> None:
    core.forgetting.erasers.append(core[House].drop_drafts)
