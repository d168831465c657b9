"""Help, and the demo's welcome."""

from typing import Any

from discord import ui

from bot.chat import actions
from bot.chat.screens.next_steps import four_button, level_button, pupil_button
from bot.chat.screens.parts import Screen, button, card, lines, row, start_button
from bot.core.notes import Stage
from bot.core.reports import Age
from bot.core.servers import Pace
from bot.words.language import N_, _
from learner.games.board import Side
from learner.games.rules import built_in
from learner.registry import traits

TITLE = N_("### I'm Noughty")
NEWBORN = N_(
    "I was born not knowing how tic-tac-toe is won. I learn from everyone who plays me here, "
    "and I practise a little while you're away. Beat me while you can."
)
NEWBORN_AT_REST = N_("I was born not knowing how tic-tac-toe is won, and I learn from everyone who plays me here.")
FROZEN = N_(
    "I'm {n} game old here, and frozen: I play, but learn nothing.",
    "I'm {n} games old here, and frozen: I play, but learn nothing.",
)
TOLD = N_(
    "I'm {n} game old here. With the linear method I was told the shapes, and only learn how much they matter.",
    "I'm {n} games old here. With the linear method I was told the shapes, and only learn how much they matter.",
)
STAGES = {
    Stage.SEEKING: N_(
        "I'm {n} game old here, and still working out how tic-tac-toe is won. Come and show me.",
        "I'm {n} games old here, and still working out how tic-tac-toe is won. Come and show me.",
    ),
    Stage.LEARNING: N_(
        "I'm {n} game old here, and still learning from everyone who plays me. Beat me while you can.",
        "I'm {n} games old here, and still learning from everyone who plays me. Beat me while you can.",
    ),
    Stage.GROWN: N_(
        "I was born not knowing how tic-tac-toe is won. I'm {n} game old now, and hard to beat. "
        "Pick an easier level, teach me a bad habit, or raise a newborn of your own.",
        "I was born not knowing how tic-tac-toe is won. I'm {n} games old now, and hard to beat. "
        "Pick an easier level, teach me a bad habit, or raise a newborn of your own.",
    ),
}
COMMANDS = N_("""\
**Play**
`/ttt challenge` Play me, or duel a member.
`/ttt pupil` Raise a newborn of your own.
`/ttt mystery` Work out secret rules before I do.
`/ttt invent` Make up a game.
`/ttt boards` Find your unfinished matches.
**Watch me learn**
`/ttt stats` · `/ttt brain` · `/ttt watch` · `/ttt leaderboard`
**Lead me astray**
`/ttt teach` Reward a blunder, then ambush me.
`/ttt habits` My bad habits, and whose fault they are.
**With Manage Server**
`/ttt admin` · `/ttt selfplay`
-# I store IDs, moves, and what you call your pupils and games, never messages. `/ttt forget-me` removes your ID.""")
# Translators: Admin and Viewing as belong to the simulator, which is in English.
DEMO = N_(
    "Press **Play**, or type `/ttt` below to see my commands. `/ttt skip-a-day` lets a day go by, "
    "and as **Admin**, `/ttt selfplay` makes me grow up fast.\n"
    "-# This Discord is simulated, but I'm the real bot. *Viewing as*, at the top, switches between two members."
)


def help_page(age: Age | None = None, privacy_url: str | None = None, support_url: str | None = None) -> Screen:
    # Translators: A button. At most 32 characters.
    links = {_("Privacy policy"): privacy_url, _("Report a problem"): support_url}
    offered = (ui.Button[Any](label=label, url=url) for label, url in links.items() if url)
    return card(_introduction(age), _(COMMANDS), row(*_ways_in(age)), row(*_newborns(age)), row(*offered))


def welcome(age: Age | None = None) -> Screen:
    extras = row(button(_("Skip a day"), actions.SKIP.id()), button(_("Help"), actions.HELP.id()))
    return card(_introduction(age), _(DEMO), row(*_ways_in(age)), row(*_newborns(age)), extras)


def _introduction(age: Age | None) -> str:
    age = age or Age(0, Stage.SEEKING)
    if age.settings.frozen:
        text = FROZEN
    elif traits(age.settings.method_in_use).told_the_shapes:
        text = TOLD
    elif age.games:
        text = STAGES[age.stage]
    else:
        text = NEWBORN_AT_REST if age.settings.pace is Pace.OFF else NEWBORN
    return lines(_(TITLE), _(text, n=age.games))


def _newborns(age: Age | None) -> list[ui.Button[Any] | None]:
    mystery = button(_("Mystery"), actions.MYSTERY.id()) if not age or age.settings.season_days else None
    return [pupil_button(built_in("classic")), mystery]


def _ways_in(age: Age | None) -> list[ui.Button[Any]]:
    classic = built_in("classic")
    easy = [level_button(classic, "easy")] if age and age.stage is Stage.GROWN else []
    return [start_button(_("Play"), actions.PLAY, classic, Side.X), four_button(), *easy]
