"""Bouts: a short series between a pupil and another brain, from which neither learns."""

from functools import partial
from random import Random
from typing import NamedTuple

from bot.base.refusals import Reason, Refusal
from bot.base.servers import DIRECT_MESSAGES, Person
from bot.core import Part
from bot.features.play.replays import Replays
from bot.school.pool import Urgency
from bot.school.saving import Stored, is_foreign
from learner.games.board import EMPTY, SIDES, Game, Player, Position
from learner.games.rules import Rules, play
from learner.training.brain import DEFAULT_METHOD, Brain
from storage import pupils
from storage.brains import BrainRef
from storage.records import Tally

GAMES = 6
RIVALS_OFFERED = 24


class Bout(NamedTuple):
    pupil: BrainRef
    rival: BrainRef
    games: list[Game]
    """Each with the pupil's side."""

    @property
    def scores(self) -> list[int]:
        return [game.outcome.score(game.side or 0) for game in self.games]

    @property
    def tally(self) -> Tally:
        return Tally.of(*self.scores)

    @property
    def verdict(self) -> int:
        """The pupil's: 1, 0 or -1."""
        return max(-1, min(1, sum(self.scores)))

    @property
    def shown(self) -> int:
        """The place of the last game that went as the series did."""
        return max(range(len(self.games)), key=lambda place: (self.scores[place] == self.verdict, place))


class Bouts(Part):
    async def rivals(self, pupil: BrainRef) -> list[BrainRef]:
        """The people who share DMs are strangers, so there it has none but the shared brain."""
        return [] if pupil.server == DIRECT_MESSAGES else await self._db.read(pupils.classmates, pupil, RIVALS_OFFERED)

    async def hold(self, person: Person, rules: Rules, rival_owner: int = 0) -> Bout:
        """Against that person's pupil, or else the server's brain."""
        server = person.server
        method = DEFAULT_METHOD if rival_owner else await self._servers.method(server)
        rival = await self._brains.find(server, rules, method, rival_owner)
        if rival_owner and (not rival.id or rival_owner == person.id or server == DIRECT_MESSAGES):
            raise Refusal(Reason.NO_SUCH_PUPIL)
        pupil = await self._brains.find(server, rules, DEFAULT_METHOD, person.id)
        self._core[Replays].admit(person)
        for ref in pupil, rival:
            await self._school.catch_up(ref)
            await self._brains.get(ref)  # Loading it is how a damaged brain gets refused.
        both = await self._brains.stored(pupil), await self._brains.stored(rival)
        series = partial(_series, *both, self._rng.getrandbits(64))
        return Bout(pupil, rival, await self._pool.run(server, Urgency.WANTED, series, foreign=is_foreign(rival)))


def _series(stored_pupil: Stored, stored_rival: Stored, seed: int) -> list[Game]:
    """Two brains would play the same game again and again, so X's first move is drawn by lot, the same for both."""
    brains, rng, games = (stored_pupil.open(), stored_rival.open()), Random(seed), []
    rules = brains[0].rules
    for opening in rng.sample(rules.legal_moves(EMPTY), GAMES // 2):
        for side in SIDES:
            x, o = (_opening_with(opening, brains[seat]) for seat in (side, side.other))
            games.append(play(rules, x, o, rng)._replace(side=side))
    return games


def _opening_with(square: int, brain: Brain) -> Player:
    def move(position: Position, rng: Random) -> int:
        return brain.learner.decide(position, rng)[0] if position else square

    return move
