"""A pupil's card, what it says after a game, and the server's ranking. The pupil speaks for itself."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat.actions import Action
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
from bot.core.growth.reports import Progress
from bot.core.newborns.pupils import KEPT_IDLE, Ranking, SchoolReport
from bot.core.play.scores import RANKED_AGES
from bot.core.play.state import Graded, Kind, Match, Stage
from bot.core.servers import DIRECT_MESSAGES, KEPT_AFTER_LEAVING
from bot.words import learning, names
from learner.rules import Rules
from learner.skills import Skill
from storage.brains import BrainRef
from storage.pupils import Result

NEWBORN = (
    "I'm yours, and I don't know how this game is won. I learn only from you. "
    "In a **Lesson** you move for both sides; in **Play** I move for myself."
)
DAMAGED = "I can't read my brain. My operator can restore a backup, or you can start again."
FROZEN = "Learning is frozen here, so I can play but not learn."
LESSON_GOAL = "You move for both of us, and I learn from the whole game. Short, clear endings show me the shapes best."
SMALL_PRINT = "-# A grade runs from 0, for random moves, to 100. A pupil is deleted after {days} days without a game."
VISITING = "-# Here it also goes if nobody plays for {days} days, since Noughty is not a member of this server."
RANKING_KEY = "-# Good lessons beat many. Ties go to the better earlier grades, and then to the older pupil."
SEEKING = "I still lack some shapes. Show me a new one, with no spare marks if you can."
DELUDED = "I have jumped to the conclusion that {shape} ends the game. Show me a game that goes on after it."
WEAKNESSES = {
    Skill.WIN: "I still miss wins. Show me games in which someone takes one.",
    Skill.BLOCK: "I'm weakest at blocking. Play me, and punish me when I don't.",
    Skill.FORK: "I'm weakest at making forks. Show me a win with two threats at once.",
    Skill.STOP_FORK: "I'm weakest at stopping forks. Play me, and make two threats at once.",
    Skill.DODGE: "I still walk into losing shapes. Play me, and let me find out.",
    Skill.CORNER: "I'm weakest at springing traps. Show me a game that leaves one side no safe move.",
    Skill.ESCAPE: "I'm weakest at seeing traps. Play me, and leave me no safe move.",
}
TOP_MARKS = "I got every puzzle right. Enter me in a bout!"


def report(look: Look, school: SchoolReport, games: Sequence[Rules]) -> Screen:
    pupil, progress, rules = school.pupil, school.progress, rules_of(school.pupil)
    game, age = number_of(rules), progress.now.games if progress else 0
    options = [
        discord.SelectOption(
            label=names.plain_game(other), value=str(number_of(other)), default=number_of(other) == game
        )
        for other in games
    ]
    looks = button("Beliefs", Action.PUPIL_BELIEFS.id(game)), button("Curve", Action.PUPIL_CURVE.id(game))
    ranks = button("Ranking", Action.PUPIL_RANKING.id(game))
    return card(
        lines(
            f"### 🐣 {names.pupil(pupil) if pupil.name else 'Your pupil'}",
            f"-# {names.goal(rules)}",
            *([DAMAGED] if not progress else _marks(progress) if age else [NEWBORN]),
            *_results(school.results),
            _next_exam(age) if progress else None,
            FROZEN if look.settings.frozen else None,
        ),
        row(
            button("Lesson", Action.PUPIL_LESSON.id(game), ButtonStyle.primary),
            button("Play", Action.PUPIL_MATCH.id(game), ButtonStyle.primary),
            button("Bout", Action.BOUT_RIVALS.id(game)) if age else None,
        ),
        row(*looks, ranks) if age else None,
        row(
            button("Rename" if pupil.name else "Name me", Action.PUPIL_ASK_NAME.id(game)),
            button("Start again", Action.PUPIL_ASK_RESTART.id(game)) if age or not progress else ranks,
        ),
        "-# You have one pupil for each game:",
        row(ui.Select(custom_id=Action.PUPIL_OF_GAME.id(), options=options)),
        lines(
            SMALL_PRINT.format(days=KEPT_IDLE.days),
            VISITING.format(days=KEPT_AFTER_LEAVING.days) if look.visiting else None,
        ),
        colour=AMBER,
    )


def _marks(progress: Progress) -> list[str]:
    one, many = "**Grade {grade}** after {n} game.", "**Grade {grade}** after {n} games."
    skills = progress.skills.items()
    return [
        names.plural(progress.now.games, one, many, grade=progress.now.grade),
        *(f"{names.meter(mark.score, 5)} {names.SKILLS[skill]}: {names.share(mark.score)}" for skill, mark in skills),
    ]


def _results(results: dict[int, Result]) -> list[str]:
    text = "🎓 At {age} games: grade {grade}, place {place:,} of {out_of:,}."
    return [text.format(age=age, **result._asdict()) for age, result in sorted(results.items())]


def _next_exam(games: int) -> str | None:
    if not (age := next((age for age in RANKED_AGES if age > games), None)):
        return None
    return f"Pupils are ranked by their grade at {age} games. I have {age - games} to go."


def aftermath(look: Look, match: Match) -> list[Part]:
    """What goes under a finished match or lesson."""
    notes, game, lesson = match.notes, number_of(match.rules), match.kind is Kind.LESSON
    again = ButtonStyle.primary, ButtonStyle.secondary
    return [
        lines(
            f"💡 {learning.closing_line(match)}",
            small_shape(match.rules, notes.change.shape) if notes.change and notes.change.shape else None,
            *(_graded(match, notes.graded) if notes.graded else ()),
        ),
        row(
            button("Lesson", Action.PUPIL_LESSON.id(game), again[not lesson]),
            button("Play", Action.PUPIL_MATCH.id(game), again[lesson]),
            back(match.rules),
        ),
    ]


def _graded(match: Match, graded: Graded) -> list[str]:
    if graded.after == graded.before:
        text = "**After game {games:,} my grade is still {after}.**"
    elif graded.after > graded.before:
        text = "📈 **Game {games:,} took my grade from {before} up to {after}.**"
    else:
        text = "📉 **Game {games:,} took my grade from {before} down to {after}.**"
    if graded.delusion:
        advice = DELUDED.format(shape=names.shape(match.rules, graded.delusion))
    elif match.notes.stage is Stage.SEEKING:
        advice = SEEKING
    else:
        advice = WEAKNESSES[graded.weakest] if graded.weakest else TOP_MARKS
    ranked = ["🎓 That grade goes into the server's ranking."] * (graded.games in RANKED_AGES)
    return [text.format(**graded._asdict()), *ranked, f"-# {advice}"]


def back(rules: Rules) -> ui.Button[Any]:
    return button("My pupil", Action.PUPIL.id(number_of(rules)))


def curve(progress: Progress, png: bytes | None) -> Screen:
    text = lines(
        *_marks(progress)[: 1 if png else None], learning.verdict(progress), byline(progress.brain, progress.rules)
    )
    return Screen(text=text, picture=Picture(png, "pupil.png", "A chart of my grade, game by game.") if png else None)


def title(look: Look, pupil: BrainRef) -> str:
    """As others see it. In DMs, what a stranger typed is not shown."""
    named = pupil.name and (pupil.server != DIRECT_MESSAGES or pupil.owner == look.viewer.id)
    return ("{name} ({who})" if named else "{who}'s pupil").format(name=names.pupil(pupil), who=look.who(pupil.owner))


def ranking(look: Look, ranks: Ranking) -> Screen:
    rules, tables = rules_of(ranks.pupil), []
    for age, best in ranks.best.items():
        places = [
            f"{MEDALS[n] if n < len(MEDALS) else f'**{n + 1}.**'} **{entry.grade}** {title(look, entry.pupil)}"
            for n, entry in enumerate(best)
        ]
        if (own := ranks.results.get(age)) and own.place > len(best):
            places.append(f"**{own.place:,}.** **{own.grade}** {title(look, ranks.pupil)}")
        tables.append(lines(f"### Best grades at {age} games", *places or ["No pupil has got that far yet."]))
    return card(*tables, lines(RANKING_KEY, f"-# {names.game(rules)}"), row(back(rules)), colour=AMBER)


def name_form(pupil: BrainRef) -> ui.Modal:
    return parts.name_form("Name your pupil", Action.PUPIL_NAME.id(number_of(rules_of(pupil))), pupil.name)


def confirm_restart(pupil: BrainRef) -> Screen:
    game = number_of(rules_of(pupil))
    question = (
        f"**Start again with a newborn?**\nThis deletes {names.pupil(pupil)} for good, with all that it has learned "
        "and its places in the ranking."
    )
    return confirmation(question, "Start again", Action.PUPIL_RESTART.id(game, pupil.id), Action.PUPIL.id(game))
