"""Stats, announcements, the brain's portrait and its habits."""

from collections.abc import Iterator

from discord import ui

from bot.chat.screens.drawings import on_boards, pattern_of
from bot.chat.screens.parts import AMBER, Look, Picture, Screen, byline, card, lines, moment, small_board
from bot.chat.screens.standings import leaderboard as leaderboard
from bot.chat.screens.standings import personal as personal
from bot.core.games import rules_of
from bot.core.growth.reports import ListedHabit, Mind, Progress
from bot.core.play.story import Bulletin, Event
from bot.core.servers import DIRECT_MESSAGES, Person, ServerSettings
from bot.words import learning, names
from learner.board import SIDES, mover
from learner.brain import Milestone
from learner.registry import traits
from storage.brains import BrainRef

UNNAMED = Look(Person(0, DIRECT_MESSAGES), ServerSettings())
FINDERS_LISTED = 10
FROZEN_HABITS = "I am frozen here, so no loss or practice will end one."


def stats(progress: Progress, png: bytes | None, look: Look = UNNAMED) -> Screen:
    medals = sorted(((game, name) for name, game in progress.milestones.items() if game), key=lambda medal: medal[0])
    report_card = [
        f"{names.meter(grade.score, 5)} **{names.SKILLS[skill]}:** {learning.grade_line(grade)}"
        for skill, grade in progress.skills.items()
    ]
    ahead = [names.MILESTONES[name].lower() for name, game in progress.milestones.items() if not game]
    key = learning.facts_key(progress)
    text = lines(
        f"### {learning.verdict(progress)}",
        byline(progress.brain, progress.rules),
        *(f"**{name}:** {fact}" for name, fact in learning.facts(progress).items()),
        key and f"-# {key}",
        *_lately(look, progress),
        *(_medal(look, progress, name, game) for game, name in medals),
        f"-# Still to come: {', '.join(ahead)}" if ahead else None,
        *(["**Report card**", *report_card, f"-# {learning.report_card_key(progress)}"] if report_card else []),
    )
    return Screen(text=text, picture=_curve(progress, png))


def _lately(look: Look, progress: Progress) -> Iterator[str]:
    if defeat := progress.last_defeat:
        yield f"🏆 The last person to beat me was {look.who(defeat.person)}, {moment(defeat.at)}."
    if spell := progress.last_spell:
        one = "💤 In my last quiet spell ({when}) I practised {n} game."
        many = "💤 In my last quiet spell ({when}) I practised {n} games."
        practised = names.plural(spell.news.games, one, many, when=moment(spell.at))
        yield f"{practised} {learning.practice_gains(spell.news, most=2)}"


def _medal(look: Look, progress: Progress, milestone: Milestone, game: int) -> str:
    text, event = "🏅 {milestone} at game {game:,}", progress.events.get(milestone)
    if event:
        text = (
            "🏅 {milestone} at game {game:,}, with {who}"
            if event.in_match
            else "🏅 {milestone} at game {game:,}, in practice"
        )
    return text.format(milestone=names.MILESTONES[milestone], game=game, who=look.who(event.person if event else None))


def _curve(progress: Progress, png: bytes | None) -> Picture | None:
    description = f"A chart of how my play has changed over {names.count(progress.now.games, 'game')}."
    return Picture(png, "learning-curve.png", description) if png else None


def announcement(look: Look, bulletin: Bulletin, progress: Progress, png: bytes | None) -> Screen:
    def line(event: Event) -> str:
        text = "🏅 {feat} That game was with {who}." if event.person else "🏅 {feat}"
        return text.format(feat=learning.feat_line(event.feat, event.game), who=look.who(event.person))

    teachers = names.listed([look.who(teacher) for teacher in bulletin.teachers])
    text = lines(
        f"### 📣 News from my {names.game(progress.rules)} brain",
        *map(line, bulletin.events),
        teachers and f"Thank you to my teachers: {teachers}.",
        f"-# {names.goal(progress.rules)}. Play me with {names.command('challenge', progress.rules)}.",
        pattern_of(progress.rules),
    )
    return Screen(text=text, picture=_curve(progress, png))


