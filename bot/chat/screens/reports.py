"""Stats, the brain's portrait, its habits and the leaderboard."""

from discord import ui

from bot.chat.screens.parts import AMBER, Look, Picture, Screen, byline, card, lines, small_board
from bot.core.endings import POINTS
from bot.core.reports import Leaderboard, ListedHabit, Mind, Progress
from bot.words import learning, names
from learner.board import SIDES, mover
from learner.brain import discovers
from learner.rules import from_key
from storage.brains import BrainRef
from storage.records import Record

MEDALS = ("🥇", "🥈", "🥉")


def stats(progress: Progress, png: bytes | None) -> Screen:
    medals = sorted(((game, name) for name, game in progress.milestones.items() if game), key=lambda medal: medal[0])
    reached = [f"🏅 {names.MILESTONES[name]} at game {game:,}" for game, name in medals]
    report_card = [
        f"{names.meter(grade.score, 5)} **{names.SKILLS[skill]}:** {learning.grade_line(grade)}"
        for skill, grade in progress.skills.items()
    ]
    ahead = [names.MILESTONES[name].lower() for name, game in progress.milestones.items() if not game]
    text = lines(
        f"### {learning.verdict(progress)}",
        byline(progress.brain, progress.rules),
        *(f"**{name}:** {fact}" for name, fact in learning.facts(progress).items()),
        *reached,
        f"-# Still to come: {', '.join(ahead)}" if ahead else None,
        *(["**Report card**", *report_card, f"-# {learning.report_card_key(progress)}"] if report_card else []),
    )
    description = f"A chart of how my play has changed over {names.count(progress.now.games, 'game')}."
    return Screen(text=text, picture=Picture(png, "learning-curve.png", description) if png else None)


def personal(look: Look, brain: BrainRef, record: Record) -> Screen:
    results = record.tally
    return card(
        lines(
            f"{look.who(record.person)} **against me**",
            byline(brain, from_key(brain.rules)),
            f"{names.tally(results)}: {names.share(results.won / results.games)} won"
            if results.games
            else "No matches yet.",
            f"**Points:** {record.points:,}",
            f"**Habits that they taught** cost me {names.count(record.ambushes, 'game')}",
        )
    )


def mind(state: Mind, png: bytes | None) -> Screen:
    rules, options = from_key(state.brain.rules), state.opening.options
    if discovers(state.brain.method):
        sure = sum(belief.confirmed for belief in state.beliefs)
        beliefs = f"I believe in {names.count(len(state.beliefs), 'shape')}, and have confirmed {sure}."
        if not state.beliefs:
            beliefs = "I have no idea yet how this game is won."
    elif state.weights:
        beliefs = "I was told the shapes, and have only learned how much they matter."
    else:
        beliefs = f"I know nothing of shapes. I keep scores for {names.count(state.positions, 'position')}."
    squares = [names.square(rules, square) for square in options[:4]] + ["a few others"] * (len(options) > 4)
    opening = (
        "I would open anywhere." if len(options) == rules.size else f"I would open in {names.listed(squares, 'or')}."
    )
    text = lines(f"**{beliefs}** {opening}", byline(state.brain, rules))
    return Screen(text=text, picture=Picture(png, "brain.png", f"{beliefs} {opening}") if png else None)


def habits(look: Look, brain: BrainRef, listed: list[ListedHabit], total: int) -> Screen:
    rules = from_key(brain.rules)
    noun = "bad habit" if rules.solvable else "habit"
    if not discovers(brain.method):
        return card(
            lines(
                "**This method keeps no habits.** Lessons only move its ratings: see `/ttt brain`.",
                byline(brain, rules),
            )
        )
    if not listed:
        return card(lines(f"**I have no {noun}s.** Think you can give me one? Try `/ttt teach`.", byline(brain, rules)))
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
        "-# A habit takes over at 100%. Practice wears it down, and two losses end it.",
        colour=AMBER,
    )


def _habit(look: Look, brain: BrainRef, entry: ListedHabit) -> str:
    rules, habit = from_key(brain.rules), entry.habit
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
    )


def leaderboard(look: Look, board: Leaderboard) -> Screen:
    def ranked(place: int, record: Record) -> str:
        medal = MEDALS[place] if place < len(MEDALS) and (record.points or record.ambushes) else f"**{place + 1}.**"
        return f"{medal} {look.who(record.person)}"

    players = [
        f"{ranked(place, record)} **{names.count(record.points, 'point')}** · {names.tally(record.tally)}"
        for place, record in enumerate(board.players)
    ]
    teachers = [
        f"{ranked(place, record)} cost me **{names.count(record.ambushes, 'game')}**"
        for place, record in enumerate(board.teachers)
    ]
    return card(
        lines("### Against me", *players or ["Nobody yet. `/ttt challenge` puts you first."]),
        lines("### Bad influences", *teachers or ["No habit has cost me a game yet. Try `/ttt teach`."]),
        lines(
            f"-# A win scores {POINTS[1]} and a draw {POINTS[0]}, but the same moves never score twice. "
            "Quitting is a loss.",
            byline(board.brain, from_key(board.brain.rules)),
        ),
    )
