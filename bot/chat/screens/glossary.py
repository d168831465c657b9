"""Definitions and rules of scoring, which other screens keep behind a button."""

from bot.base.notes import MOST_FROM_THE_BRAIN, MOST_GAINED, RIVAL_DAYS
from bot.base.servers import KEPT_AFTER_LEAVING
from bot.chat.screens import guide, mystery, pupil, standings
from bot.chat.screens.parts import GREY, Look, Screen, Topic, card, lines
from bot.core.daily.puzzles import TRIES
from bot.core.newborns.sleuthing import MOST_GUESSES
from bot.core.play.scores import POINTS, POINTS_PER_SKILL
from bot.words import learning, names
from bot.words.language import N_, _
from learner.exam.skills import LEARNED

PUZZLE = N_(
    "Marks fall, and a line of four wins. Force that win in time, however I defend. "
    "Any move that still does so is right, and any other costs one of your {tries} tries.\n"
    "Everyone here has the same puzzle, and they get harder from Monday to Sunday. I get one try, and learn nothing."
)
MYSTERY = N_(
    "The pattern counts wherever it fits, perhaps turned or mirrored. "
    "Making it may win, or lose. I wasn't told either.\n"
    "Each finished match earns one guess, up to {most}. The fewest matches win, abandoned ones included."
)


def explanation(look: Look, topic: Topic) -> Screen:
    texts = {
        Topic.COMMANDS: [_(guide.COMMANDS)],
        Topic.PUZZLE: [_(PUZZLE, tries=TRIES)],
        Topic.MYSTERY: [_(MYSTERY, most=MOST_GUESSES), *map(_, mystery.PODIUM_KEY.values())],
        Topic.PUPIL: [
            _(pupil.SMALL_PRINT),
            _(pupil.VISITING, days=KEPT_AFTER_LEAVING.days) if look.visiting else "",
            _(pupil.RANKING_KEY),
        ],
        Topic.POINTS: [
            _(standings.SCORING, win=POINTS[1], skill=POINTS_PER_SKILL, draw=POINTS[0]),
            _(standings.SCORING_LIMITS, daily=MOST_GAINED, most=MOST_FROM_THE_BRAIN, days=RIVAL_DAYS),
        ],
        Topic.FIGURES: [*map(_, (learning.WEAK_SPOT_KEY, learning.STRENGTH_KEY, learning.AGE_KEY))],
        Topic.SKILLS: [_(learning.SKILL_KEY, score=names.share(LEARNED)), _(learning.FORK_KEY), _(learning.TRAP_KEY)],
    }
    return card(lines(*texts[topic]).replace("-# ", ""), colour=GREY)
