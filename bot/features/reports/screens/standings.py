"""The ladder, the points and teachers behind it, and one person's record."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter

from bot import charts
from bot.base.games import has_a_number, rules_of
from bot.base.notes import MOST_FROM_THE_BRAIN, MOST_GAINED, RIVAL_DAYS, Rated
from bot.chat import actions
from bot.chat.cards import MEDALS, Look, Picture, Screen, button, byline, card, game_menu, lines, row
from bot.chat.glossary import Topic, explain, explains
from bot.features.play.ratings import AWAY_DAYS
from bot.features.play.scores import POINTS, POINTS_PER_SKILL
from bot.features.reports.logic import Career, Leaderboard
from bot.words import budget, ladder, names
from bot.words.budget import Budget
from bot.words.language import N_, _
from learner.games.rules import Rules
from storage.brains import BrainRef
from storage.ladder import BRAIN, PROVISIONAL_GAMES
from storage.records import Record

RIVALS_LISTED = TIES_NAMED = 3
SCORING = N_("-# A win scores {win}, and {skill} more for each skill that I had. A draw scores {draw}.")
SCORING_LIMITS = N_(
    "-# Points have the ladder's limits: {daily} in 24 hours, and {most} in {days} days. "
    "A repeated game, an ambush or a copy of my own moves scores nothing."
)
KEY = N_("-# Duels and ranked matches count. A place takes {games} games, and one in the last {days} days.")
CLIMBED = N_("🧗 **Best rung:** {best} of {top}. In climbs: {tally}")
UNPLACED = "▫️"


def leaderboard(look: Look, board: Leaderboard, others: Sequence[Rules]) -> Screen:
    rules = rules_of(board.brain)

    def seat(person: int, rated: Rated) -> str:
        place = (UNPLACED, *MEDALS)[rated.place] if rated.place <= len(MEDALS) else f"**{rated.place}.**"
        name = _("🤖 **Me**") if person == BRAIN else look.who(person)
        best = f" 🧗{board.climbers[person].best}" if person in board.climbers else ""
        return f"{place} **{ladder.rating(rated)}** {name}{best}" + " ◄" * (person == look.viewer.id)

    seats = [seat(*entry) for entry in board.ladder] if board.ladder[1:] else []
    key = _(KEY, games=PROVISIONAL_GAMES, days=AWAY_DAYS)
    provisional = (
        _("-# A rating with a ? is provisional.") if any(rated.provisional for _p, rated in board.ladder) else None
    )
    unseated = look.viewer.id not in dict(board.ladder) and (own := board.climbers.get(look.viewer.id))
    climbed = _("🧗 Your best rung is {rung}.", rung=own.best) if unseated and own else None
    badges = _("-# 🧗 marks a best rung in `/ttt climb`.") if board.climbers.keys() & dict(board.ladder) else None
    title = _("### The ladder: {game}", game=names.game(rules))
    room = Budget(budget.CARD, *seats, title, climbed)
    described = _("A chart of my rating, rising and falling among the members'.")
    return Screen(
        text=lines(
            title,
            *seats or [_("Nobody yet. {command} puts you on it.", command=names.command("challenge", rules))],
            climbed,
            room.take(badges),
            room.take(lines(key, provisional), key) if seats else None,
        ),
        picture=board.ascent and Picture(partial(charts.ladder, board.ascent), "ladder.png", described),
        buttons=[
            button(_("Points and teachers"), actions.POINTS.id(rules)) if has_a_number(rules) else None,
            game_menu(actions.LADDER_OF_GAME, others),
        ],
    )


def points(look: Look, board: Leaderboard) -> Screen:
    rules = rules_of(board.brain)

    def ranked(entries: Sequence[tuple[int, int, str]]) -> list[str]:
        """Each entry is a person, what they are ranked by, and the text for that. Ties share a place and a line."""
        shown, place = [], 1
        for figure, group in groupby(entries, itemgetter(1)):
            people, _figures, texts = zip(*group, strict=True)
            if place <= len(MEDALS):
                who = names.listed(look.some_of(people, TIES_NAMED))
                shown.append(f"{MEDALS[place - 1] if figure else UNPLACED} {who} {texts[0]}")
            place += len(people)
        return shown

    def by_points(records: Sequence[Record]) -> list[str]:
        return ranked([(r.person, r.points, _("**{n} point**", "**{n} points**", n=r.points)) for r in records])

    # Translators: It follows one teacher's name or several, on the leaderboard.
    counted = N_("cost me **{n} game**", "cost me **{n} games**")
    teachers = ranked([(r.person, r.ambushes, _(counted, n=r.ambushes)) for r in board.teachers])
    nobody = _("Nobody yet. {command} puts you first.", command=names.command("challenge", rules))
    vacant = N_("Nobody is on this list. Try {command}.") if look.may_teach else N_("Nobody is on this list.")
    no_habit = _(vacant, command=names.command("teach", rules))
    return card(
        lines(_("### This month"), *by_points(board.this_month) or [nobody]),
        lines(_("### All time"), *by_points(board.players)) if board.players else None,
        lines(_("### Bad influences"), *teachers or [no_habit]),
        byline(board.brain, rules),
        row(explain(Topic.POINTS)),
    )


def personal(look: Look, brain: BrainRef, career: Career, feats: str) -> Screen:
    record, results, climber = career.record, career.record.tally, career.climber
    against_me = lines(
        _("{who} **against me**", who=look.who(record.person)),
        byline(brain, rules_of(brain)),
        _("{tally}: {share} won", tally=names.tally(results), share=names.share(results.won / results.games))
        if results.games
        else _("No ranked matches yet."),
        names.labelled(_("Ladder"), ladder.standing(career.standing)) if career.standing else None,
        _(CLIMBED, best=climber.best, top=career.rungs, tally=names.tally(climber.tally))
        if climber.tally.games
        else None,
        _("**Points:** {points}", points=record.points),
        _(
            "**Habits that they taught** cost me {n} game",
            "**Habits that they taught** cost me {n} games",
            n=record.ambushes,
        )
        if record.ambushes
        else None,
    )
    room = Budget(budget.CARD, against_me, feats)
    duels = _duels(look, career) if career.duels.games else []
    return card(against_me, feats, lines(*map(room.take, duels)))


def _duels(look: Look, career: Career) -> list[str]:
    rivals = sorted(career.rivals, key=lambda rival: rival != look.viewer.id)[:RIVALS_LISTED]
    return [
        names.labelled(_("Duels"), names.tally(career.duels), bold=True),
        *(
            _("Against {who}: {tally}", who=look.who(rival), tally=names.tally(career.rivals[rival]))
            for rival in rivals
        ),
    ]


@explains(Topic.POINTS)
def _explain_points(look: Look) -> list[str]:
    return [
        _(SCORING, win=POINTS[1], skill=POINTS_PER_SKILL, draw=POINTS[0]),
        _(SCORING_LIMITS, daily=MOST_GAINED, most=MOST_FROM_THE_BRAIN, days=RIVAL_DAYS),
    ]
