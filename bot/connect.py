"""Runs the bot against Discord until it is told to stop."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.app import serving
from bot.base.exits import Exit, Fatal
from bot.base.settings import Settings
from bot.base.signals import stop_signal
from bot.chat import network
from bot.chat.client import Noughty, invite_link

log = logging.getLogger(__name__)

SCHOOL_SECONDS, CLOSE_SECONDS = 2, 0.7
LOGINS_KEPT = 50
"""For reconnecting."""
BAD_TOKEN, BAD_SHARDS = 4004, (4010, 4011)
REJECTED = (
    "Discord rejected the token; reset it on the Bot page of the Developer Portal, and put the new one in DISCORD_TOKEN"
)

# The bot has no use for voice, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def run(settings: Settings, token: str) -> None:
    with stop_signal() as stop:
        async with serving(settings) as core:
            bot = Noughty(core, **network.proxy_options())
            online = asyncio.create_task(_go_online(bot, token))
            stopped = asyncio.create_task(stop.wait())
            try:
                await asyncio.wait((online, stopped), return_when=asyncio.FIRST_COMPLETED)
                if online.done():
                    online.result()
                log.info("Stopping")
            finally:
                online.cancel()
                stopped.cancel()
                await _go_offline(bot)
        log.info("Saved and stopped")


async def _go_offline(bot: Noughty) -> None:
    """Every step has a limit, and together they stay well under five seconds."""
    await asyncio.gather(bot.core.pool.drain(SCHOOL_SECONDS), bot.funnel.close())
    await bot.funnel.live.finish()
    with suppress(TimeoutError):
        await asyncio.wait_for(bot.close(), CLOSE_SECONDS)


async def _go_online(bot: Noughty, token: str) -> None:
    with _failures_explained():
        await bot.login(token)
        log.info("Database: %s", bot.core.settings.db)
        log.info("Invite link: %s", invite_link(bot.application_id or 0))
        await _spare_the_logins(bot)
        await bot.connect()


async def _spare_the_logins(bot: Noughty) -> None:
    """Discord resets a token after so many logins in a day, one for each shard. No supervisor knows how many that is.

    So once half are gone, spread what is left over the rest of the day.
    """
    recommended, _, limit = await bot.http.get_bot_gateway()
    shards = len(bot.shard_ids or ()) or bot.shard_count or recommended
    if limit["remaining"] < limit["total"] / 2:
        seconds = limit["reset_after"] / 1000 * min(1, 2 * shards / max(1, limit["remaining"] - LOGINS_KEPT))
        log.warning("Only %s logins are left for today, so waiting %.0f s to connect", limit["remaining"], seconds)
        await asyncio.sleep(seconds)


async def application_of(token: str) -> tuple[str, discord.AppInfo]:
    """With the bot's name. This opens no gateway session, so a running bot is not disturbed."""
    with _failures_explained():
        async with discord.Client(intents=discord.Intents(guilds=True), **network.proxy_options()) as client:
            await client.login(token)
            application = client.application or await client.application_info()
            if application.interactions_endpoint_url:
                raise Fatal(
                    Exit.DISCORD,
                    "clear the Interactions Endpoint URL in the Developer Portal, or no command will arrive",
                )
            return str(client.user), application


@contextmanager
def _failures_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Fatal(Exit.TOKEN_REJECTED, REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == BAD_TOKEN:
            raise Fatal(Exit.TOKEN_REJECTED, REJECTED) from None
        if error.code in BAD_SHARDS:
            raise Fatal(
                Exit.BAD_INPUT,
                "Discord refused the shards; unset TTT_SHARDS and TTT_SHARD_COUNT, or raise the count",
            ) from None
        raise Fatal(
            Exit.DISCORD,
            f"Discord closed the connection with code {error.code}; upgrade Noughty and discord.py",
        ) from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise Fatal(Exit.DISCORD, network.remedy(error)) from None
