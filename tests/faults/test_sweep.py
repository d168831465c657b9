"""Every command and every kind of component, used by people whose names are all markup.

They speak one made-up language, and their server another. They press everything twice, as on two cards at once.
"""

import asyncio
import json
import os

import pytest

from bot.chat import actions
from bot.chat.glossary import Topic
from bot.words.markup import as_text
from tests import budgets
from tests.faults import boards
from tests.faults.stage import staged, stand_in
from tests.languages import CYRILLIC, GREEK, english_in, make_up
from tests.loopback import spec
from tests.loopback.faults import ALWAYS, CALLBACK
from tests.loopback.interactions import DEFER
from tests.loopback.waiting import until

MARKER = "zqxjv"
"""Long enough not to turn up by chance in a compressed snapshot."""
NAMES = [f"`{MARKER}` __{MARKER}__ @everyone", f"<@&1300000000000000002> ${MARKER}^$ @here **"]
BLUNDER = (0, 1, 3, 4, 8, 7)
"""O answers a corner with an edge, fails to block, and wins anyway."""


async def play_every_way(stage, ada, bo):
    discord = stage.discord
    ended = await stage.play(ada)
    await stage.press(await stage.press(ended, actions.MORE).reply(), actions.WHY)
    await stage.press(ended, actions.NOTHING)
    await stage.discord.click(ended, actions.REPLAY.id(stage.stored(ended)["id"]), discord.add_user("Bo")).picture()
    await stage.press(await stage.press(ended, actions.REMATCH).reply(), actions.RESIGN)
    duel, _ = await stage.duel(0, 3, 1, 4, 2, host=ada, guest=bo)
    review = await stage.press(duel, actions.REVIEW, bo).reply()
    await discord.click(review, boards.buttons(review, actions.TRY)[8])
    await stage.press(review, actions.STEP)
    given_up = await stage.challenge(ada)
    await stage.move(given_up)
    for action in actions.RESIGN, actions.PLAY_ON, actions.RESIGN, actions.REALLY_RESIGN:
        await stage.press(given_up, action)
    await stage.press(await stage.invite(ada, bo), actions.DECLINE, bo)
    await stage.move(await stage.challenge(bo, game="5x5", side="O", level="newborn"))
    four = await stage.challenge(bo, game="7x6")
    await stage.press(four, actions.MOVE, bo)
    await stage.press(four, actions.WHY, bo)
    await stage.move(await stage.challenge(bo, channel=discord.dm(bo)))
    lost = await stage.challenge(ada)
    listing, number = await stage.slash("boards", ada).reply(), str(stage.stored(lost)["id"])
    for action in actions.BRING_BACK, actions.GIVE_UP:
        await discord.select(listing, action.id(), [number])

    challenge = await discord.click(duel, actions.DUEL.id(0, 0), bo).reply()
    await stage.press(challenge, actions.ACCEPT, ada)
    await stage.press(ended, actions.CLIMB, ada)
    await stage.slash("climb", bo, game="misere")
    await stage.slash("challenge", bo, level="e", focused="level")
    await stage.challenge(bo, game="classic")
    assert (await discord.click(ended, actions.SKIP.id(), ada)).ephemeral  # only the demo can skip a day

    await stage.press(await stage.slash("teach", ada).reply(), actions.SUGGEST)
    lesson = await stage.slash("teach", ada).reply()
    await stage.move(lesson, 5)
    await stage.press(lesson, actions.UNDO)
    for square in BLUNDER:
        await stage.move(lesson, square)
    for _ in range(3):
        await stage.press(lesson, actions.REPEAT)
    await stage.press(lesson, actions.TEACH)
    await stage.press(lesson, actions.PLAY)


