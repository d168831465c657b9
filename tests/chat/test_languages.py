"""Who is spoken to in which language."""

import discord
import pytest

from bot.base.refusals import Reason
from bot.chat import actions
from bot.chat.reply import LONGEST_TEXT, fitted
from bot.demo import report_locales
from bot.words.catalogue import languages
from bot.words.language import _, speaking
from bot.words.refusals import TEXTS


def said(code, *message, **blanks):
    with speaking(languages()[code]):
        text = _(*message, **blanks)
    assert code == "en" or text != _(*message, **blanks)
    return text


def speak(server, reported, **locales):
    by_id = {getattr(server, name).id: locale for name, locale in locales.items()}
    report_locales(server.env.bot, lambda user: by_id.get(user, "en-GB"), reported)


async def test_a_board_is_in_the_servers_language_whoever_clicks_and_the_rest_in_the_readers(server):
    speak(server, "de", ada="ru", bob="es-419")
    duel = await server.slash(server.ada, "challenge", opponent=server.bob)
    await server.press(server.bob, duel, said("de", "Accept"))
    for player, square in (server.ada, 0), (server.bob, 3):
        await server.move(player, duel, square)
        assert duel.labels == [said("de", "Resign")]
    assert (await server.move(server.bob, duel, 4)).text == said("es", TEXTS[Reason.NOT_YOUR_TURN])
    assert (await server.move(server.admin, duel, 4)).text == TEXTS[Reason.ONLOOKER]

    lesson = await server.slash(server.ada, "teach")
    await server.move(server.ada, lesson, 0)
    assert said("ru", "Suggest") in lesson.labels
    board = await server.press(server.ada, await server.slash(server.ada, "help"), said("ru", "Play"))
    assert (board.private, board.labels) == (False, [said("de", "Resign")])


async def test_an_admin_overrides_what_discord_reports(server):
    speak(server, "en-US", ada="ja")
    assert "Play" in (await server.slash(server.ada, "help")).labels
    panel = await server.slash(server.admin, "admin settings")
    await server.pick(server.admin, panel, "Türkçe")
    assert "Freeze" in panel.labels
    await server.restart()
    speak(server, "fr", ada="ja")
    assert (await server.slash(server.bob, "challenge")).labels == [said("tr", "Resign")]
    # There is no Japanese, and the server's language is the likeliest to be understood.
    assert said("tr", "Play") in (await server.slash(server.ada, "help")).labels
    assert (await server.slash(server.ada, "admin games")).text == said("tr", TEXTS[Reason.NOT_ADMIN])
    classic = (await server.ada.autocomplete(server.channel, "ttt stats", "game", ""))[0]
    assert classic["name"].startswith(said("tr", "Classic"))

    await server.choose(server.admin, panel, actions.SET_LANGUAGE, ["automatic"])
    assert (await server.slash(server.bob, "challenge")).labels == [said("fr", "Resign")]
    await server.configure(language="xx")  # Its file has gone.
    assert (await server.slash(server.bob, "challenge")).labels == [said("fr", "Resign")]


async def test_shows_charts_and_announcements_are_in_the_servers_language(server):
    english = await (await server.slash(server.ada, "stats")).picture()
    await server.configure(language="ru", announcements=server.channel.id)
    assert await (await server.slash(server.ada, "stats")).picture() != english
    show = await server.slash(server.ada, "watch")
    await server.wait(20)
    assert said("ru", "👀 **Me against myself**") in show.text
    assert "💡" in show.text  # its last frame
    await server.drop(server.ada, await server.slash(server.ada, "puzzle"))
    await server.skip_days(1)
    assert said("ru", "Puzzle {number}", number=2) in server.posted()[-1].text


async def test_games_are_suggested_and_understood_in_the_readers_language(server):
    speak(server, "en-US", ada="ru")
    name = said("ru", "Misère")
    for typed in name[:4], "mise":
        [choice] = await server.ada.autocomplete(server.channel, "ttt challenge", "game", typed)
        assert (choice["name"].startswith(name), choice["value"]) == (True, "misere")
    for typed in choice["name"], name, "misere":
        assert "three in a line loses" in (await server.slash(server.ada, "challenge", game=typed)).text


async def test_levels_are_suggested_and_understood_in_the_readers_language(server):
    speak(server, "en-US", ada="ru")
    [choice] = await server.ada.autocomplete(server.channel, "ttt challenge", "level", said("ru", "easy")[:3])
    assert (choice["name"], choice["value"]) == (said("ru", "easy"), "easy")
    assert (await server.slash(server.ada, "challenge", level=choice["name"])).squares


@pytest.mark.parametrize(("locale", "code"), [("de", "de"), ("es-419", "es"), ("es-ES", "es"), ("pt-BR", "pt_BR")])
async def test_commands_are_described_in_each_language_and_keep_their_names(server, locale, code):
    [ttt] = server.env.backend.commands[None].values()
    [challenge] = [command for command in ttt["options"] if command["name"] == "challenge"]
    [side] = [option for option in challenge["options"] if option["name"] == "side"]
    assert challenge["description_localizations"][locale] == said(code, challenge["description"])
    assert side["choices"][-1]["name_localizations"][locale] == said(code, side["choices"][-1]["name"])
    assert not any(node.get("name_localizations") for node in (ttt, challenge, side))
    assert discord.Locale.japanese.value not in challenge["description_localizations"]


def test_a_text_that_is_too_long_loses_only_small_print():
    lines = ["a" * 1000, "-# " + "b" * 600, "c" * 900, "-# brief"]
    assert fitted("\n".join(lines)).split("\n") == [lines[0], *lines[2:]]
    assert fitted(exact := "-# " + "d" * (LONGEST_TEXT - 3)) == exact
