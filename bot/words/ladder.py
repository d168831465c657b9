"""Ratings and places, in words."""

from bot.base.notes import MOST_FROM_THE_BRAIN, MOST_GAINED, RIVAL_DAYS, Limited, Rated
from bot.words.language import N_, _, number, spoken

# Translators: A place on the ladder. Your language's ordinal rule picks the message; most use only the one with "th".
PLACES = {
    "one": N_("{place}st of {size}"),
    "two": N_("{place}nd of {size}"),
    "few": N_("{place}rd of {size}"),
    "other": N_("{place}th of {size}"),
}
LIMITS = {
    Limited.REPEAT: N_("A repeated game counts only once."),
    Limited.OWN_BAIT: N_("Springing your own trap doesn't count."),
    Limited.BAIT: N_("An ambush doesn't count on the ladder."),
    Limited.COPIED: N_("A game played in step with another board doesn't count."),
    Limited.BRAIN: N_("Beating me is worth {most} at most in {days} days."),
    Limited.TODAY: N_("A day of play is worth {most} at most."),
    Limited.RIVAL: N_("One rival is worth {most} at most in {days} days."),
}


def rating(rated: Rated) -> str:
    return number(rated.rating) + "?" * rated.provisional


def place(rated: Rated) -> str:
    text = PLACES.get(spoken().locale.ordinal_form(rated.place), PLACES["other"])
    return _(text, place=rated.place, size=rated.out_of)


def standing(rated: Rated) -> str:
    """Such as "1,012 → **1,027**, 4th of 23"."""
    before = f"{number(rated.rating - rated.change)} → " if rated.change else ""
    # Translators: It follows a rating that rests on too few games to have a place on the ladder.
    after = place(rated) if rated.place else _("provisional") if rated.provisional else None
    return f"{before}**{number(rated.rating)}**" + (f", {after}" if after else "")


def limit(rated: Rated) -> str | None:
    most = MOST_FROM_THE_BRAIN if rated.limited is Limited.BRAIN else MOST_GAINED
    return _(LIMITS[rated.limited], most=most, days=RIVAL_DAYS) if rated.limited else None
