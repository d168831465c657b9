"""A server's settings, and the channel that is the bot's home."""

import re
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.base.inputs import pick
from bot.base.refusals import OverLimit, Reason, Refusal
from bot.base.servers import MAX_LESSON_CAP, Pace, ServerSettings, Teachers
from bot.chat import actions
from bot.chat.actions import Need
from bot.chat.ask import Ask
from bot.chat.cards import BLANK, DEFAULT_MARKS, Screen
from bot.chat.place import look_of, may_post
from bot.chat.reply import UNDELIVERED
from bot.chat.routing import WRAPPERS, Handler, handles
from bot.chat.slash import command, localised
from bot.features.admin.logic import Admin
from bot.features.admin.screens import settings as screens
from bot.features.daily.calendar import Calendar
from bot.words.catalogue import languages
from learner import registry
from storage.errors import StorageError

OFFERED_AFTER = "help", "stats", "leaderboard"
"""Under any other command, the offer of a home might push a board off a phone's screen."""
THOUSANDS = re.compile(r"^([1-9]\d{0,2})[,.'\s](\d{3})$")
CUSTOM_EMOJI = re.compile(r"<a?:[A-Za-z0-9_]{2,32}:[0-9]{13,20}>")


@command(
    "admin settings",
    localised("Method, pace, freezing, teaching, channels, my home and marks"),
    private=True,
    need=Need.ADMIN,
)
async def settings(ask: Ask) -> None:
    await ask.reply.send(_panel(ask, ask.look.settings))


def _panel(ask: Ask, chosen: ServerSettings) -> Screen:
    return screens.settings(look_of(ask.interaction, chosen), may_post(ask.interaction, chosen.announcements))


@handles(actions.SET_LANGUAGE)
async def set_language(ask: Ask) -> None:
    code = _chosen(ask, "language", (screens.AUTOMATIC, *languages()))
    await configure(ask, language=None if code == screens.AUTOMATIC else code)


@handles(actions.SET_METHOD)
async def set_method(ask: Ask) -> None:
    await configure(ask, method=_chosen(ask, "method", registry.names()))


@handles(actions.SET_PACE)
async def set_pace(ask: Ask) -> None:
    await configure(ask, pace=_chosen(ask, "pace", Pace))


@handles(actions.SET_TEACHERS)
async def set_teachers(ask: Ask) -> None:
    await configure(ask, teachers=_chosen(ask, "choice", Teachers))


@handles(actions.SET_ROLE)
async def set_role(ask: Ask) -> None:
    await configure(ask, teacher_role=next(iter(ask.numbers), None))


@handles(actions.SET_CHANNELS)
async def set_channels(ask: Ask) -> None:
    await configure(ask, channels=ask.numbers)


@handles(actions.SET_ANNOUNCEMENTS)
async def set_announcements(ask: Ask) -> None:
    await configure(ask, announcements=next(iter(ask.numbers), None), announcing_failed=False, home_offered=True)


@handles(actions.FREEZE)
async def freeze(ask: Ask, on: bool) -> None:
    await configure(ask, frozen=on)


@handles(actions.OPEN_FORM)
async def open_form(ask: Ask, _slot: int) -> None:
    await ask.reply.ask_for(screens.form(ask.look))


@handles(actions.SUBMIT_FORM)
async def submit_form(ask: Ask) -> None:
    typed = ask.typed
    cap = re.sub(THOUSANDS, r"\1\2", typed.get("cap", ""))
    if not cap.isdecimal() or int(cap) > MAX_LESSON_CAP:
        raise OverLimit(Reason.BAD_CAP, MAX_LESSON_CAP)
    marks = tuple(_mark(ask, typed.get(name) or usual) for name, usual in zip("xo", DEFAULT_MARKS, strict=True))
    if len({*marks, BLANK}) < 3:
        raise Refusal(Reason.BAD_MARKS)
    await configure(ask, lesson_cap=int(cap), marks=None if marks == DEFAULT_MARKS else marks)


def _mark(ask: Ask, typed: str) -> str:
    """A form has no emoji picker, so a name such as `:fire:` counts too, for the server's own emoji as well."""
    import emoji  # Its tables take 4 MB, which most bots never need.

    if CUSTOM_EMOJI.fullmatch(typed):
        return typed
    own = ask.interaction.guild.emojis if ask.interaction.guild else ()
    if custom := discord.utils.get(own, name=typed.strip(":")):
        return str(custom)
    for mark in (
        typed,
        typed.rstrip("\ufe0f"),
        emoji.emojize(f":{typed.strip(':').lower()}:", language="alias"),
    ):
        if emoji.is_emoji(mark):
            return emoji.emojize(emoji.demojize(mark))  # the fully qualified form, which is what Discord takes
    raise Refusal(Reason.BAD_MARKS)


def _chosen(ask: Ask, what: str, choices: Iterable[str]) -> str:
    return pick(what, "".join(ask.values), choices)


async def configure(ask: Ask, **changes: object) -> None:
    changed = await ask.core[Admin].configure(ask.server, **changes)
    await ask.reply.update(_panel(ask, changed))


@WRAPPERS.append
async def _offer_a_home(handler: Handler[[]], ask: Ask) -> None:
    """Once, to an admin in a channel that could be its home. A failure here spoils nothing for them."""
    await handler(ask)
    settings = ask.look.settings
    if (
        getattr(ask.interaction.command, "name", None) not in OFFERED_AFTER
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
            await ask.reply.add(screens.offer())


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
    await (configure if on_the_panel else _settle)(ask, home_hour=ask.number)


async def _settle(ask: Ask, **changes: object) -> None:
    look = ask.look._replace(settings=await ask.core[Admin].configure(ask.server, **changes))
    await ask.reply.update(screens.at_home(look, (await ask.core[Calendar].today(ask.server)).ends_at))
