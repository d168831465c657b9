"""The home screen, and the channel that is the bot's home."""

from contextlib import suppress

import discord

from bot.base.games import CLASSIC
from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.handlers import admin
from bot.chat.place import may_post
from bot.chat.reply import UNDELIVERED
from bot.chat.routing import WRAPPERS, Handler, handles
from bot.chat.screens import daily, guide
from bot.chat.slash import command, localised
from bot.core.daily.calendar import Calendar
from bot.core.daily.digest import Digests
from bot.core.reports import Reports
from bot.core.upkeep.admin import Admin
from storage.errors import StorageError


@command("help", localised("Today's news, and all that there is to do"), private=True, need=None)
@handles(actions.HELP)
async def help_page(ask: Ask) -> None:
    core = ask.core
    age = await core[Reports].age(ask.server, CLASSIC)
    digest = await core[Digests].of(await core[Calendar].glance(ask.server), ask.person.id)
    screen = guide.help_page(age, core.settings.privacy_url, core.settings.support_url, ask.look, digest)
    await ask.reply.send(screen, private=True)


@WRAPPERS.append
async def _offer_a_home(handler: Handler[[]], ask: Ask) -> None:
    """After an admin's first command in a channel that could be its home. A failure here spoils nothing for them."""
    await handler(ask)
    settings = ask.look.settings
    if (
        ask.interaction.message
        or settings.home_offered
        or settings.announcements
        or not ask.is_admin
        or not _could_be_home(ask)
    ):
        return
    with suppress(*UNDELIVERED, StorageError), ask.reply.speaking(private=True):
        # The answer itself may have changed the settings.
        if not (now := await ask.core.servers.settings(ask.server)).home_offered and not now.announcements:
            await ask.core.servers.change(ask.server, home_offered=True)
            await ask.reply.add(daily.offer())


def _could_be_home(ask: Ask) -> bool:
    channel = ask.interaction.channel
    return isinstance(channel, discord.TextChannel) and bool(may_post(ask.interaction, channel.id))


@handles(actions.MAKE_HOME)
async def make_home(ask: Ask) -> None:
    if not _could_be_home(ask):
        raise Refusal(Reason.CANNOT_POST)
    await _settle(ask, announcements=ask.interaction.channel_id, announcing_failed=False)


@handles(actions.SET_HOUR)
async def set_hour(ask: Ask, on_the_panel: bool) -> None:
    if ask.number >= 24:
        raise Refusal(Reason.UNKNOWN)
    await (admin.configure if on_the_panel else _settle)(ask, home_hour=ask.number)


async def _settle(ask: Ask, **changes: object) -> None:
    look = ask.look._replace(settings=await ask.core[Admin].configure(ask.server, **changes))
    await ask.reply.update(daily.at_home(look, (await ask.core[Calendar].today(ask.server)).ends_at))
