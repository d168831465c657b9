"""A server's settings, and the confirmations before anything is taken away."""

import re
from collections.abc import Mapping
from typing import Any

import discord
from discord import ChannelType, ui

from bot.chat.actions import Action
from bot.chat.screens.parts import Look, Screen, button, card, confirmation, lines, method_missing, row
from bot.core.games import rules_of
from bot.core.growth.practice import CHILDHOOD, CHILDHOOD_RATIONS, LARGE_BOARD_RATIONS, RATIONS
from bot.core.servers import DIRECT_MESSAGES, Pace, Teachers
from bot.core.upkeep.admin import ResetPlan
from bot.words import names
from learner import registry
from storage.brains import BrainRef

PACES = {
    Pace.OFF: "only when asked",
    **{
        pace: f"{ration.per_match} for each match, and {ration.per_day} a day"
        for pace, ration in RATIONS.items()
        if any(ration)
    },
}
PACES |= {
    pace: f"{ration.per_day} a day in my first {CHILDHOOD.days} days; then {PACES[pace]}"
    for pace, ration in CHILDHOOD_RATIONS.items()
}
TEACHERS = {
    Teachers.EVERYONE: "any member",
    Teachers.ROLE: "members with one role",
    Teachers.NOBODY: "no lessons for me",
}
MENU_OPTIONS, MENU_TEXT = 25, 100
NO_ROLE = "⚠️ Nobody may until you choose a role."
VISITING = "I can post announcements only once I have been added to this server."
CHANNEL_TYPES = [ChannelType.text, ChannelType.news, ChannelType.forum, ChannelType.voice]


def settings(look: Look) -> Screen:
    chosen, in_server = look.settings, look.viewer.server != DIRECT_MESSAGES
    role = ui.RoleSelect[Any](
        custom_id=Action.SET_ROLE.id(),
        placeholder="Choose the teachers' role",
        default_values=[discord.Object(chosen.teacher_role)] if chosen.teacher_role else [],
    )
    channels = ui.ChannelSelect[Any](
        custom_id=Action.SET_CHANNELS.id(),
        placeholder="Every channel",
        channel_types=CHANNEL_TYPES,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(channel) for channel in chosen.channels],
    )
    announcements = ui.ChannelSelect[Any](
        custom_id=Action.SET_ANNOUNCEMENTS.id(),
        placeholder="No announcements",
        channel_types=[ChannelType.text, ChannelType.news],
        min_values=0,
        default_values=[discord.Object(chosen.announcements)] if chosen.announcements else [],
    )
    teachers = {who: text for who, text in TEACHERS.items() if in_server or who is not Teachers.ROLE}
    cap = f"{chosen.lesson_cap:,} a person a day" if chosen.lesson_cap else "no cap"
    return card(
        "### Settings\n-# Each change applies at once.\n**Method.** Each keeps its own brain.",
        row(select(Action.SET_METHOD, _methods(), chosen.method)),
        method_missing(chosen),
        f"**Practice games** in quiet spells. Large boards get {LARGE_BOARD_RATIONS} times as many.",
        row(select(Action.SET_PACE, PACES, chosen.pace)),
        "**Who may teach me.** Anyone may teach their own pupil.",
        row(select(Action.SET_TEACHERS, teachers, chosen.teachers)),
        row(role) if chosen.teachers is Teachers.ROLE else None,
        NO_ROLE if chosen.lacks_a_teacher_role else None,
        "**Allowed channels,** with their threads" if in_server else None,
        row(channels) if in_server else None,
        "**Announcements** of my milestones. I need to be able to post there." if in_server else None,
        VISITING if look.visiting else row(announcements) if in_server else None,
        f"**Lessons:** {cap}\n**Learning:** {'frozen. I play, but learn nothing' if chosen.frozen else 'on'}",
        row(
            button("Thaw" if chosen.frozen else "Freeze", Action.FREEZE.id(not chosen.frozen)),
            button("Lesson cap", Action.OPEN_FORM.id(2)),
        ),
        # The marks are shown on buttons, so that an emoji which Discord won't take fails here and now.
        row(
            *(
                ui.Button(label=f"Mark for {'XO'[n]}", emoji=look.mark(n), custom_id=Action.OPEN_FORM.id(n))
                for n in (0, 1)
            )
        ),
    )