async def look_at_everything(stage, ada):
    await stage.press((await stage.slash("brain", ada).picture()).message, actions.BELIEFS).picture()
    stats = (await stage.slash("stats", ada).picture()).message
    ladder, skills, *pages = boards.buttons(stats, actions.STATS, actions.LADDER)
    await stage.discord.click(stats, skills).picture()
    for page in ladder, *pages:
        await stage.discord.click(stats, page).reply()
    for topic in Topic:
        await stage.discord.click(stats, actions.EXPLAIN.id(topic))
    await stage.discord.select(stats, actions.STATS_OF_GAME.id(), ["4"]).picture()
    await stage.discord.select(await stage.slash("leaderboard", ada).reply(), actions.LADDER_OF_GAME.id(), ["4"])
    await stage.discord.click(stats, actions.HABIT.id(0, 1))
    for line in ("habits", "leaderboard"):
        assert as_text(ada.display_name) in (await stage.slash(line, ada)).text
    await stage.press(await stage.slash("leaderboard", ada).reply(), actions.POINTS)
    await stage.slash("stats", player=ada)
    await stage.discord.click(home := await stage.slash("help", ada).reply(), actions.HELP.id())
    await stage.discord.select(home, actions.GO.id(), [actions.GROWTH.id(0)]).picture()
    await stage.discord.click(stats, actions.GROWTH.id(0)).picture()
    await stage.slash("watch", stage.discord.add_user("Bo")).picture()
    await stage.discord.click(stats, actions.WATCH.id(0), stage.discord.add_user("Bo"))


async def keep_a_day(stage, ada):
    card = await stage.slash("puzzle", ada).reply()
    while not boards.buttons(card, actions.PUZZLE_SHARE):
        await stage.press(card, actions.PUZZLE_MOVE)
    sharing = stage.press(card, actions.PUZZLE_SHARE)
    await sharing.until(lambda _: boards.buttons(sharing.shown[-1], actions.PUZZLE) if sharing.shown else None)
    await stage.press(await stage.press(sharing.shown[-1].live, actions.PUZZLE).reply(), actions.PUZZLE_STEP)
    first = await stage.admin("help").until(lambda help: len(help.shown) > 1)
    await stage.press(offer := first.shown[-1].live, actions.MAKE_HOME)
    await stage.discord.select(offer, actions.SET_HOUR.id(False), ["7"])


async def raise_pupils(stage, ada, bo):
    discord = stage.discord
    for owner, name in (bo, "Bo"), (ada, "`@here` **<@&1>"):
        card = await stage.slash("pupil", owner).reply()
        await discord.submit(await stage.press(card, actions.PUPIL_ASK_NAME), {"name": name})
        await stage.press(card, actions.PUPIL_LESSON)
        for square in BLUNDER:
            await stage.move(card, square)
    await stage.press(card, actions.PUPIL_MATCH)
    await stage.press(card, actions.RESIGN)
    await stage.press(card, actions.PUPIL)
    for action in actions.PUPIL_BELIEFS, actions.PUPIL_CURVE:
        await stage.press(card, action).picture()
    await stage.press(card, actions.PUPIL_SHARE)
    await stage.press(card, actions.BOUT_RIVALS)
    await discord.select(card, actions.BOUT.id(0, 1), [str(bo.id)]).picture()
    for action in actions.PUPIL, actions.PUPIL_RANKING, actions.PUPIL, actions.PUPIL_ASK_RESTART, actions.PUPIL_RESTART:
        await stage.press(card, action)
    await discord.select(card, actions.PUPIL_OF_GAME.id(), ["3"])


async def investigate(stage, ada):
    public = await stage.slash("mystery", ada).reply()
    card = await stage.press(public, actions.MYSTERY_MATCH).reply()
    while boards.free(card):
        await stage.move(card)
    await stage.press(card, actions.NOTEBOOK)
    await stage.press(card, actions.SKETCH)
    for square in range(4):
        await stage.discord.click(card, boards.buttons(card, actions.SKETCH)[square])
    await stage.press(card, actions.GUESS)
    await stage.discord.click(public, actions.PEEK.id(1, True))
    await stage.discord.click(public, actions.OLDER_FAME.id(1))
    await stage.press(await stage.discord.click(public, actions.FAME.id()).reply(), actions.MYSTERY)


