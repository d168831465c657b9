import io
from types import SimpleNamespace

import matplotlib
import numpy as np
import pytest
from matplotlib.image import imread

from bot import charts
from bot.charts.canvas import new_figure, subject, to_png
from bot.charts.timeline import RECENT_SHARE, Timeline
from learner.games.rules import built_in
from storage.brains import BrainRef


def curve(*ages):
    return [SimpleNamespace(games=people + practice, people_games=people) for people, practice in ((0, 0), *ages)]


@pytest.mark.parametrize("games", [1, 7, 41, 63, 99, 251, 1001, 200_000])
def test_the_axis_ends_at_today_and_has_ticks_all_along(games):
    timeline = Timeline.of(curve((0, games)))
    ticks = timeline.ticks(36)
    assert (ticks[0], ticks[-1], timeline.place(games)) == (0, games, pytest.approx(1))
    assert len(ticks) >= min(4, games + 1)


def test_matches_after_a_long_practice_get_room():
    timeline = Timeline.of(curve((0, 20_000), *((match, 20_000) for match in range(1, 6))))
    assert timeline.place(20_005) - timeline.place(20_000) == pytest.approx(RECENT_SHARE)


def title(text):
    return imread(io.BytesIO(to_png(new_figure(text, 0.7))))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "from_the_left"),
    [
        ("שלום", "םולש"),
        ("דן 2!", "!2 ןד"),
        ("باب", "\ufe8f\ufe8e\ufe91"),  # The forms that its letters take when they are joined.
        ("Ada 2!", "Ada 2!"),
    ],
)
def test_a_name_runs_its_own_way_and_leaves_the_rest_of_the_title_alone(name, from_the_left):
    pupil = BrainRef(1, 1, built_in("classic").key, "discovery", 1, owner=1, name=name)
    drawn = title(f"{subject(pupil)}: 12 games old")
    assert np.array_equal(drawn, title(f"\N{LEFT-TO-RIGHT OVERRIDE}{from_the_left}: 12 games old"))


def test_a_style_that_is_in_force_changes_no_picture_and_stays_in_force():
    plain = charts.shapes_of(built_in("classic"))
    with matplotlib.rc_context({"font.family": "serif", "savefig.dpi": 30}):
        assert charts.shapes_of(built_in("classic")) == plain
        assert matplotlib.rcParams["savefig.dpi"] == 30
