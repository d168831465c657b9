"""The home screen, and the demo's welcome and skipped days."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle, SelectOption, ui

from bot.base.games import CLASSIC, rules_of
from bot.base.servers import DIRECT_MESSAGES
from bot.chat import actions
from bot.chat.cards import Look, Part, Screen, button, card, lines, row, start_button
from bot.chat.drawings import BLANK_DESIGN
from bot.chat.glossary import Topic, explains
from bot.features.daily.digest import Digest
from bot.features.daily.screens.news import news
from bot.features.play.screens.next_steps import (
    FOUR,
    climb_button,
    four_button,
)
from bot.features.reports.screens.practice import medals
from bot.school.practice import Run
from bot.words import budget, names
from bot.words.budget import Budget
from bot.words.language import N_, _
from learner.games.board import Side
from learner.games.rules import Rules

INTRODUCTION = N_("**I'm Noughty,** and I learn board games from the people who play me here.")
FROZEN = N_("**I'm Noughty,** and here I am frozen: I play board games, but learn nothing.")
NEWS_LINES = 2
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


def help_page(look: Look, digest: Digest, game: Rules, privacy_url: str | None, support_url: str | None) -> Screen:
    """The home screen."""
    posed = N_("🧩 Today's puzzle: win in {n} move.", "🧩 Today's puzzle: win in {n} moves.")
    today = _(posed, n=digest.length) if digest.solved is None else None
    today = _("🧩 You have solved today's puzzle.") if digest.solved else today
    links = {_("Privacy policy"): privacy_url, _("Report a problem"): support_url}
    small_print = " · ".join(f"[{label}](<{url}>)" for label, url in links.items() if url)
    introduction = _(FROZEN if look.settings.frozen else INTRODUCTION)
    told = lines(today, *news(look, digest, Budget(budget.HOME, introduction, today, small_print)))
    return card(
        lines(introduction, *told.split("\n")[:NEWS_LINES]),
        *_ways_in(game, look.may_teach),
        row(_menu(look, game)),
        small_print and f"-# {small_print}",
    )


def welcome() -> Screen:
    extras = row(button(_("Skip a day"), actions.SKIP.id()), button(_("Help"), actions.HELP.id()))
    return card(_(INTRODUCTION), _(DEMO), *_ways_in(CLASSIC, may_teach=True), extras)


def _ways_in(game: Rules, may_teach: bool) -> list[Part]:
    play = start_button(_("Play"), actions.PLAY, CLASSIC if game == FOUR else game, Side.X, primary=False)
    teach = start_button(_("Teach"), actions.TEACH, game, Side.O, primary=False) if may_teach else None
    puzzle = button(_("Puzzle"), actions.PUZZLE.id())
    return [row(play, four_button()), row(climb_button(game, ButtonStyle.primary), puzzle, teach)]


def _menu(look: Look, game: Rules) -> ui.Select[Any]:
    in_server = look.viewer.server != DIRECT_MESSAGES
    # Translators: An item of a menu, or its description. At most 100 characters.
    entries = {
        actions.STATS.id(game, 0): (_("Stats"), _("How much stronger I have grown")),
        actions.GROWTH.id(game): (_("Brain"), _("One position, as I rated it at each age")),
        actions.WATCH.id(game): (_("Watch"), _("Post a replay of one practice game")),
        actions.LADDER.id(game): (_("Ladder"), _("The members' ratings, and mine")),
        actions.DUEL.id(game, Side.X): (_("Duel anyone"), _("Post a challenge that any member may accept")),
        actions.PUPIL.id(CLASSIC): (_("Raise a pupil"), _("A newborn of your own, which learns only from you")),
        actions.MYSTERY.id(): (_("Mystery"), _("Race me to work out a secret rule")),
        actions.DESIGN.id(*BLANK_DESIGN): (_("Invent"), _("Draw a pattern, and it becomes a game")),
        actions.EXPLAIN.id(Topic.COMMANDS): (_("Commands"), _("All that you can type")),
    }
    offered = {
        actions.DUEL: in_server or look.viewer.in_company,
        actions.PUPIL: actions.PUPIL.handler is not None,
        actions.MYSTERY: look.settings.season_days > 0,
        actions.DESIGN: in_server and look.settings.may_invent(look.viewer),
    }
    barred = tuple(actions.write(action) for action, is_offered in offered.items() if not is_offered)
    options = [
        SelectOption(label=label, description=description, value=custom_id)
        for custom_id, (label, description) in entries.items()
        if not custom_id.startswith(barred)
    ]
    return ui.Select(custom_id=actions.GO.id(), placeholder=_("More to do"), options=options)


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
