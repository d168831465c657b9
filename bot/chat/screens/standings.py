"""The leaderboard, and one person's record."""

from collections.abc import Sequence

from bot.chat.screens.parts import MEDALS, Look, Screen, byline, card, lines
from bot.core.games import rules_of
from bot.core.growth.reports import Career, Leaderboard
from bot.core.play.scores import POINTS, POINTS_PER_SKILL, SCORING_DRAWS
from bot.words import names
from storage.brains import BrainRef
from storage.records import Record

RIVALS_LISTED = 5
SCORING = (
    f"-# A win scores {POINTS[1]}, and {POINTS_PER_SKILL} more for each skill that I had, unless it was an ambush. "
    "Repeating a win, or springing your own trap, scores nothing. "
    f"Your first {SCORING_DRAWS} draws in a month score {POINTS[0]} each."
)


def leaderboard(look: Look, board: Leaderboard) -> Screen:
    rules = rules_of(board.brain)

    def ranked(entries: Sequence[tuple[int, int, str]]) -> list[str]:
        """Each entry is a person, what they are ranked by, and the text for that."""
        return [
            f"{MEDALS[place] if place < len(MEDALS) and figure else f'**{place + 1}.**'} {look.who(person)} {text}"
            for place, (person, figure, text) in enumerate(entries)
        ]

    def by_points(records: Sequence[Record]) -> list[str]:
        one, many = "**{n} point** · {won:,} won", "**{n} points** · {won:,} won"
        return ranked([(r.person, r.points, names.plural(r.points, one, many, won=r.tally.won)) for r in records])

    duellists = ranked([(d.person, d.rating, f"**{d.rating:,}** · {d.tally.won:,} won") for d in board.duellists])
    one, many = "cost me **{n} game**", "cost me **{n} games**"
    teachers = ranked([(r.person, r.ambushes, names.plural(r.ambushes, one, many)) for r in board.teachers])
    nobody = f"Nobody yet. {names.command('challenge', rules)} puts you first."
    no_habit = f"No habit has cost me a game yet. Try {names.command('teach', rules)}."
    return card(
        lines("### This month", *by_points(board.this_month) or [nobody]),
        lines("### All time", *by_points(board.players)) if board.players else None,
        lines("### Duel ratings", *duellists) if duellists else None,
        lines("### Bad influences", *teachers or [no_habit]),
        lines(SCORING, byline(board.brain, rules)),
    )


def personal(look: Look, brain: BrainRef, record: Record, career: Career | None = None) -> Screen:
    results = record.tally
    against_me = lines(
        f"{look.who(record.person)} **against me**",
        byline(brain, rules_of(brain)),
        f"{names.tally(results)}: {names.share(results.won / results.games)} won"
        if results.games
        else "No matches yet.",
        f"**Points:** {record.points:,}",
        f"**Habits that they taught** cost me {names.count(record.ambushes, 'game')}",
    )
    return card(against_me, _duels(look, career) if career and career.duels.tally.games else None)


def _duels(look: Look, career: Career) -> str:
    rivals = sorted(career.rivals, key=lambda rival: rival != look.viewer.id)[:RIVALS_LISTED]
    return lines(
        f"**Duel rating: {career.duels.rating:,}** · {names.tally(career.duels.tally)}",
        *(f"Against {look.who(rival)}: {names.tally(career.rivals[rival])}" for rival in rivals),
    )
