"""The real bot, with its real database, in simcord's simulated Discord. All that knows simcord is in this file."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

import discord
import simcord
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.app import serving
from bot.base.inputs import NotAChoice
from bot.base.match import Match
from bot.base.servers import LOCAL, Person
from bot.base.settings import Settings
from bot.base.signals import stop_signal
from bot.chat.audience import server_language
from bot.chat.cards import Look
from bot.chat.client import Noughty
from bot.chat.reply import post
from bot.core import Core
from bot.features.daily import skipping
from bot.features.daily.screens import home
from bot.features.play.matches import Matches
from bot.features.play.screens import match as match_screen
from bot.words.catalogue import closest, languages
from bot.words.language import speaking

TICK_SECONDS = 0.25
LONGEST_STEP_SECONDS = 15
"""After the computer has slept, the clock catches up in steps, so that clicks get a turn."""
SETTLE_SECONDS = 60

PAGE_MENDS = {
    "/preview.css": {
        # A long description would widen the composer, and push Send and close off a narrow screen.
        ".channel-composer { display: grid;": " grid-template-columns: minmax(0, 1fr);",
        # A field is as wide as its text, so its padding would hide some of that.
        ".command-option-input { flex: 0 1 auto;": " box-sizing: content-box;",
    },
    "/commands.js": {
        # Discord asks for suggestions as soon as an option has the focus.
        'const current = String(field.value || "");': (
            "if (!autocompleteResults.has(autocompleteKey(currentDraft(), option.name, current)))"
            " queryAutocomplete(option, current);"
        ),
        'autocomplete.state === "failed" ? "Loading options failed" : ': (
            'autocomplete.state === "loading" ? "Loading options" : '
        ),
    },
}
"""For each file of simcord's page: a piece of its text, and what to put after it."""


async def run(settings: Settings, port: int | None, announce: Callable[[str], None], language: str = "en") -> None:
    # The settings for Discord's servers and shards do not apply to a simulated one.
    settings = settings.model_copy(update={"test_server": None, "shard_count": 1, "shards": None})
    with stop_signal() as stop:
        async with serving(settings) as core, stage(core, port, language) as preview:
            announce(preview.url)
            endings = [asyncio.create_task(ending) for ending in (stop.wait(), preview.wait_closed())]
            await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
            for ending in endings:
                ending.cancel()


@asynccontextmanager
async def stage(core: Core, port: int | None = None, language: str = "en") -> AsyncIterator[Preview]:
    locale = _locale_for(language)
    # The cast is made before the clock moves, so that its IDs are the same in every demo. The bot joins after.
    understudy = discord.Client(intents=discord.Intents(guilds=True))
    async with simcord.run(understudy, settle_timeout=SETTLE_SECONDS, check_errors=False) as env:
        guild = env.create_guild("Noughty demo", id=LOCAL, preferred_locale=locale)
        channel = guild.create_text_channel("tic-tac-toe")
        admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        viewers = [
            guild.add_member(env.create_user("Admin"), roles=[admins]),
            guild.add_member(env.create_user("Member")),
        ]
        if understudy.user:
            await understudy.user.edit(username="Noughty")
        await env.advance_time(_lag(env))

        # Before the bot starts, or its first chore would expire them.
        resumed, bot = await skipping.resume(core), Noughty(core, in_demo=True)
        await env.restart_bot(bot)
        report_locales(bot, lambda user: locale, locale)
        _describe_in(locale, env.backend.commands[None].values())
        chosen = (await core.servers.settings(LOCAL)).language
        with speaking(server_language(chosen, discord.Locale(locale))):
            await _greet(bot, bot.get_partial_messageable(channel.id), resumed)
        preview = env.preview(channel, viewers=viewers, layout="channel", locale=locale)
        preview._server = _MendedPage(preview, port or 0)
        async with preview:
            ticking = asyncio.create_task(_keep_time(env, preview))
            try:
                yield preview
            finally:
                ticking.cancel()
                with suppress(asyncio.CancelledError):
                    await ticking


class _MendedPage(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for piece, addition in PAGE_MENDS.get(request.path, {}).items():
            response.text = response.text.replace(piece, piece + addition)
        return response


def _locale_for(language: str) -> str:
    """As Discord names it."""
    wanted = closest(language)
    locales = [locale.value for locale in discord.Locale if wanted and closest(locale.value) == wanted]
    if not locales:
        raise NotAChoice("--language", language, languages())
    return locales[0]


def report_locales(bot: discord.Client, of_user: Callable[[int], str], of_server: str) -> None:
    """simcord's own interactions always say that everyone speaks English."""
    parsers = bot._connection.parsers
    parse = bot._connection.parse_interaction_create

    def with_locales(data: Any) -> None:
        data["locale"] = of_user(int(data.get("member", data)["user"]["id"]))
        if "guild_id" in data:
            data["guild_locale"] = of_server
        parse(data)

    parsers["INTERACTION_CREATE"] = with_locales


def _describe_in(locale: str, commands: Iterable[Any]) -> None:
    """As Discord's own clients would. The preview's picker shows only the English."""
    for node in commands:
        for field in "name", "description":
            if translated := (node.get(f"{field}_localizations") or {}).get(locale):
                node[field] = translated
        _describe_in(locale, [*node.get("options", ()), *node.get("choices", ())])


async def _greet(bot: Noughty, channel: discord.abc.Messageable, resumed: list[Match]) -> None:
    """The simulated channel starts empty, so the open boards that anyone may see are posted again."""
    core = bot.core
    settings = await core.servers.settings(LOCAL)
    await post(channel, home.welcome())
    for match in (match for match in resumed if match.traits.public):
        patience = core[Matches].patience_for(match)
        board = match_screen.draw(Look(Person(match.host or 0, LOCAL), settings), match, patience)
        await post(channel, await bot.funnel.people.named(bot, LOCAL, board))


def _lag(env: simcord.Env) -> float:
    return max(0.0, time.time() - env.now().timestamp())


async def _keep_time(env: simcord.Env, preview: Any) -> None:
    """Move simcord's clock with the real one, and show every tab all that the bot does, whoever asked for it.

    The preview expects a world that stands still: it drops a click that arrives during a tick, or before the
    browser has seen the latest refresh. So its entry point is wrapped, which is why simcord is pinned. The bot
    checks for stale clicks itself, as it must on Discord.
    """
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(page: str, body: Any) -> Any:
        async with turn:
            if isinstance(body, dict) and "published_revision" in body and page in preview._pages:
                body["published_revision"] = preview._pages[page].revision
                # A form that was closed unsent stays open on the server, where it empties every picker.
                if str(body.get("control_key")).startswith(("command:", "message:")):
                    preview._pages[page].modal = None
            return await act(page, body)

    preview._action = act_in_turn
    followed: dict[str, int | None] = {}
    shown = len(env.http_requests)
    while True:
        await asyncio.sleep(TICK_SECONDS)
        async with turn:
            with suppress(simcord.SetupError):  # the preview is busy with something of its own
                await env.advance_time(min(LONGEST_STEP_SECONDS, _lag(env)))
                if len(env.http_requests) > shown:
                    _follow_new_messages(preview, followed)
                    await preview.refresh()
                    shown = len(env.http_requests)


def _follow_new_messages(preview: Any, followed: dict[str, int | None]) -> None:
    """A page scrolls to its target. An edit moves nothing, so someone who has scrolled up stays there."""
    for page in preview._pages.values():
        newest = preview._initial_target(page.viewer, page.channel_id)
        if followed.get(page.id) != newest:
            followed[page.id], page.target_id, page.window_end_id = newest, newest, None
