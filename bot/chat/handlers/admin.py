"""Settings, generations, taking habits back, and being forgotten."""

import re
from collections.abc import Iterable

import discord
from discord.app_commands import describe

from bot.base.games import CLASSIC
from bot.base.inputs import pick
from bot.base.refusals import OverLimit, Reason, Refusal
from bot.base.servers import MAX_LESSON_CAP, Pace, ServerSettings, Teachers
from bot.chat import actions
from bot.chat.actions import Need
from bot.chat.ask import Ask
from bot.chat.cards import BLANK, DEFAULT_MARKS, Screen
from bot.chat.place import look_of, may_post
from bot.chat.routing import handles
from bot.chat.screens import admin
from bot.chat.slash import command, localised
from bot.core.upkeep.admin import Admin, Stake
from bot.words.catalogue import languages
from learner import registry
from learner.games.rules import Rules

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
    return admin.settings(look_of(ask.interaction, chosen), may_post(ask.interaction, chosen.announcements))


@handles(actions.SET_LANGUAGE)
async def set_language(ask: Ask) -> None:
    code = _chosen(ask, "language", (admin.AUTOMATIC, *languages()))
    await configure(ask, language=None if code == admin.AUTOMATIC else code)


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
    await ask.reply.ask_for(admin.form(ask.look))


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


@command("admin undo", localised("Take back what one person's lessons taught me"), private=True, need=Need.ADMIN)
@describe(member=localised("The teacher"))
async def undo(ask: Ask, member: discord.User) -> None:
    await ask.reply.send(admin.confirm_undo(ask.look, member.id))


@handles(actions.TAKE_BACK)
async def confirm_undo(ask: Ask, member: int) -> None:
    undoing = await ask.core[Admin].take_back(ask.server, member)

    async def report() -> None:
        with ask.reply.speaking(private=True):
            await ask.reply.edit(admin.undone(ask.look, member, await undoing))

    ask.afterwards = report
    await ask.reply.update(admin.undoing(ask.look, member))


@command(
    "admin reset", localised("Start a new generation from nothing, after a confirmation"), private=True, need=Need.ADMIN
)
async def reset(ask: Ask, game: Rules = CLASSIC) -> None:
    await ask.reply.send(admin.confirm_reset(await ask.core[Admin].plan_reset(ask.server, game)))


@handles(actions.RESET_OVER)
async def confirm_reset(ask: Ask, brain: int, doomed: int, games: int) -> None:
    await ask.reply.update(admin.was_reset(await ask.core[Admin].reset(ask.server, brain, Stake(doomed, games))))


@command("admin restore", localised("Bring the previous generation back"), private=True, need=Need.ADMIN)
async def restore(ask: Ask, game: Rules = CLASSIC) -> None:
    await ask.reply.send(admin.restored(*await ask.core[Admin].restore(ask.server, game)))


@command("forget-me", localised("Remove your ID from everything that I store"), private=True, need=None)
async def forget_me(ask: Ask) -> None:
    await ask.reply.send(admin.confirm_forget(ask.person.id))


@handles(actions.FORGET)
async def confirm_forget(ask: Ask, person: int) -> None:
    if person != ask.person.id:
        raise Refusal(Reason.UNKNOWN)
    await ask.core.forgetting.forget(person)
    await ask.reply.update(admin.forgotten())


@handles(actions.CANCEL)
async def cancel(ask: Ask) -> None:
    await ask.reply.update(admin.cancelled())
