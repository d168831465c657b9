"""What sets each kind of brain and of match apart. A new kind is a row here."""

from typing import NamedTuple

from learner.training.brain import Role
from storage.brains import BrainRef
from storage.matches import Kind


class BrainTraits(NamedTuple):
    public: bool = False
    """Everyone here plays it. It has events, younger selves, rematches and ambushes, and admins say who teaches it."""
    practises: bool = False
    """At its server's pace. A mystery's rival is granted its practice by the season."""
    personal: bool = False
    """It is one person's, and speaks under its own name."""
    graded: bool = False
    """After every game."""
    secret: bool = False
    """Nothing that is shown may depend on its rules."""


class MatchTraits(NamedTuple):
    teaches: bool = False
    public: bool = False
    """Anyone in its server may look at it."""
    scores: bool = False
    """Points, a record and a rating, against the brain."""
    has_guest: bool = False
    """A second person takes the other side, by invitation, and the two are rated against each other."""
    climbs: bool = False
    """It moves its host up or down the brain's rungs."""
    watched: bool = False
    """The brain learns from it as an onlooker, and so gets no habit and is not caught."""
    solo: bool = False
    """One person moves for both sides. So nobody loses by leaving, a move may be undone, and it earns no practice."""


BRAINS = {
    Role.SHARED: BrainTraits(public=True, practises=True),
    Role.PUPIL: BrainTraits(personal=True, graded=True),
    Role.RIVAL: BrainTraits(secret=True),
}
MATCHES = {
    Kind.RANKED: MatchTraits(teaches=True, public=True, scores=True),
    Kind.UNRANKED: MatchTraits(public=True),
    Kind.DUEL: MatchTraits(teaches=True, public=True, has_guest=True, watched=True),
    Kind.CLIMB: MatchTraits(teaches=True, public=True, climbs=True, watched=True),
    Kind.LESSON: MatchTraits(teaches=True, solo=True),
    Kind.PRIVATE: MatchTraits(teaches=True),
}


def role_of(brain: BrainRef) -> Role:
    return Role.PUPIL if brain.owner else Role.RIVAL if brain.season else Role.SHARED


def traits_of(brain: BrainRef) -> BrainTraits:
    return BRAINS[role_of(brain)]