def mind(state: Mind, png: bytes | None, look: Look = UNNAMED) -> Screen:
    rules, options = rules_of(state.brain), state.opening.options
    if (kind := traits(state.brain.method)).finds_shapes:
        sure = sum(belief.confirmed for belief in state.beliefs)
        beliefs = f"I believe in {names.count(len(state.beliefs), 'shape')}, and have confirmed {sure}."
        if not state.beliefs:
            beliefs = "I have no idea yet how this game is won."
    elif kind.told_the_shapes:
        beliefs = "I was told the shapes, and have only learned how much they matter."
    elif state.weights and not state.positions:
        beliefs = f"I know nothing of shapes. I have learned {names.count(len(state.weights), 'weight')}."
    elif state.games and not state.positions:
        beliefs = "My method doesn't show what it has learned."
    else:
        beliefs = f"I know nothing of shapes. I keep scores for {names.count(state.positions, 'position')}."
    squares = [names.square(rules, square) for square in options[:4]] + ["a few others"] * (len(options) > 4)
    opening = (
        "I would open anywhere." if len(options) == rules.size else f"I would open in {names.listed(squares, 'or')}."
    )
    finders = [f"{look.who(person)} ({count})" for person, count in state.finders[:FINDERS_LISTED]]
    credit = f"🔎 These people showed me shapes: {names.listed(finders)}." if finders else None
    text = lines(f"**{beliefs}** {opening}", None if png else _sketches(state), credit, byline(state.brain, rules))
    return Screen(text=text, picture=Picture(png, "brain.png", f"{beliefs} {opening}") if png else None)


def _sketches(state: Mind) -> str | None:
    """Its beliefs in emoji, for where there is no picture."""
    shapes = [belief.shape for belief in sorted(state.beliefs, key=lambda belief: not belief.confirmed)]
    return lines("-# Some of them:", on_boards(rules_of(state.brain), shapes)) if shapes else None


def habits(look: Look, brain: BrainRef, listed: list[ListedHabit], total: int) -> Screen:
    rules = rules_of(brain)
    noun = "bad habit" if rules.solvable else "habit"
    if not traits(brain.method).keeps_habits:
        return card(
            lines(
                f"**This method keeps no habits.** Lessons only move its ratings: see {names.command('brain', rules)}.",
                byline(brain, rules),
            )
        )
    if not listed:
        dare = f"Think you can give me one? Try {names.command('teach', rules)}."
        return card(lines(f"**I have no {noun}s.** {dare}", byline(brain, rules)))
    if any(look.mark(side).startswith("<") for side in SIDES):
        # A server's own emoji takes up to 58 characters, and boards full of them would overflow the message.
        look = look._replace(settings=look.settings.model_copy(update={"marks": None}))
    entries: list[str | ui.Separator[ui.LayoutView]] = []
    for entry in listed:
        entries += [ui.Separator(), _habit(look, brain, entry)]
    return card(
        lines(
            f"**I have {names.count(total, noun)}.**"
            + (f" Here are the strongest {len(listed)}." if total > len(listed) else ""),
            byline(brain, rules),
            None if rules.solvable else "-# This board is too large to tell which of them are mistakes.",
        ),
        *entries,
        "-# A habit takes over at 100%. " + (FROZEN_HABITS if look.settings.frozen else "Practice wears it down."),
        colour=AMBER,
    )


def _habit(look: Look, brain: BrainRef, entry: ListedHabit) -> str:
    rules, habit = rules_of(brain), entry.habit
    teachers = [look.who(teacher) for teacher in entry.teachers[:3]] + ["others"] * (len(entry.teachers) > 3)
    harm = (
        f", which turns {names.RESULTS[entry.verdict[0]]} into {names.RESULTS[entry.verdict[1]]}"
        if entry.verdict
        else ""
    )
    return lines(
        small_board(look, rules, habit.position, habit.square),
        f"As {look.mark(mover(habit.position))} I play **{names.square(rules, habit.square)}** 🎯{harm}.",
        f"Taught by {names.listed(teachers) or 'someone'} · strength {habit.strength:.0%} · "
        f"has cost me {names.count(habit.cost, 'game')}",
        None
        if look.settings.frozen
        else names.plural(entry.losses_left, "One loss would end it.", "{n} losses in a row would end it."),
        "Another habit is waiting to take its place." if entry.has_an_heir else None,
    )
