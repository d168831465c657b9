"""The climb through a brain's life: its rungs, the levels that pick among them, and what a result does to a climber."""

from itertools import pairwise

from bot.base.match import Match
from bot.base.refusals import NotAmong, Reason
from bot.school.saving import latest_checkup
from learner.training.brain import Milestone
from storage import brains, climbers, selves
from storage.brains import BrainRef
from storage.climbers import Climber
from storage.records import Tally
from storage.selves import ITSELF, NEWBORN, Rung
from storage.sessions import Session, Writer

LEVELS = {"easy": 0.2, "medium": 0.5, "hard": 1.0}
"""How far up the younger selves each is."""


def rungs(db: Session, brain: BrainRef) -> list[Rung]:
    """From the newborn up to today's brain.

    That stands in for the last self to earn a rung, which it may hardly have outgrown. So the top is always a real
    step, and whoever has reached it keeps their place when that self takes it over.
    """
    newborn, *earned = selves.rungs(db, brain.id)
    reached = checkup.milestones if (checkup := latest_checkup(db, brain)) else {}
    mastered = bool(reached.keys() & {Milestone.UNBEATABLE, Milestone.FLAWLESS})
    return [newborn, *earned[:-1], Rung(ITSELF, brains.age(db, brain.id), unbeatable=mastered)]


def _levels(db: Session, brain: BrainRef) -> dict[str, Rung]:
    """Those that this brain has, each with the self that plays it."""
    younger, kept = rungs(db, brain)[:-1], selves.names(db, brain.id)
    reached = checkup.milestones if (checkup := latest_checkup(db, brain)) else {}
    return {
        **{level: younger[round(share * (len(younger) - 1))] for level, share in LEVELS.items()},
        NEWBORN: younger[0],
        **{name: Rung(name, reached[name], name) for name in Milestone if name in reached and name in kept},
    }


def offered(db: Session, brain: BrainRef) -> list[str]:
    """Of easy, medium and hard, one that would be no harder than the one before is left out."""
    had = _levels(db, brain)
    repeats = {harder for easier, harder in pairwise(LEVELS) if had[harder] == had[easier]}
    return [level for level in had if level not in repeats]


def at_level(db: Session, match: Match, level: str) -> Match:
    """A rematch gives the name of the self instead."""
    by_name = {rung.name: rung for rung in rungs(db, match.brain)} | _levels(db, match.brain)
    if not (faced := by_name.get(level)):
        raise NotAmong(Reason.LEVEL_NOT_REACHED, offered(db, match.brain))
    return match.changed(level=faced.name).noted(faced=faced)


def at_their_rung(db: Session, match: Match, person: int) -> Match:
    steps, rung = rungs(db, match.brain), climbers.get(db, match.brain.id, person).rung
    faced = steps[rung - 1]
    return match.changed(level=faced.name or None).noted(faced=faced, rung=rung, top=len(steps))


def move_on(db: Writer, match: Match, person: int, score: int) -> Match:
    """Inside the ending's transaction.

    A second draw in a row moves them up too. A self with one deep flaw would otherwise hold most people for good.
    """
    was, faced, top = climbers.get(db, match.brain.id, person), match.notes.faced, len(rungs(db, match.brain))
    cleared = score > 0 or (score == 0 and (was.drew or bool(faced and faced.unbeatable)))
    rung = min(max(1, match.notes.rung + (1 if cleared else score)), top)
    tally = Tally(*map(sum, zip(was.tally, Tally.of(score), strict=True)))
    climbers.save(db, match.brain, person, Climber(rung, max(rung, was.best), score == 0 and not cleared, tally))
    return match.noted(reached=rung, top=top, new_best=rung > was.best, cleared=cleared)