async def invent(stage, ada):
    discord, card = stage.discord, await stage.slash("invent", ada).reply()
    for square in range(3):
        await discord.click(card, boards.buttons(card, actions.DESIGN)[square])
    await stage.press(card, actions.PLAYTEST)
    await stage.press(card, actions.SHAPES).picture()
    await discord.submit(await stage.press(card, actions.ASK_TITLE), {"name": "[@everyone](x) $^$"})
    await stage.slash("stats", ada, game="every", focused="game")
    await stage.slash("stats", ada, game="everyonex").picture()

    panel = await stage.admin("admin games").reply()
    await discord.select(panel, actions.SET_SEASON_DAYS.id(), ["3"])
    await discord.select(panel, actions.SET_INVENTORS.id(), ["role"])
    await discord.select(panel, actions.SET_INVENTOR_ROLE.id(), [stage.guild.add_role(NAMES[1])])
    for _ in range(2):
        await stage.press(panel, actions.END_SEASON)
    await discord.select(panel, actions.ASK_REMOVE_GAME.id(), ["1"])
    await stage.press(panel, actions.REMOVE_GAME)


async def administer(stage, ada):
    discord = stage.discord
    selfplay = await stage.admin("selfplay", games=200_000, game="4x4")
    await discord.click(
        selfplay.message, actions.REFRESH.id(*actions.read(boards.button(selfplay.message, actions.STOP).custom_id)[1])
    )
    await stage.stop_practice(selfplay)
    await stage.press(await stage.admin("admin undo", member=ada).reply(), actions.TAKE_BACK)
    await stage.press(await stage.admin("admin reset").reply(), actions.CANCEL)
    question = await stage.admin("admin reset").reply()
    await stage.press(question, actions.RESET_OVER)
    await stage.admin("admin restore")
    panel = await stage.admin("admin settings").reply()
    for action, pick in {
        actions.SET_LANGUAGE: "el",
        actions.SET_METHOD: "table",
        actions.SET_PACE: "fast",
        actions.SET_TEACHERS: "role",
        actions.SET_ROLE: stage.guild.add_role(NAMES[0]),
        actions.SET_ANNOUNCEMENTS: stage.guild.channel,
        actions.SET_CHANNELS: stage.guild.add_channel(NAMES[1]),
    }.items():
        assert (await discord.select(panel, action.id(), [pick])).message is panel
    for typed in ({"x": NAMES[0]}, {"cap": NAMES[1]}, {"cap": "5", "x": "🔥", "o": "<:ring:1300000000000000003>"}):
        await discord.submit(await stage.press(panel, actions.OPEN_FORM), typed)
    assert panel.button("🔥")
    await stage.press(await stage.admin("admin settings").reply(), actions.FREEZE)
    assert (await stage.slash("challenge", ada)).ephemeral  # it names the one channel that is allowed


def press_twice(discord):
    """Returns a list that fills with the second presses."""
    send, echoes = discord._send, []

    def twice(kind, data, user, channel, message, *rights, **named):
        first = send(kind, data, user, channel, message, *rights, **named)
        if message:
            (twin := message.copy()).id += len(echoes) % 2
            echoes.append(send(kind, data, user, channel, twin, *rights, **named))
        return first

    # With no network in between, the first could be over before the bot had read the second.
    discord.fail(CALLBACK, times=ALWAYS, delay=0.01, when=lambda _: echoes and not echoes[-1].callback)
    discord._send = twice
    return echoes


def subcommands(node):
    inner = [option for option in node.get("options", ()) if option["type"] in (1, 2)]
    return {(node["name"], *rest) for option in inner for rest in subcommands(option)} or {(node["name"],)}


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    """The stand-in, after the sweep."""

    async def sweep():
        folder = tmp_path_factory.mktemp("bot")
        make_up(folder, "bg", CYRILLIC)
        make_up(folder, "el", GREEK)
        async with stand_in() as discord, staged(folder, discord, TEST_CATALOGUES=folder) as stage:
            stage.guild = discord.add_guild(NAMES[0], locale="el")
            discord.locale, echoes = "bg", press_twice(discord)
            ada, bo = map(discord.add_user, NAMES)
            await play_every_way(stage, ada, bo)
            await look_at_everything(stage, ada)
            await keep_a_day(stage, ada)
            await raise_pupils(stage, ada, bo)
            await investigate(stage, ada)
            await invent(stage, ada)
            await administer(stage, ada)
            await stage.press(await stage.slash("forget-me", bo).reply(), actions.FORGET)
            await until(
                lambda: all(i.reply_latency for i in set(discord.interactions.values()) - set(echoes)), "answers"
            )
            assert await stage.bot.stop() == 0 or os.name == "nt"  # where SIGTERM cannot be caught
            assert MARKER not in stage.log
            assert MARKER.encode() not in stage.bot.database.read_bytes()
            discord.echoes = echoes
            return discord, bo

    return asyncio.run(sweep())


