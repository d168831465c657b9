"""How far a brain has come: a few lines and one chart, with the rest on pages behind buttons."""

from collections.abc import Sequence
from enum import IntEnum
from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot import charts
from bot.base.games import has_a_number
from bot.chat import actions
from bot.chat.cards import Look, Picture, Screen, button, byline, card, game_menu, lines, row, start_button
from bot.chat.glossary import Topic, explain, explains
from bot.features.play.screens.next_steps import climb_button
from bot.school.progress import Progress, Rungs
from bot.words import budget, ladder, learning, names
from bot.words.budget import Budget
from bot.words.language import N_, _
from bot.words.markup import moment
from learner.exam.skills import LEARNED
from learner.games.board import Side
from learner.games.rules import Rules
from learner.training.brain import Milestone


class Page(IntEnum):
    """Posted buttons hold these numbers."""

    SUMMARY = 0
    SKILLS = 1
    MILESTONES = 2
    FIGURES = 3


def stats(look: Look, progress: Progress, rungs: Rungs, others: Sequence[Rules]) -> Screen:
    record, lately, now = progress.record, progress.lately, progress.now
    wins = N_("I have won **{share}** of {n} match with people.", "I have won **{share}** of {n} matches with people.")
    heading = lines(f"### {(growth := learning.growth(progress))}", byline(progress.brain, progress.rules))
    rung = _("🧗 You are on **rung {rung}** of {top}.", rung=rungs.own, top=len(rungs.ages)) if now.games else None
    share = (
        _(wins, n=record.games, share=names.share(record.won / record.games))
        if record.games
        else _("No ranked matches yet.")
    )
    recent = (
        _("I won {won} of the last {games}.", won=lately.won, games=lately.games)
        if record.games > lately.games
        else None
    )
    rated = progress.standing
    place = _("🪜 I am {place} on the ladder.", place=ladder.place(rated)) if rated and rated.place else None
    habits = (
        _("**I have {n} bad habit.**", "**I have {n} bad habits.**", n=len(now.bad_habits)) if now.bad_habits else None
    )
    frozen = _("❄️ I am frozen here: I play, but learn nothing.") if look.settings.frozen else None
    room, caught = Budget(budget.STATS, heading, frozen, rung, share), learning.catches(progress)
    relapse, habits, caught = map(
        room.take, (learning.relapse(progress), habits and f"🪤 {habits}", caught and f"🔍 {caught}")
    )
    recent, place, defeat = map(room.take, (recent, place, _last_defeat(look, progress)))
    text = lines(heading, frozen, relapse, rung, share, recent, caught, place, habits, defeat)
    pages = _pages(progress) if has_a_number(progress.rules) else []
    picture = Picture(partial(charts.headline, progress, rungs), "growth.png", f"{_described(progress)} {growth}")
    return Screen(text=text, picture=picture, buttons=[*pages, game_menu(actions.STATS_OF_GAME, others)])


def _pages(progress: Progress) -> list[ui.Button[Any]]:
    rules = progress.rules
    return [
        climb_button(rules, ButtonStyle.primary),
        start_button(_("Play me"), actions.PLAY, rules, Side.X, primary=False),
        button(_("Ladder"), actions.LADDER.id(rules)),
        button(_("Skills"), actions.STATS.id(rules, Page.SKILLS)),
        button(_("Figures"), actions.STATS.id(rules, Page.FIGURES)),
        button(_("Milestones"), actions.STATS.id(rules, Page.MILESTONES)),
    ]


def skills(progress: Progress) -> Screen:
    report_card = [
        f"{names.meter(grade.score, 5)} {names.labelled(_(names.SKILLS[skill]), learning.grade_line(grade), bold=True)}"
        for skill, grade in progress.skills.items()
        if not progress.now.report.flawless  # It can miss only puzzles that its own play never reaches.
    ]
    text = lines(
        _("**Report card**"), *report_card or [learning.verdict(progress)], byline(progress.brain, progress.rules)
    )
    picture = Picture(partial(charts.learning_curve, progress), "learning-curve.png", _described(progress))
    return Screen(text=text, picture=picture, buttons=[explain(Topic.SKILLS)])


def figures(progress: Progress) -> Screen:
    room = Budget(budget.CARD, about := byline(progress.brain, progress.rules))
    # The summary has these.
    facts = {
        name: fact for name, fact in learning.facts(progress).items() if name not in (_("Lately"), _("Bad habits"))
    }
    told = [room.take(names.labelled(name, fact, bold=True)) for name, fact in facts.items()]
    return card(lines(*told, about), row(explain(Topic.FIGURES)))


def milestones(look: Look, progress: Progress) -> Screen:
    reached = sorted(((game, name) for name, game in progress.milestones.items() if game), key=lambda medal: medal[0])
    ahead = [names.level(name) for name, game in progress.milestones.items() if not game]
    text = lines(
        *(_medal(look, progress, name, game) for game, name in reached),
        learning.relapse(progress),
        _("-# Still to come: {milestones}", milestones=names.listed(ahead)) if ahead else None,
    )
    room = Budget(budget.CARD, text, about := byline(progress.brain, progress.rules))
    return card(lines(text, room.take(_last_spell(progress)), about))


def _last_defeat(look: Look, progress: Progress) -> str | None:
    text, defeat = N_("🏆 The last person to beat me was {who}, {when}."), progress.last_defeat
    return defeat and _(text, who=look.who(defeat.person), when=moment(defeat.at))


def _last_spell(progress: Progress) -> str | None:
    if not (spell := progress.last_spell):
        return None
    counted = N_(
        "💤 In my last quiet spell ({when}) I practised {n} game.",
        "💤 In my last quiet spell ({when}) I practised {n} games.",
    )
    gains = learning.practice_gains(spell.news, most=1)
    return f"{_(counted, n=spell.news.games, when=moment(spell.at))} {gains}".rstrip()


def _medal(look: Look, progress: Progress, milestone: Milestone, game: int) -> str:
    text, event = N_("🏅 {milestone} at game {game}"), progress.events.get(milestone)
    if event:
        text = (
            N_("🏅 {milestone} at game {game}, with {who}")
            if event.in_match
            else N_("🏅 {milestone} at game {game}, in practice")
        )
    return _(text, milestone=_(names.MILESTONES[milestone]), game=game, who=look.who(event.person if event else None))


def _described(progress: Progress) -> str:
    return _(
        "A chart of how my play has changed over {n} game.",
        "A chart of how my play has changed over {n} games.",
        n=progress.now.games,
    )


@explains(Topic.FIGURES)
def _explain_figures(look: Look) -> list[str]:
    return [*map(_, (learning.WEAK_SPOT_KEY, learning.STRENGTH_KEY, learning.AGE_KEY))]


@explains(Topic.SKILLS)
def _explain_skills(look: Look) -> list[str]:
    return [_(learning.SKILL_KEY, score=names.share(LEARNED)), _(learning.FORK_KEY), _(learning.TRAP_KEY)]
