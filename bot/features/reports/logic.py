"""What people can find out about a brain. A report changes no brain."""

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from bot.base.games import number_of, rules_of, unborn
from bot.base.notes import NEWS, Rated
from bot.base.timekeeper import month_of
from bot.core import Part
from bot.features.play.climbing import rungs
from bot.features.play.ratings import standing
from bot.school import story
from bot.school.checkups import Checkup, is_of, listed_habits
from bot.school.commentary import Growth, growth
from bot.school.pool import Urgency
from bot.school.progress import Ascent, Mind, Progress, QuietSpell, Rungs
from bot.school.saving import curve, damage_refused, is_foreign
from learner.exam.judges import judge_for
from learner.games.board import EMPTY
from learner.games.rules import Rules
from learner.methods.base import Habit
from learner.training.brain import Brain
from storage import brains, catches, climbers, duels, events, ladder, matches, pace, records, selves
from storage.brains import BrainRef
from storage.climbers import Climber
from storage.events import Find
from storage.ladder import BRAIN
from storage.records import Record, Tally
from storage.selves import ITSELF, NEWBORN
from storage.sessions import Session

LATELY = 20
LISTED = 10
HABITS_LISTED = 5
CHARTED = 200


class Career(NamedTuple):
    """One person in one game."""

    record: Record
    duels: Tally
    rivals: dict[int, Tally]
    standing: Rated | None
    """None if they are not on the ladder."""
    climber: Climber
    rungs: int


class ListedHabit(NamedTuple):
    habit: Habit
    teachers: tuple[int, ...]
    verdict: tuple[int, int] | None
    """What perfect play gives before and after the move; None on a board too large to solve."""
    losses_left: int
    """How many in a row would end it."""
    has_an_heir: bool
    """Whether another strong habit in that position would then take over."""
    from_matches: bool
    """Whether no lesson had a part in it."""


class Leaderboard(NamedTuple):
    brain: BrainRef
    players: list[Record]
    teachers: list[Record]
    this_month: list[Record]
    ladder: list[tuple[int, Rated]]
    """From the top: the best members, the brain, and whoever asked. Those with no place come last."""
    climbers: dict[int, Climber]
    """Of those people, and whoever asked, all who have climbed."""
    ascent: Ascent | None


class Reports(Part):
    async def brain(self, server: int, rules: Rules, method: str | None = None) -> BrainRef:
        return await self._brains.find(server, rules, await self._servers.method(server, method))

    async def other_games(self, server: int, rules: Rules) -> list[Rules]:
        """Those that have been played there."""
        games, method = await self._servers.games(server), await self._servers.method(server)
        others = [game for game in games if number_of(game) != number_of(rules)]
        return await self._db.read(_played, server, method, others)

    async def progress(self, ref: BrainRef) -> Progress:
        await self._school.catch_up(ref)
        brain, checkups = await self._brains.get(ref), await self._db.read(curve, ref)
        if not checkups or not is_of(checkups[-1], brain):
            fresh = await self._school.exams.check_up(ref)
            checkups = sorted(
                {checkup.games: checkup for checkup in checkups + fresh}.values(), key=attrgetter("games")
            )
        resting = not await self._brains.ask(ref, lambda brain: brain.learner.wants_practice())
        return await self._db.read(_progress, ref, checkups, resting)

    async def rungs(self, ref: BrainRef, person: int) -> Rungs:
        return await self._db.read(_rungs, ref, person)

    async def growth(self, ref: BrainRef) -> tuple[Growth, int | None]:
        """With the person who caught it there."""
        names = [ITSELF, NEWBORN, *await self._db.read(selves.names, ref.id)]
        stored, *younger = [await self._brains.stored(ref, name) for name in names]
        job = partial(growth, rules_of(ref), stored, younger, await self._db.read(catches.of_brain, ref.id))
        with damage_refused(ref):
            grown = await self._pool.run(ref.server, Urgency.WANTED, job, foreign=is_foreign(ref))
        return grown, await self._db.read(catches.finder, ref.id, grown.catch) if grown.catch else None

    async def mind(self, ref: BrainRef) -> Mind:
        await self._school.catch_up(ref)
        return await self._brains.ask(ref, partial(_mind, ref, await self._db.read(events.finds, ref.id)))

    async def habits(self, ref: BrainRef) -> tuple[list[ListedHabit], int]:
        """The foremost bad habits, and how many there are. Where the exam cannot judge, all that it would follow.

        Those that were taught come first, and the cured ones last.
        """
        await self._school.catch_up(ref)
        judge, learner = judge_for(rules_of(ref)), (await self._brains.get(ref)).learner
        checkup = (await self.progress(ref)).now if (strong := learner.habits()) and judge.exact else None
        habits = await self._brains.ask(ref, partial(listed_habits, checkup=checkup))
        cured = await self._brains.ask(ref, _cured)
        lessons = set(await self._db.read(matches.lessons_among, {n for h in habits + cured for n in h.taught_in}))
        habits.sort(key=lambda h: (lessons.isdisjoint(h.taught_in), -h.strength, h.position.bit_count()))
        cured = sorted((h for h in cured if lessons.intersection(h.taught_in)), key=lambda h: -h.taught_in[-1])
        return [
            ListedHabit(
                habit,
                await self._db.read(matches.hosts, lessons.intersection(habit.taught_in)),
                judge.verdict(habit.position, habit.square),
                learner.games_to_turn(habit),
                sum(other.position == habit.position for other in strong) > 1,
                from_matches=lessons.isdisjoint(habit.taught_in),
            )
            for habit in habits[:HABITS_LISTED] + cured[:HABITS_LISTED]
        ], len(habits)

    async def record(self, ref: BrainRef, person: int) -> Record:
        return await self._db.read(records.of_person, ref.id, person)

    async def career(self, ref: BrainRef, person: int) -> Career:
        return await self._db.read(_career, ref, person)

    async def leaderboard(self, ref: BrainRef, viewer: int = BRAIN) -> Leaderboard:
        return await self._db.read(_leaderboard, ref, month_of(self._clock()), viewer)