def test_the_sweep_leaves_nothing_out(swept):
    discord, _ = swept
    used = [interaction.payload["data"] for interaction in discord.interactions.values()]
    [command] = discord.commands.registered()
    assert {line for data in used if "name" in data for line in subcommands(data)} == subcommands(command)
    assert {actions.read(data["custom_id"])[0] for data in used if "custom_id" in data} == set(actions.BUTTONS)


def test_the_second_press_of_every_button_is_acknowledged_and_does_nothing(swept):
    discord, _ = swept
    assert {actions.read(echo.payload["data"]["custom_id"])[0] for echo in discord.echoes} == set(actions.BUTTONS)
    assert [echo for echo in discord.echoes if (echo.callback, echo.shown) != (DEFER, [])] == []


def test_names_are_sent_only_as_text_and_only_invitations_ping(swept):
    discord, guest = swept
    for request in discord.requests:
        body = json.dumps(request.body)
        for name in NAMES:
            body = body.replace(json.dumps(as_text(name))[1:-1], "")
        assert MARKER not in body
    pinging = [version for message in discord.messages for version in message.history if version.pings]
    assert [version.pings for version in pinging] == [{guest.id}, {guest.id}]
    assert all(version.body["content"] and not version.buttons for version in pinging)


def test_every_screen_keeps_to_its_budget_of_words(swept):
    """A made-up language has as many words as English."""
    discord, _ = swept
    kinds, problems = set(), []
    for version in (version for message in discord.messages for version in message.history):
        text = version.text
        for name in NAMES:
            text = text.replace(as_text(name), "name")
        pages = len(boards.buttons(version, actions.STATS))
        kinds.add(kind := "home" if actions.GO.id() in str(version.body) else "stats" if pages else None)
        problems += budgets.problems(text, [button.custom_id for button in version.buttons if button.label], kind)
    assert (problems, kinds) == ([], {"home", "stats", None})


def readable(body):
    """All that a person can read in it."""
    if isinstance(body, list):
        return " ".join(map(readable, body))
    fields = ("content", "label", "placeholder", "description", "title")
    parts = body.items() if isinstance(body, dict) else ()
    return " ".join(part if key in fields and isinstance(part, str) else readable(part) for key, part in parts)


def test_no_english_slips_past_the_catalogue(swept):
    discord, _ = swept
    typed = english_in(f"{NAMES} Bo Player Server owner English 5x5")
    said = readable([request.body for request in discord.requests if request.method != "PUT"])
    assert not [line for line in said.splitlines() if english_in(line) - typed]
    [command] = discord.commands.registered()
    assert not undescribed(command)


def undescribed(node):
    own = [node["name"]] * bool(english_in(node.get("description_localizations", {}).get("bg", "missing")))
    return own + [name for option in node.get("options", ()) for name in undescribed(option)]


def test_public_messages_are_in_the_servers_language_and_the_rest_in_the_readers(swept):
    discord, _ = swept
    versions = [version for message in discord.messages for version in message.history if not version.loading]
    for version in versions:
        # The menu of languages names each in itself.
        letters = set(readable(version.body).lower()) if not boards.buttons(version, actions.FREEZE) else set()
        assert not letters & set(GREEK if version.ephemeral or not version.channel.guild else CYRILLIC), version
    assert {version.ephemeral for version in versions} == {True, False}


@pytest.mark.skipif(not spec.AVAILABLE, reason=spec.SKIP_REASON)
def test_all_that_was_sent_fits_the_openapi_description(swept):
    discord, _ = swept
    sent = [request for request in discord.requests if request.body is not None]
    assert len(sent) > 60
    assert [problem for r in sent for problem in spec.check_request(r.method, r.template, r.body)] == []
