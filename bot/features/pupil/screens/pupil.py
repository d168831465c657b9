"""A pupil's card, what it says after a game, and the server's ranking. The pupil speaks for itself."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot import charts
from bot.base.games import number_of, rules_of
from bot.base.match import Match
from bot.base.notes import Graded, Stage
from bot.base.servers import DIRECT_MESSAGES, KEPT_AFTER_LEAVING
from bot.chat import actions, cards
from bot.chat.boards import board, small_shape
from bot.chat.cards import (
    AMBER,
    MEDALS,
    Look,
    Part,
    Picture,
    Screen,
    button,
    byline,
    card,
    confirmation,
    lines,
    more,
    row,
)
from bot.chat.glossary import Topic, explain, explains
from bot.features.play.screens import lesson
from bot.features.play.screens.ended import AFTERMATHS, DETAILS
from bot.features.play.screens.match import LESSONS
from bot.features.pupil.pupils import Ranking, SchoolReport
from bot.school.progress import Progress
from bot.school.study import RANKED_AGES
from bot.words import budget, learning, names
from bot.words.budget import Budget
from bot.words.language import N_, _, number
from learner.exam.skills import Skill
from learner.games.rules import Rules
from learner.training.brain import Role
from storage.brains import BrainRef
from storage.pupils import Result

NEWBORN = N_(
    "I'm yours, and I don't know how this game is won. I learn only from you. "
    "In a **Lesson** you move for both sides; in **Play** I move for myself."
)
DAMAGED = N_("I can't read my brain. My operator can restore a backup, or you can start again.")
FROZEN = N_("Learning is frozen here, so I can play but not learn.")
LESSON_GOAL = N_(
    "You move for both of us, and I learn from the whole game. Short, clear endings show me the shapes best."
)
SMALL_PRINT = N_("You have one pupil for each game. A grade runs from 0, for random moves, to 100.")
VISITING = N_("-# Here it is deleted if nobody plays for {days} days, since Noughty is not a member of this server.")
RANKING_KEY = N_("-# Good lessons beat many. Ties go to the better earlier grades, and then to the older pupil.")
SEEKING = N_("I still lack some shapes. Show me a new one, with no spare marks if you can.")
DELUDED = N_("I have jumped to the conclusion that {shape} ends the game. Show me a game that goes on after it.")
WEAKNESSES = {
    Skill.WIN: N_("I still miss wins. Show me games in which someone takes one."),
    Skill.BLOCK: N_("I'm weakest at blocking. Play me, and punish me when I don't."),
    Skill.FORK: N_("I'm weakest at making forks. Show me a win with two threats at once."),
    Skill.STOP_FORK: N_("I'm weakest at stopping forks. Play me, and make two threats at once."),
    Skill.STAY_CLEAR: N_("I still play under your winning square. Play me, and punish me when I do."),
    Skill.DODGE: N_("I still walk into losing shapes. Play me, and let me find out."),
    Skill.CORNER: N_("I'm weakest at springing traps. Show me a game that leaves one side no safe move."),
    Skill.ESCAPE: N_("I'm weakest at seeing traps. Play me, and leave me no safe move."),
}
TOP_MARKS = N_("I got every puzzle right. Enter me in a bout!")


def report(look: Look, school: SchoolReport, games: Sequence[Rules]) -> Screen:
    pupil, progress, game = school.pupil, school.progress, rules_of(school.pupil)
    age, shown = progress.now.games if progress else 0, number_of(game)
    options = [
        discord.SelectOption(
            label=names.plain_game(other), value=str(number_of(other)), default=number_of(other) == shown
        )
        for other in games
    ]
    looks = button(_("Beliefs"), actions.PUPIL_BELIEFS.id(game)), button(_("Curve"), actions.PUPIL_CURVE.id(game))
    ranks = button(_("Ranking"), actions.PUPIL_RANKING.id(game))
    name = "### 🐣 " + (names.pupil(pupil) if pupil.name else _("Your pupil"))
    grade, *skills = [_(DAMAGED)] if not progress else _marks(progress) if age else [_(NEWBORN)]
    advice = school.graded and f"💡 {_advice(game, school.graded, school.stage)}"
    frozen = _(FROZEN) if look.settings.frozen else None
    room = Budget(budget.CARD, name, grade, advice, frozen, *skills)
    goal = room.take(f"-# {names.goal(game)}")
    exams = [*map(room.take, _results(school.results)[-1:]), room.take(_next_exam(age) if progress else None)]
    return card(
        lines(name, goal, grade, advice, *skills, *exams, frozen),
        row(
            button(_("Lesson"), actions.PUPIL_LESSON.id(game), ButtonStyle.primary),
            button(_("Play"), actions.PUPIL_MATCH.id(game)),
            button(_("Bout"), actions.BOUT_RIVALS.id(game)) if age else None,
        ),
        row(*looks, ranks) if age else None,
        row(
            button(_("Rename") if pupil.name else _("Name me"), actions.PUPIL_ASK_NAME.id(game)),
            button(_("Share"), actions.PUPIL_SHARE.id(game)) if age else ranks,
        ),
        row(
            explain(Topic.PUPIL),
            button(_("Start again"), actions.PUPIL_ASK_RESTART.id(game)) if age or not progress else None,
        ),
        row(ui.Select(custom_id=actions.PUPIL_OF_GAME.id(), options=options)),
        colour=AMBER,
    )


def _marks(progress: Progress) -> list[str]:
    counted = N_("**Grade {grade}** after {n} game.", "**Grade {grade}** after {n} games.")
    skills = progress.skills.items()
    return [
        _(counted, n=progress.now.games, grade=progress.now.grade),
        *(
            f"{names.meter(mark.score, 5)} {names.labelled(_(names.SKILLS[skill]), names.share(mark.score))}"
            for skill, mark in skills
        ),
    ]


def _results(results: dict[int, Result]) -> list[str]:
    text = N_("🎓 At {age} games: grade {grade}, place {place} of {out_of}.")
    return [_(text, age=age, **result._asdict()) for age, result in sorted(results.items())]


def _next_exam(games: int) -> str | None:
    if not (age := next((age for age in RANKED_AGES if age > games), None)):
        return None
    return _("-# My next ranked exam is at {age} games.", age=age)


def _lesson(look: Look, match: Match) -> Screen:
    named, nameless = N_("🎓 **A lesson for {name}.** I am {mark}."), N_("🎓 **A lesson for your pupil.** I am {mark}.")
    heading = _(
        named if match.brain.name else nameless,
        mark=look.mark(match.rules, match.host_side.other),
        name=names.pupil(match.brain),
    )
    if match.live:
        return lesson.under_way(look, match, heading, _(LESSON_GOAL), back(match.rules))
    final = board(look, match.rules, match.position, match.moves[-1], match.ending_squares) if match.outcome else []
    brief = lines(heading, f"-# {names.game(match.rules)}")
    return card(brief, *final, *_aftermath(look, match, Budget(budget.BOARD, brief)), colour=AMBER)


def _aftermath(look: Look, match: Match, room: Budget) -> list[Part]:
    """What goes under a finished match or lesson."""
    game, solo = match.rules, match.traits.solo
    grade, *rest = _graded(match) or [f"💡 {learning.closing_line(match)}"]
    (learned, shape), marks = learning.highlights(match, room, sparing=grade), room.take(grade)
    again = ButtonStyle.primary, ButtonStyle.secondary
    return [
        lines(learned, small_shape(game, shape) if shape else None, marks, *map(room.take, rest)),
        row(
            button(_("Lesson"), actions.PUPIL_LESSON.id(game), again[not solo]),
            button(_("Play"), actions.PUPIL_MATCH.id(game), again[solo]),
        ),
        row(back(match.rules), more(match)),
    ]


def _graded(match: Match) -> list[str]:
    if not (marks := match.notes.graded):
        return []
    if marks.after == marks.before:
        text = N_("**My grade is still {after}.**")
    elif marks.after > marks.before:
        text = N_("📈 **My grade rose from {before} to {after}.**")
    else:
        text = N_("📉 **My grade fell from {before} to {after}.**")
    ranked = [_("🎓 That grade goes into the server's ranking.")] * (marks.games in RANKED_AGES)
    return [_(text, **marks._asdict()), *ranked, f"-# {_advice(match.rules, marks, match.notes.stage)}"]


def _advice(rules: Rules, marks: Graded, stage: Stage | None) -> str:
    if marks.delusion:
        return _(DELUDED, shape=names.shape(rules, marks.delusion))
    return _(SEEKING if stage is Stage.SEEKING else WEAKNESSES[marks.weakest] if marks.weakest else TOP_MARKS)


def shared(look: Look, school: SchoolReport) -> Screen:
    """For the whole channel."""
    game, marks = rules_of(school.pupil), _marks(school.progress) if school.progress else []
    return card(
        lines(f"### 🐣 {title(look, school.pupil)}", f"-# {names.game(game)}", *marks, *_results(school.results)[-1:]),
        row(button(_("Raise a pupil"), actions.PUPIL.id(game), ButtonStyle.primary)),
        colour=AMBER,
    )


def back(rules: Rules) -> ui.Button[Any]:
    return button(_("My pupil"), actions.PUPIL.id(rules))


def curve(progress: Progress) -> Screen:
    marks, described = _marks(progress), _("A chart of my grade, game by game.")
    return Screen(
        text=lines(*marks[:1], learning.verdict(progress), byline(progress.brain, progress.rules)),
        picture=Picture(partial(charts.learning_curve, progress), "pupil.png", described, lines(*marks[1:])),
    )


def title(look: Look, pupil: BrainRef) -> str:
    """As others see it. In DMs, what a stranger typed is not shown."""
    named = pupil.name and (pupil.server != DIRECT_MESSAGES or pupil.owner == look.viewer.id)
    who = look.who(pupil.owner)
    return f"{names.pupil(pupil)} ({who})" if named else _("{who}'s pupil", who=who)


def ranking(look: Look, ranks: Ranking) -> Screen:
    rules, tables = rules_of(ranks.pupil), []
    for age, best in ranks.best.items():
        places = [
            f"{MEDALS[n]} **{entry.grade}** {title(look, entry.pupil)}" for n, entry in enumerate(best[: len(MEDALS)])
        ]
        if (own := ranks.results.get(age)) and own.place > len(places):
            places.append(f"**{number(own.place)}.** **{own.grade}** {title(look, ranks.pupil)}")
        tables.append(lines(_("### At {age} games", age=age), *places or [_("No pupil has got that far yet.")]))
    return card(*tables, f"-# {names.game(rules)}", row(back(rules), explain(Topic.PUPIL)), colour=AMBER)


def name_form(pupil: BrainRef) -> ui.Modal:
    # Translators: A form's title. At most 45 characters.
    return cards.name_form(_("Name your pupil"), actions.PUPIL_NAME.id(rules_of(pupil)), pupil.name)


def confirm_restart(pupil: BrainRef) -> Screen:
    game = rules_of(pupil)
    named = N_("This deletes {name} for good, with all that it has learned and its places in the ranking.")
    nameless = N_("This deletes your pupil for good, with all that it has learned and its places in the ranking.")
    question = lines(
        _("**Start again with a newborn?**"), _(named if pupil.name else nameless, name=names.pupil(pupil))
    )
    return confirmation(question, _("Start again"), actions.PUPIL_RESTART.id(game, pupil.id), actions.PUPIL.id(game))


@explains(Topic.PUPIL)
def _explain_pupil(look: Look) -> list[str]:
    return [_(SMALL_PRINT), _(VISITING, days=KEPT_AFTER_LEAVING.days) if look.visiting else "", _(RANKING_KEY)]


LESSONS[Role.PUPIL], AFTERMATHS[Role.PUPIL], DETAILS[Role.PUPIL] = _lesson, _aftermath, _graded