def _played(db: Session, server: int, method: str, games: Sequence[Rules]) -> list[Rules]:
    refs = (brains.find_like(db, unborn(server, rules, method)) for rules in games)
    return [rules for rules, ref in zip(games, refs, strict=True) if ref and brains.has_played(db, ref.id)]


def _cured(brain: Brain) -> list[Habit]:
    """The blunders that have cost it a match, and that it no longer makes."""
    judge, learner = judge_for(brain.rules), brain.learner
    costly = [habit for habit in learner.former_habits() if habit.cost and judge.is_a_blunder(*habit[:2])]
    return [habit for habit in costly if habit.square not in learner.options(habit.position)]


def _mind(ref: BrainRef, finds: Sequence[Find], brain: Brain) -> Mind:
    learner, beliefs = brain.learner, list(brain.learner.beliefs())
    views = beliefs, learner.think(EMPTY), dict(learner.weights()), learner.positions()
    return Mind(ref, brain.games, *views, story.finders(finds, beliefs, rules_of(ref)).most_common())


def _career(db: Session, ref: BrainRef, person: int) -> Career:
    place = standing(db, ref, person) if ladder.seat(db, ref, person).rated else None
    duelling = duels.of_person(db, ref, person), duels.rivalries(db, ref, person)
    return Career(
        records.of_person(db, ref.id, person), *duelling, place, climbers.get(db, ref.id, person), len(rungs(db, ref))
    )


def _rungs(db: Session, ref: BrainRef, person: int) -> Rungs:
    return Rungs([rung.games for rung in rungs(db, ref)], climbers.get(db, ref.id, person).rung)


def _ascent(db: Session, ref: BrainRef) -> Ascent | None:
    if not (rated := standing(db, ref, BRAIN)).place:
        return None
    return Ascent(rated, ladder.climb(db, ref), [r.rating for r in ladder.top(db, ref, CHARTED)])


def _progress(db: Session, ref: BrainRef, checkups: list[Checkup], resting: bool) -> Progress:
    spell = pace.last_spell(db, ref.id)
    return Progress(
        brain=ref,
        curve=checkups,
        record=records.of_brain(db, ref.id),
        lately=records.lately(db, ref.id, LATELY),
        resting=resting,
        events={event.feat: event for event in story.history(db, ref.id)},
        last_defeat=events.last_defeat(db, ref.id),
        last_spell=QuietSpell(NEWS.validate_json(spell.news), spell.at) if spell else None,
        standing=standing(db, ref, BRAIN) if ladder.seat(db, ref, BRAIN).rated else None,
        catches=catches.count(db, ref.id),
    )


def _by_place(row: tuple[int, Rated]) -> tuple[bool, int]:
    return not row[1].place, -row[1].rating


def _leaderboard(db: Session, ref: BrainRef, month: int, viewer: int) -> Leaderboard:
    asker = [viewer] * bool(ladder.seat(db, ref, viewer).rated)
    shown = dict.fromkeys([*(seat.person for seat in ladder.top(db, ref, LISTED)), *asker, BRAIN])
    return Leaderboard(
        brain=ref,
        players=records.top_players(db, ref.id, LISTED),
        teachers=records.top_teachers(db, ref.id, LISTED),
        this_month=records.top_of_month(db, ref.id, month, LISTED),
        ladder=sorted(((person, standing(db, ref, person)) for person in shown), key=_by_place),
        climbers={p: climber for p in (*shown, viewer) if (climber := climbers.get(db, ref.id, p)).tally.games},
        ascent=_ascent(db, ref),
    )
