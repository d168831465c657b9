"""A server's settings, and the offer of a home."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ButtonStyle, ChannelType, ui

from bot.base.games import CLASSIC
from bot.base.refusals import Reason
from bot.base.servers import DIRECT_MESSAGES, Pace, Teachers
from bot.chat import actions
from bot.chat.cards import GREEN, Look, Screen, button, card, lines, method_missing, row
from bot.school.rations import CHILDHOOD, RATIONS
from bot.words import names, refusals
from bot.words.catalogue import closest, languages
from bot.words.language import N_, Message, _
from bot.words.markup import moment
from learner import registry

# Translators: An item of a menu. At most 100 characters.
LABELS: dict[str, Message] = {
    Pace.OFF: N_("Off"),
    Pace.SLOW: N_("Slow"),
    Pace.NORMAL: N_("Normal"),
    Pace.FAST: N_("Fast"),
    Teachers.EVERYONE: N_("Everyone"),
    Teachers.ROLE: N_("Role"),
    Teachers.NOBODY: N_("Nobody"),
}
# Translators: How many games it practises, under an item of a menu. At most 100 characters.
ON_REQUEST, RATION, CHILDHOOD_RATION = (
    N_("only when asked"),
    N_("{each} for each match, and {daily} a day"),
    N_("{early} a day in my first {days} days; then {each} for each match, and {daily} a day"),
)
# Translators: Under an item of a menu. At most 100 characters.
TEACHERS = {
    Teachers.EVERYONE: N_("any member"),
    Teachers.ROLE: N_("members with one role"),
    Teachers.NOBODY: N_("no lessons for me"),
}
PRACTICE = N_("**Practice** in quiet spells")
MENU_OPTIONS, MENU_TEXT = 25, 100
AUTOMATIC = "automatic"
NO_ROLE = N_("⚠️ Nobody may until you choose a role.")
VISITING = N_("I can have a home only once I have been added to this server.")
CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice]


def settings(look: Look, may_post: bool | None = True) -> Screen:
    """`may_post` is for the channel of announcements, and None if the bot is no member."""
    chosen, in_server = look.settings, look.viewer.server != DIRECT_MESSAGES
    role = ui.RoleSelect[Any](
        custom_id=actions.SET_ROLE.id(),
        placeholder=_("Choose the teachers' role"),
        default_values=[discord.Object(chosen.teacher_role)] if chosen.teacher_role else [],
    )
    channels = ui.ChannelSelect[Any](
        custom_id=actions.SET_CHANNELS.id(),
        placeholder=_("Every channel"),
        channel_types=CHANNEL_TYPES,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(channel) for channel in chosen.channels],
    )
    announcements = ui.ChannelSelect[Any](
        custom_id=actions.SET_ANNOUNCEMENTS.id(),
        placeholder=_("No home"),
        channel_types=[ChannelType.text, ChannelType.news],
        min_values=0,
        default_values=[discord.Object(chosen.announcements)] if chosen.announcements else [],
    )
    teachers = {who: _(text) for who, text in TEACHERS.items() if in_server or who is not Teachers.ROLE}
    cap = N_("**Lessons:** {cap} a person a day") if chosen.lesson_cap else N_("**Lessons:** no cap")
    learning = N_("**Learning:** frozen. I play, but learn nothing") if chosen.frozen else N_("**Learning:** on")
    return card(
        _("### Settings"),
        _("🌐 **Language** of what everyone sees") if in_server else None,
        row(_languages(chosen.language)) if in_server else None,
        _("**Method.** Each keeps its own brain."),
        row(select(actions.SET_METHOD, _methods(), chosen.method)),
        method_missing(chosen),
        _(PRACTICE),
        row(select(actions.SET_PACE, {pace: _pace(pace) for pace in Pace}, chosen.pace)),
        _("**Who may teach me**"),
        row(select(actions.SET_TEACHERS, teachers, chosen.teachers)),
        row(role) if chosen.teachers is Teachers.ROLE else None,
        _(NO_ROLE) if chosen.lacks_a_teacher_role else None,
        _("**Allowed channels,** with their threads") if in_server else None,
        row(channels) if in_server else None,
        _("**Home,** for my daily post") if in_server else None,
        _(VISITING) if look.visiting else row(announcements) if in_server else None,
        _cannot_post(look, may_post) if in_server and not look.visiting else None,
        row(hours(look, on_the_panel=True)),
        lines(_(cap, cap=chosen.lesson_cap), _(learning)),
        row(
            button(_("Thaw") if chosen.frozen else _("Freeze"), actions.FREEZE.id(not chosen.frozen)),
            button(_("Lesson cap"), actions.OPEN_FORM.id(2)),
        ),
        # The marks are shown on buttons, so that an emoji which Discord won't take fails here and now.
        row(
            *(
                ui.Button(
                    label=_("Mark for {side}", side="XO"[n]),
                    emoji=look.mark(CLASSIC, n),
                    custom_id=actions.OPEN_FORM.id(n),
                )
                for n in (0, 1)
            )
        ),
    )


def _cannot_post(look: Look, may_post: bool | None) -> str | None:
    if may_post is None:
        return _("⚠️ I was added here without the `bot` scope, so I can't post. Add me again with my invite link.")
    if not may_post:
        return _(refusals.TEXTS[Reason.CANNOT_POST])
    if look.settings.announcements and look.settings.announcing_failed:
        return _("⚠️ My last daily post didn't get through. If that goes on, check my permissions there.")
    return None


def _languages(chosen: str | None) -> ui.Select[Any]:
    # Translators: Under an item of a menu. At most 100 characters.
    hint = _("The one that Discord reports. That is English, unless this is a community server")
    options = [discord.SelectOption(label=_("Automatic"), value=AUTOMATIC, description=hint)]
    options += [discord.SelectOption(label=language.name, value=code) for code, language in languages().items()]
    in_use = closest(chosen)
    for option in options:
        option.default = option.value == (in_use.code if in_use else AUTOMATIC)
    return ui.Select(custom_id=actions.SET_LANGUAGE.id(), options=options[:MENU_OPTIONS])


def _pace(pace: Pace) -> str:
    each, daily, early = RATIONS[pace]
    text = CHILDHOOD_RATION if early else RATION if daily else ON_REQUEST
    return _(text, each=each, daily=daily, early=early, days=CHILDHOOD.days)


def _methods() -> dict[str, str]:
    return {name: names.summary(name)[:MENU_TEXT] for name in registry.names()[:MENU_OPTIONS]}


def select(action: actions.Button[()], choices: Mapping[Any, str], chosen: str | Pace) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=_(LABELS[value]) if isinstance(value, Pace | Teachers) else value.capitalize(),
            value=value,
            description=names.sentence(text),
            default=value == chosen,
        )
        for value, text in choices.items()
    ]
    return ui.Select(custom_id=action.id(), options=options)


def form(look: Look) -> ui.Modal:
    # Translators: A form's title. At most 45 characters.
    modal = ui.Modal(title=_("Lesson cap and marks"), custom_id=actions.SUBMIT_FORM.id())
    # Translators: The label of a form's field. At most 45 characters.
    for name, label, value in (
        ("cap", _("Lessons a person a day (0 for no cap)"), str(look.settings.lesson_cap)),
        ("x", _("Emoji for X (blank for the usual)"), look.mark(CLASSIC, 0)),
        ("o", _("Emoji for O (blank for the usual)"), look.mark(CLASSIC, 1)),
    ):
        field = ui.TextInput[Any](custom_id=name, default=value, required=name == "cap", max_length=64)
        modal.add_item(ui.Label(text=label, component=field))
    return modal


def offer() -> Screen:
    return card(
        _(
            "🏠 **Make this channel my home?**\nOnce a day I would post a puzzle here, "
            "with yesterday's news. I go quiet when nobody plays."
        ),
        row(
            button(_("Make it my home"), actions.MAKE_HOME.id(), ButtonStyle.primary),
            button(_("No thanks"), actions.CANCEL.id()),
        ),
    )


def at_home(look: Look, next_post: float) -> Screen:
    text = N_("🏠 **This is my home now.** My next post is due {when}. `/ttt admin settings` can move or stop it.")
    return card(_(text, when=moment(next_post)), row(hours(look, on_the_panel=False)), colour=GREEN)


def hours(look: Look, on_the_panel: bool) -> ui.Select[Any]:
    # Translators: An item of a menu. At most 100 characters.
    label = N_("Daily at {time} UTC")
    options = [
        discord.SelectOption(
            label=_(label, time=f"{hour:02}:00"), value=str(hour), default=hour == look.settings.home_hour
        )
        for hour in range(24)
    ]
    return ui.Select(custom_id=actions.SET_HOUR.id(on_the_panel), options=options)
