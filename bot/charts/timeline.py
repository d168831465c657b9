"""The axis of games. It always ends at today, and leaves room for the latest matches."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.school.checkups import Checkup
from bot.words.language import number

LINEAR_UP_TO = 250
"""Most of the learning is in the first games, so a longer life is drawn on a logarithmic scale."""
RECENT_MATCHES = 12
RECENT_SHARE = 0.3
"""The least share of the axis that those get."""


class Timeline:
    def __init__(self, today: int, logarithmic: bool) -> None:
        self.today, end = today, max(today, 1)
        self._games = np.linspace(0, end, 2)
        self._places = self._games / end
        self._ticks = [int(tick) for tick in MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(0, end)]
        if logarithmic:
            self._games = np.geomspace(5, end + 5, 200) - 5
            self._places = np.linspace(0, 1, 200)
            self._ticks = [10**power for power in range(len(str(end)), 0, -1)]

    @classmethod
    def of(cls, curve: Sequence[Checkup]) -> Self:
        timeline = cls(curve[-1].games, is_long := curve[-1].games > LINEAR_UP_TO)
        starts = [before.games for before, then in pairwise(curve) if then.people_games > before.people_games]
        if is_long and starts:
            timeline._make_room_from(starts[-RECENT_MATCHES:][0])
        return timeline

    def _make_room_from(self, knee: int) -> None:
        if (place := self.place(knee)) > 1 - RECENT_SHARE:
            early = self._games < knee
            self._games = np.append(self._games[early], [knee, self.today])
            self._places = np.append(np.append(self._places[early] / place, 1) * (1 - RECENT_SHARE), 1)
            self._ticks.insert(0, knee)

    def place(self, games: float) -> float:
        """From 0 to 1 along the axis."""
        return float(np.interp(games, self._games, self._places))

    def ticks(self, room: int) -> list[int]:
        """Those that fit on an axis with room for so many characters."""
        kept: list[int] = []
        for tick in (self.today, 0, *self._ticks):
            gaps = (abs(self.place(tick) - self.place(other)) * room - len(f"{tick:,}{other:,}") / 2 for other in kept)
            if tick <= self.today and all(gap >= 1 for gap in gaps):
                kept.append(tick)
        return sorted(kept)

    def apply(self, axes: Axes, room: int) -> None:
        forward = partial(np.interp, xp=self._games, fp=self._places)
        back = partial(np.interp, xp=self._places, fp=self._games)
        axes.set_xscale("function", functions=(forward, back))
        axes.set_xticks(self.ticks(room), [number(tick) for tick in self.ticks(room)])
        axes.set_xlim(0, max(self.today, 1))
