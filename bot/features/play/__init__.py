"""Matches, duels and lessons, from the first move to the points."""

from functools import partial

from bot.core import Core
from bot.features.play import allowances, ratings
from bot.features.play.matches import Matches


def setup(core: Core) -> None:
    core.chores.append(core[Matches].expire_abandoned)
    for tidy in allowances.drop_spent, ratings.note_absentees, ratings.drop_old_gains:
        core.chores.append(partial(tidy, core.db, core.timekeeper.now))
