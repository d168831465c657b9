from types import SimpleNamespace

import pytest

from bot.charts.timeline import RECENT_SHARE, Timeline


def curve(*ages):
    return [SimpleNamespace(games=people + practice, people_games=people) for people, practice in ((0, 0), *ages)]


@pytest.mark.parametrize("games", [1, 7, 41, 63, 99, 251, 1001, 200_000])
def test_the_axis_ends_at_today_and_has_ticks_all_along(games):
    timeline = Timeline(curve((0, games)))
    ticks = timeline.ticks(36)
    assert (ticks[0], ticks[-1], timeline.place(games)) == (0, games, pytest.approx(1))
    assert len(ticks) >= min(4, games + 1)


def test_matches_after_a_long_practice_get_room():
    timeline = Timeline(curve((0, 20_000), *((match, 20_000) for match in range(1, 6))))
    assert timeline.place(20_005) - timeline.place(20_000) == pytest.approx(RECENT_SHARE)
