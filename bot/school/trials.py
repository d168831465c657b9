"""Which of a brain's younger selves earn a rung. Each plays the last one that did, and must clearly beat it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from statistics import fmean

from bot.base.notes import Feat, foremost
from bot.base.refusals import Refusal
from bot.school import saving
from bot.school.brains import Brains
from bot.school.pool import Urgency
from bot.school.saving import Stored, damage_refused, is_foreign
from bot.school.school import Purpose, School
from bot.school.sparring import STEP_SECONDS
from bot.school.workers import spell
from learner import exam
from learner.exam.strength import OPENING
from learner.games.board import Game
from learner.training.brain import AGES, Arrival, Milestone
from storage import selves
from storage.brains import BrainRef
from storage.database import Database
from storage.selves import Rung
from storage.sessions import Writer

ROUNDS, GAMES = 10, 10
"""A trial has so many rounds, of so many games on each side."""
ODDS, LEAST_SCORE = 1.8, 0.58
"""It needs so many wins for each loss, which is 100 rating. Where most games are drawn, it needs this score too."""
MOST_BYTES = 3_000_000
"""Beyond this, selves with neither a milestone nor a rung are deleted."""
AT_ONCE = 3
"""So many brains are seen to at a time, besides those that someone is climbing."""


class Trials:
    def __init__(self, db: Database, brains: Brains, school: School) -> None:
        self._db, self._brains, self._school = db, brains, school
        self._room = asyncio.Semaphore(AT_ONCE)

    async def resume(self) -> None:
        if not self._room.locked():
            waiting = await self._db.read(selves.with_untried)
            for ref in [ref for ref in waiting if self._school.may_resume(ref, Purpose.TRIALS)][:AT_ONCE]:
                self._school.begin(ref, Purpose.TRIALS, partial(self._in_the_background, ref))

    async def hasten(self, ref: BrainRef) -> None:
        untried = await self._db.look_up(selves.untried, ref.id)
        if untried and self._school.may_resume(ref, Purpose.TRIALS):
            self._school.begin(ref, Purpose.TRIALS, partial(self._try_all, ref))

    async def _in_the_background(self, ref: BrainRef) -> None:
        async with self._room:
            await self._try_all(ref)

    async def _try_all(self, ref: BrainRef) -> None:
        names = await self._db.read(selves.names, ref.id)
        if len(names) == len(await self._db.read(selves.untried, ref.id)):
            await self._recall(ref, names)
        untried, milestones = await self._db.read(selves.untried, ref.id), (await self._brains.get(ref)).milestones
        ages = {name: int(name) if name.isdecimal() else milestones.get(Milestone(name), 0) for name in untried}
        for name in sorted(untried, key=lambda name: (ages[name], name)):
            below, earned = (await self._db.read(selves.rungs, ref.id))[-1], None
            if ages[name] > below.games:
                with suppress(Refusal), damage_refused(ref):  # One that cannot play earns none.
                    earned = await self._try(ref, name, below)
            await self._db.write(_note_trial, ref, name, earned)

    async def _try(self, ref: BrainRef, name: str, below: Rung) -> Rung | None:
        run = partial(self._school.pool.run, ref.server, Urgency.SPARE, foreign=is_foreign(ref))
        upper, lower = await self._brains.stored(ref, name), await self._brains.stored(ref, below.name)
        rounds = [await run(partial(_play, upper, lower, seed)) for seed in range(ROUNDS)]
        win, draw, loss = map(fmean, zip(*rounds, strict=True))
        if win < ODDS * loss or win + draw / 2 < LEAST_SCORE:
            return None
        return await run(partial(_rung_of, upper, name, below.games, win + draw / 2))

    async def _recall(self, ref: BrainRef, names: Sequence[str]) -> None:
        """A brain may have grown up without keeping its selves. If it still has its games, it lives them again."""
        life = await self._brains.ask(ref, lambda brain: brain.learner.life())
        life = life[: max((age for age in AGES if age <= len(life) and str(age) not in names), default=0)]
        draft, lived, recalled = Stored(ref, None), 0, list[Arrival]()
        while lived < len(life):
            with damage_refused(ref):
                job = partial(_relive, draft, life)
                draft, lived, kept = await self._school.pool.run(
                    ref.server, Urgency.SPARE, job, foreign=is_foreign(ref)
                )
            recalled += kept
        if recalled:
            await self._db.write(_keep, ref, recalled)


def _play(upper: Stored, lower: Stored, seed: int) -> exam.Rates:
    """Random first moves make the games differ. On a small board, two would already decide most of them."""
    brain = upper.open()
    opening = 1 if brain.rules.small else OPENING
    return exam.mean(exam.series(brain.rules, lower.open().candidate(), GAMES, opening, brain.candidate(), seed))


def _rung_of(stored: Stored, name: str, since: int, score: float) -> Rung:
    brain = stored.open()
    learned: list[tuple[Feat, int]] = [*brain.skills.items(), *brain.milestones.items()]
    feats = [feat for feat, game in sorted(learned, key=lambda pair: pair[1]) if max(since, brain.games // 2) < game]
    return Rung(name, brain.games, foremost(feats) if feats else None, round(score, 3), brain.meets("unbeatable"))


def _relive(draft: Stored, life: Sequence[Game]) -> tuple[Stored, int, list[Arrival]]:
    brain, time_is_up = draft.open(), spell(STEP_SECONDS)
    for game in life[brain.games :]:
        brain.learn(game)
        if time_is_up():
            break
    return draft._replace(snapshot=brain.snapshot()), brain.games, [a for a in brain.arrivals if a.name.isdecimal()]


def _keep(db: Writer, ref: BrainRef, arrivals: Sequence[Arrival]) -> None:
    saving.require(db, ref)
    for name, _, snapshot in arrivals:
        selves.add(db, ref.id, name, snapshot)


def _note_trial(db: Writer, ref: BrainRef, name: str, earned: Rung | None) -> None:
    selves.note_trial(db, ref.id, name, earned)
    while selves.size(db, ref.id) > MOST_BYTES and selves.drop_a_spare(db, ref.id):
        pass
