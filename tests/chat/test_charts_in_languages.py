"""The words on the pictures come from the catalogue, and fit."""

from itertools import combinations
from types import SimpleNamespace

from matplotlib.text import Text

from bot.base.notes import Rated
from bot.base.servers import Person
from bot.charts import ascent, curve, growth, mind, shapes
from bot.features.reports.logic import Reports
from bot.school.progress import Ascent, Rungs
from bot.words.catalogue import Language, languages
from bot.words.language import speaking
from learner.games.rules import built_in
from tests import cores
from tests.languages import GREEK, english_in, make_up


async def test_no_english_and_no_clipped_or_colliding_words(server, monkeypatch, tmp_path):
    core, guild = server.core, server.guild.id
    await server.practise(400)
    await server.teach(server.ada, cores.BAIT, times=3)
    headline = SimpleNamespace(draw=lambda progress: growth.draw(progress, Rungs([0, 5, progress.now.games], own=2)))
    four = await cores.play(core, Person(server.ada.id, guild), rules=built_in("7x6"))
    reports = [await server.progress(rules=rules) for rules in (cores.CLASSIC, four.rules, built_in("5x5"))]
    pictures = [(module, progress) for module in (curve, headline) for progress in reports]
    standing = Ascent(Rated(1040, 12, 14, 23), {0: 1000, 60: 1040}, [900, 1100])
    pictures += [(shapes, cores.CLASSIC), (ascent, standing), (mind, await core[Reports].mind(four.brain))]
    for method in "discovery", "linear":
        await server.configure(method=method)
        pictures.append((mind, await core[Reports].mind(await core[Reports].brain(guild, cores.CLASSIC))))
    for module in ascent, curve, growth, mind, shapes:
        monkeypatch.setattr(module, "to_png", lambda figure: figure)

    made_up = Language("it", make_up(tmp_path, "it", GREEK))
    for language in made_up, *languages().values():
        for module, subject in pictures:
            with speaking(language):
                figure = module.draw(subject)
            figure.draw_without_rendering()
            hidden = {text for axes in figure.axes if not axes.axison for text in axes.xaxis.findobj(Text)}
            hidden |= {text for axes in figure.axes if not axes.axison for text in axes.yaxis.findobj(Text)}
            texts = [text for text in figure.findobj(Text) if text.get_visible() and text not in hidden]
            if language is made_up:
                assert not english_in(" ".join(text.get_text() for text in texts))
                continue
            boxes = {text: text.get_window_extent() for text in texts if text.get_text()}
            page = figure.bbox
            outside = [text for text, box in boxes.items() if not all(page.contains(*at) for at in box.corners())]
            colliding = [(a, b) for a, b in combinations(boxes.keys() & figure.texts, 2) if boxes[a].overlaps(boxes[b])]
            assert (language.code, outside, colliding) == (language.code, [], [])


async def test_rungs_of_nearly_the_same_age_do_not_hide_each_other(server, monkeypatch):
    await server.practise(400)
    monkeypatch.setattr(growth, "to_png", lambda figure: figure)
    figure = growth.draw(await server.progress(), Rungs([0, 1, 200, 201, 399, 400], own=0))
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts if text.get_text().isdecimal()]
    assert (len(boxes), any(a.overlaps(b) for a, b in combinations(boxes, 2))) == (6, False)