def _methods() -> dict[str, str]:
    return {name: names.summary(name)[:MENU_TEXT] for name in registry.names()[:MENU_OPTIONS]}


def select(action: Action, choices: Mapping[Any, str], chosen: str | Pace) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=value.capitalize(), value=value, description=names.sentence(text), default=value == chosen
        )
        for value, text in choices.items()
    ]
    return ui.Select(custom_id=action.id(), options=options)


def form(look: Look) -> ui.Modal:
    modal = ui.Modal(title="Lesson cap and marks", custom_id=Action.SUBMIT_FORM.id())
    for name, label, value in (
        ("cap", "Lessons a person a day (0 for no cap)", str(look.settings.lesson_cap)),
        ("x", "Emoji for X (blank for the usual)", look.mark(0)),
        ("o", "Emoji for O (blank for the usual)", look.mark(1)),
    ):
        field = ui.TextInput[Any](custom_id=name, default=value, required=name == "cap", max_length=64)
        modal.add_item(ui.Label(text=label, component=field))
    return modal


def confirm_reset(plan: ResetPlan) -> Screen:
    text = [
        f"**Start {_title(plan.current)} from nothing?**",
        f"Generation {plan.current.generation} is put aside, with {_holdings(plan.games, plan.people)}.",
        f"{_restore(plan.current)} brings it back.",
    ]
    if plan.previous:
        doomed = _holdings(plan.previous_games, plan.previous_people)
        text.append(
            f"⚠️ Generation {plan.previous.generation}, which is put aside now, will be deleted for good, with {doomed}."
        )
    return confirmation(lines(*text), "Reset", Action.RESET_OVER.id(plan.current.id, *plan.stake))


def generation_warned_of(text: str) -> int | None:
    """Read off a confirmation from release 1.0, whose button does not say what it would delete."""
    found = re.search(r"Generation ([0-9]+), which is put aside now", text)
    return int(found[1]) if found else None


def _holdings(games: int | None, people: int) -> str:
    age = "a damaged brain" if games is None else names.plural(games, "its {n} game", "its {n} games")
    return names.plural(
        people, "{age} and a leaderboard of {n} person", "{age} and a leaderboard of {n} people", age=age
    )


def _restore(brain: BrainRef) -> str:
    return names.command("admin restore", rules_of(brain))


def was_reset(new: BrainRef) -> Screen:
    return card(f"**Generation {new.generation} of {_title(new)} is born.** Tic-tac-what?")


def restored(brain: BrainRef, replaced: BrainRef) -> Screen:
    return card(
        f"**Generation {brain.generation} of {_title(brain)} is back.** "
        f"{_restore(brain)} again returns to generation {replaced.generation}."
    )


def undone(look: Look, teacher: int, habits: int, games: int | None = None, stuck: int = 0) -> Screen:
    """The counts are those of `Undone`. With no count of games, it tells only of the habits."""
    who, text = look.who(teacher), []
    if games:
        one = "I've taken back **{n} game** in which {who} taught me or let me win."
        many = "I've taken back **{n} games** in which {who} taught me or let me win."
        text.append(names.plural(games, one, many, who=who))
    if games == 0:
        text.append(f"Nothing has changed: I hold no lesson or lost match of {who} that I can take back.")
    else:
        text.append(names.plural(habits, "That ended **{n} habit**.", "That ended **{n} habits**, good or bad."))
    if stuck:
        one = "{n} game of theirs went to a method that can't unlearn. Only a reset removes it."
        many = "{n} games of theirs went to a method that can't unlearn. Only a reset removes them."
        text.append(names.plural(stuck, one, many))
    return card(lines(*text))


def confirm_forget(person: int) -> Screen:
    return confirmation(
        "**Forget you?**\nThis removes your ID from everything that I store, in every server and DM. Your records, "
        "points, ratings, credits, pupils and queued mysteries go, and your open matches end. The moves that I learned "
        "from and the games that you published stay, under no name. If you have taken part in a running mystery, "
        "you can't guess until the next. It can't be undone.\n"
        "-# My operator's backups keep your ID until they are replaced.",
        "Forget me",
        Action.FORGET.id(person),
    )


def forgotten() -> Screen:
    return card("Done. Have we met?")


def cancelled() -> Screen:
    return card("Cancelled. Nothing has changed.")


def _title(brain: BrainRef) -> str:
    return f"my {names.game(rules_of(brain))} brain ({brain.method})"
