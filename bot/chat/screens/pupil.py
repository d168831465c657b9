"""A pupil's card, what it says after a game, and the server's ranking. The pupil speaks for itself."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat import actions
from bot.chat.screens import parts
from bot.chat.screens.parts import (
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
    row,
    small_shape,
)
from bot.core.games import number_of, rules_of
from bot.core.newborns.pupils import KEPT_IDLE, Ranking, SchoolReport
from bot.core.notes import Graded, Stage
from bot.core.play.scores import RANKED_AGES
from bot.core.play.state import Match
from bot.core.reports import Progress
from bot.core.servers import DIRECT_MESSAGES, KEPT_AFTER_LEAVING
from bot.words import learning, names
from bot.words.language import N_, _, number
from learner.exam.skills import Skill
from learner.games.rules import Rules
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
SMALL_PRINT = N_(
    "-# A grade runs from 0, for random moves, to 100. A pupil is deleted after {days} days without a game."
)
VISITING = N_("-# Here it also goes if nobody plays for {days} days, since Noughty is not a member of this server.")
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
    return card(
        lines(
            "### 🐣 " + (names.pupil(pupil) if pupil.name else _("Your pupil")),
            f"-# {names.goal(game)}",
            *([_(DAMAGED)] if not progress else _marks(progress) if age else [_(NEWBORN)]),
            *_results(school.results),
            _next_exam(age) if progress else None,
            _(FROZEN) if look.settings.frozen else None,
        ),
        row(
            button(_("Lesson"), actions.PUPIL_LESSON.id(game), ButtonStyle.primary),
            button(_("Play"), actions.PUPIL_MATCH.id(game), ButtonStyle.primary),
            button(_("Bout"), actions.BOUT_RIVALS.id(game)) if age else None,
        ),
        row(*looks, ranks) if age else None,
        row(
            button(_("Rename") if pupil.name else _("Name me"), actions.PUPIL_ASK_NAME.id(game)),
            button(_("Start again"), actions.PUPIL_ASK_RESTART.id(game)) if age or not progress else ranks,
        ),
        _("-# You have one pupil for each game:"),
        row(ui.Select(custom_id=actions.PUPIL_OF_GAME.id(), options=options)),
        lines(
            _(SMALL_PRINT, days=KEPT_IDLE.days),
            _(VISITING, days=KEPT_AFTER_LEAVING.days) if look.visiting else None,
        ),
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
    return _("Pupils are ranked by their grade at {age} games. I have {left} to go.", age=age, left=age - games)


def aftermath(look: Look, match: Match) -> list[Part]:
    """What goes under a finished match or lesson."""
    notes, game, lesson = match.notes, match.rules, match.traits.solo
    again = ButtonStyle.primary, ButtonStyle.secondary
    return [
        lines(
            f"💡 {learning.closing_line(match)}",
            small_shape(match.rules, notes.change.shape) if notes.change and notes.change.shape else None,
            *(_graded(match, notes.graded) if notes.graded else ()),
        ),
        row(
            button(_("Lesson"), actions.PUPIL_LESSON.id(game), again[not lesson]),
            button(_("Play"), actions.PUPIL_MATCH.id(game), again[lesson]),
            back(match.rules),
        ),
    ]


def _graded(match: Match, graded: Graded) -> list[str]:
    if graded.after == graded.before:
        text = N_("**After game {games} my grade is still {after}.**")
    elif graded.after > graded.before:
        text = N_("📈 **Game {games} took my grade from {before} up to {after}.**")
    else:
        text = N_("📉 **Game {games} took my grade from {before} down to {after}.**")
    if graded.delusion:
        advice = _(DELUDED, shape=names.shape(match.rules, graded.delusion))
    elif match.notes.stage is Stage.SEEKING:
        advice = _(SEEKING)
    else:
        advice = _(WEAKNESSES[graded.weakest] if graded.weakest else TOP_MARKS)
    ranked = [_("🎓 That grade goes into the server's ranking.")] * (graded.games in RANKED_AGES)
    return [_(text, **graded._asdict()), *ranked, f"-# {advice}"]


def back(rules: Rules) -> ui.Button[Any]:
    return button(_("My pupil"), actions.PUPIL.id(rules))


def curve(progress: Progress, png: bytes | None) -> Screen:
    text = lines(
        *_marks(progress)[: 1 if png else None], learning.verdict(progress), byline(progress.brain, progress.rules)
    )
    return Screen(
        text=text, picture=Picture(png, "pupil.png", _("A chart of my grade, game by game.")) if png else None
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
            f"{MEDALS[n] if n < len(MEDALS) else f'**{n + 1}.**'} **{entry.grade}** {title(look, entry.pupil)}"
            for n, entry in enumerate(best)
        ]
        if (own := ranks.results.get(age)) and own.place > len(best):
            places.append(f"**{number(own.place)}.** **{own.grade}** {title(look, ranks.pupil)}")
        tables.append(
            lines(_("### Best grades at {age} games", age=age), *places or [_("No pupil has got that far yet.")])
        )
    return card(*tables, lines(_(RANKING_KEY), f"-# {names.game(rules)}"), row(back(rules)), colour=AMBER)


def name_form(pupil: BrainRef) -> ui.Modal:
    # Translators: A form's title. At most 45 characters.
    return parts.name_form(_("Name your pupil"), actions.PUPIL_NAME.id(rules_of(pupil)), pupil.name)


def confirm_restart(pupil: BrainRef) -> Screen:
    game = rules_of(pupil)
    named = N_("This deletes {name} for good, with all that it has learned and its places in the ranking.")
    nameless = N_("This deletes your pupil for good, with all that it has learned and its places in the ranking.")
    question = lines(
        _("**Start again with a newborn?**"), _(named if pupil.name else nameless, name=names.pupil(pupil))
    )
    return confirmation(question, _("Start again"), actions.PUPIL_RESTART.id(game, pupil.id), actions.PUPIL.id(game))
