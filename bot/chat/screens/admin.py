"""A server's settings, and the confirmations before anything is taken away."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ChannelType, ui

from bot.base.games import rules_of
from bot.base.refusals import Reason
from bot.base.servers import DIRECT_MESSAGES, Pace, Teachers
from bot.chat import actions
from bot.chat.cards import GREY, Look, Screen, button, card, confirmation, lines, method_missing, row
from bot.chat.screens import daily
from bot.core.upkeep.admin import ResetPlan, Undone
from bot.school.rations import CHILDHOOD, CHILDHOOD_RATIONS, RATIONS
from bot.words import names, refusals
from bot.words.catalogue import closest, languages
from bot.words.language import N_, Message, _
from learner import registry
from storage.brains import BrainRef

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
        row(daily.hours(look, on_the_panel=True)),
        lines(_(cap, cap=chosen.lesson_cap), _(learning)),
        row(
            button(_("Thaw") if chosen.frozen else _("Freeze"), actions.FREEZE.id(not chosen.frozen)),
            button(_("Lesson cap"), actions.OPEN_FORM.id(2)),
        ),
        # The marks are shown on buttons, so that an emoji which Discord won't take fails here and now.
        row(
            *(
                ui.Button(
                    label=_("Mark for {side}", side="XO"[n]), emoji=look.mark(n), custom_id=actions.OPEN_FORM.id(n)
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
    ration, early = RATIONS[pace], CHILDHOOD_RATIONS.get(pace)
    text = CHILDHOOD_RATION if early else RATION if any(ration) else ON_REQUEST
    return _(text, each=ration.per_match, daily=ration.per_day, early=early and early.per_day, days=CHILDHOOD.days)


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
        ("x", _("Emoji for X (blank for the usual)"), look.mark(0)),
        ("o", _("Emoji for O (blank for the usual)"), look.mark(1)),
    ):
        field = ui.TextInput[Any](custom_id=name, default=value, required=name == "cap", max_length=64)
        modal.add_item(ui.Label(text=label, component=field))
    return modal


def confirm_reset(plan: ResetPlan) -> Screen:
    text = [
        _("**Start my {game} brain ({method}) from nothing?**", **_title(plan.current)),
        _("Generation {number} is put aside.", number=plan.current.generation),
        _holdings(plan.games, plan.people),
        _("{command} brings it back.", command=_restore(plan.current)),
    ]
    if plan.previous:
        doomed = N_("⚠️ Generation {number}, which is put aside now, will be deleted for good.")
        text += [_(doomed, number=plan.previous.generation), _holdings(plan.previous_games, plan.previous_people)]
    return confirmation(lines(*text), _("Reset"), actions.RESET_OVER.id(plan.current.id, *plan.stake))


def _holdings(games: int | None, people: int) -> str:
    age = (
        _("Its brain is damaged.")
        if games is None
        else _("It has played {n} game.", "It has played {n} games.", n=games)
    )
    return age + " " + _("It holds the points of {n} person.", "It holds the points of {n} people.", n=people)


def _restore(brain: BrainRef) -> str:
    return names.command("admin restore", rules_of(brain))


def was_reset(new: BrainRef) -> Screen:
    text = N_("**Generation {number} of my {game} brain ({method}) is born.** Tic-tac-what?")
    return card(_(text, number=new.generation, **_title(new)))


def restored(brain: BrainRef, replaced: BrainRef) -> Screen:
    text = N_(
        "**Generation {number} of my {game} brain ({method}) is back.** {command} again returns to generation {other}."
    )
    return card(_(text, number=brain.generation, command=_restore(brain), other=replaced.generation, **_title(brain)))


def confirm_undo(look: Look, teacher: int) -> Screen:
    question = N_(
        "**Take back what {who} taught me?**\nI unlearn their lessons and the matches that they lost, in every game, "
        "and they leave my list of bad influences. It can't be undone."
    )
    return confirmation(_(question, who=look.who(teacher)), _("Take it back"), actions.TAKE_BACK.id(teacher))


def undoing(look: Look, teacher: int) -> Screen:
    text = N_("⏳ I'm taking back the games of {who}. It can take a few minutes, and matches go on meanwhile.")
    return card(_(text, who=look.who(teacher)), colour=GREY)


def undone(look: Look, teacher: int, result: Undone) -> Screen:
    (games, habits, stuck, delisted), who, text = result, look.who(teacher), []
    if games:
        counted = N_(
            "I've taken back **{n} game** in which {who} taught me or let me win.",
            "I've taken back **{n} games** in which {who} taught me or let me win.",
        )
        text.append(_(counted, n=games, who=who))
    if not games and not delisted:
        text.append(_("Nothing has changed: I hold no lesson or lost match of {who} that I can take back.", who=who))
    else:
        text.append(_("That ended **{n} bad habit**.", "That ended **{n} bad habits**.", n=habits))
    if delisted:
        text.append(_("{who} is off my list of bad influences.", who=who))
    if stuck:
        counted = N_(
            "{n} game of theirs went to a method that can't unlearn. Only a reset removes it.",
            "{n} games of theirs went to a method that can't unlearn. Only a reset removes them.",
        )
        text.append(_(counted, n=stuck))
    return card(lines(*text))


def confirm_forget(person: int) -> Screen:
    return confirmation(
        _(
            "**Forget you?**\nYour ID goes for good, everywhere, with your records, ratings, streaks, "
            "credits, pupils, queued mysteries and open matches. Your moves and published games stay, under no name. "
            "If you have joined a running mystery, you can't guess until the next.\n"
            "-# Posted messages stay, and so does what you have used of any limit. Backups keep your ID until replaced."
        ),
        _("Forget me"),
        actions.FORGET.id(person),
    )


def forgotten() -> Screen:
    return card(_("Done. Have we met?"))


def cancelled() -> Screen:
    return card(_("Cancelled. Nothing has changed."))


def _title(brain: BrainRef) -> dict[str, str]:
    return {"game": names.game(rules_of(brain)), "method": brain.method}
