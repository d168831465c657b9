"""The home screen, and the demo's welcome and skipped days."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, ui

from bot.base.games import CLASSIC, rules_of
from bot.base.notes import Stage
from bot.base.servers import DIRECT_MESSAGES, Pace, ServerSettings
from bot.chat import actions
from bot.chat.cards import Look, Screen, button, card, lines, row, start_button
from bot.chat.drawings import BLANK_DESIGN
from bot.chat.glossary import Topic, explains
from bot.features.daily.digest import Digest
from bot.features.daily.screens.news import news
from bot.features.play.screens.next_steps import (
    FOUR,
    climb_button,
    duel_button,
    four_button,
    mystery_button,
    pupil_button,
    puzzle_button,
    teach_button,
)
from bot.features.reports.logic import Age
from bot.features.reports.screens.practice import medals
from bot.school.practice import Run
from bot.words import budget, names
from bot.words.budget import Budget
from bot.words.language import N_, _
from learner.games.board import Side
from learner.games.rules import Rules
from learner.registry import traits

TITLE = N_("### I'm Noughty")
NEWBORN = N_(
    "I was born not knowing how tic-tac-toe is won. I learn from you, and practise while you're away. "
    "Beat me while you can."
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
        "I learn board games from you. After {n} game of tic-tac-toe, I am hard to beat.",
        "I learn board games from you. After {n} games of tic-tac-toe, I am hard to beat.",
    ),
}
COMMANDS = N_("""\
**Play**
`/ttt challenge` · `/ttt climb` · `/ttt puzzle` · `/ttt mystery` · `/ttt pupil` · `/ttt invent` · `/ttt boards`
**Watch me learn**
`/ttt stats` · `/ttt brain` · `/ttt watch` · `/ttt leaderboard`
**Lead me astray**
`/ttt teach` · `/ttt habits`
**With Manage Server**
`/ttt admin` · `/ttt selfplay`
-# I store IDs, moves, and what you call your pupils and games, never messages. `/ttt forget-me` removes your ID.""")
# Translators: Admin and Viewing as belong to the simulator, which is in English.
DEMO = N_(
    "Press **Play**, or type `/ttt` below to see my commands. `/ttt skip-a-day` lets a day go by, "
    "and as **Admin**, `/ttt selfplay` makes me grow up fast.\n"
    "-# This Discord is simulated, but I'm the real bot. *Viewing as*, at the top, switches between two members."
)


def help_page(
    age: Age | None, privacy_url: str | None, support_url: str | None, look: Look, digest: Digest | None, game: Rules
) -> Screen:
    """The home screen. What it says of itself comes before the day's news."""
    solved = digest.solved if digest else False
    posed = N_("🧩 Today's puzzle: win in {n} move.", "🧩 Today's puzzle: win in {n} moves.")
    today = _(posed, n=digest.length) if digest and solved is None else None
    today = _("🧩 You have solved today's puzzle.") if solved else today
    room = Budget(budget.HOME, introduction := _introduction(age), today)
    told = digest and news(look, digest, room)
    puzzle_first = solved is None and age is not None and age.stage is Stage.GROWN
    # Translators: A button. At most 32 characters.
    links = {_("Privacy policy"): privacy_url, _("Report a problem"): support_url}
    in_server = look.viewer.server != DIRECT_MESSAGES
    return card(
        introduction,
        lines(today, told),
        row(
            start_button(_("Play"), actions.PLAY, CLASSIC if game == FOUR else game, Side.X, primary=not puzzle_first),
            puzzle_button(ButtonStyle.primary if puzzle_first else ButtonStyle.secondary),
        ),
        row(*_ways_in(game)[1:]),
        row(*_newborns(age)),
        row(
            teach_button(game) if look.may_teach else None,
            duel_button(game) if in_server or look.viewer.in_company else None,
        ),
        row(
            button(_("Stats"), actions.STATS.id(game, 0)),
            button(_("Ladder"), actions.LADDER.id(game)),
            button(_("Watch"), actions.WATCH.id(game)),
        ),
        row(
            button(_("Invent"), actions.DESIGN.id(*BLANK_DESIGN))
            if in_server and look.settings.may_invent(look.viewer)
            else None,
            button(_("Commands"), actions.EXPLAIN.id(Topic.COMMANDS)),
        ),
        row(*(ui.Button[Any](label=label, url=url) for label, url in links.items() if url)),
    )


def welcome(age: Age | None) -> Screen:
    extras = row(button(_("Skip a day"), actions.SKIP.id()), button(_("Help"), actions.HELP.id()))
    return card(_introduction(age), _(DEMO), row(*_ways_in(CLASSIC)), row(puzzle_button(), *_newborns(age)), extras)


def _introduction(age: Age | None) -> str:
    age = age or Age(0, Stage.SEEKING, ServerSettings())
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
    return [pupil_button(CLASSIC), mystery_button() if not age or age.settings.season_days else None]


def _ways_in(game: Rules) -> list[ui.Button[Any]]:
    return [start_button(_("Play"), actions.PLAY, CLASSIC, Side.X), four_button(), climb_button(game)]


@explains(Topic.COMMANDS)
def _explain_commands(look: Look) -> list[str]:
    return [_(COMMANDS)]


def skipped(runs: Sequence[Run]) -> Screen:
    """The demo's report of a day that it skipped."""
    text = [_("🌙 **A day went by.**")]
    for run in runs:
        game = names.game(rules_of(run.brain))
        text.append(
            _("I practised {n} game of {game}.", "I practised {n} games of {game}.", n=run.job.played, game=game)
        )
        text += medals(run.before, run.after) if run.before and run.after else []
    if not runs:
        text.append(_("I did no practice. I earn it by being played, for as long as I have something to learn."))
    play = start_button(_("Play"), actions.PLAY, CLASSIC, Side.X)
    return card(
        lines(*map(Budget(budget.CARD).take, text)), row(play, button(_("Skip another day"), actions.SKIP.id()))
    )
