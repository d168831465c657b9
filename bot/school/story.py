"""A brain's events, and the people who get the credit for them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.base.games import pooled
from bot.base.match import Match, read_match
from bot.base.notes import Feat, Form, Rise
from bot.school.saving import latest_checkup
from bot.school.study import RANKED_AGES, Studied
from learner.exam import Standard
from learner.exam.skills import Skill
from learner.games.board import SIDES
from learner.games.patterns import alike
from learner.games.rules import Rules
from learner.methods.base import Belief
from learner.training.brain import Milestone
from storage import brains, catches, events, matches, pupils
from storage.catches import Catch
from storage.events import EventRow, Find
from storage.sessions import Session, Writer

FEATS: dict[str, Feat] = {feat.value: feat for feat in (*Milestone, *Skill, *Rise, *Form)}
CLAIMS: dict[Feat, Standard] = {
    Milestone.UNBEATABLE: "unbeatable",
    Milestone.OWN_PROOF: "unbeatable",
    Milestone.FLAWLESS: "flawless",
    Form.RECOVERED: "unbeatable",
}


class Event(NamedTuple):
    feat: Feat
    game: int
    in_match: bool
    """Or else in practice."""
    person: int | None


def note_studies(db: Writer, studies: Iterable[Studied]) -> None:
    for studied in studies:
        # It is read again, since one of its players may have been forgotten meanwhile.
        if stored := read_match(db, studied.match.id):
            match = replace(stored, notes=studied.match.notes)
            matches.save_notes(db, match.id, match.to_store().notes)
            if match.brain_traits.public:
                _give_credit(db, match, studied)
            if (graded := match.notes.graded) and graded.games in RANKED_AGES:
                pupils.add_grade(db, match.brain.id, graded.games, graded.after)


def _give_credit(db: Writer, match: Match, studied: Studied) -> None:
    brain, notes = match.brain.id, match.notes
    if feats := (*notes.milestones, *notes.skills):
        up_to_date = [person for person in match.players if not events.unread(db, brain, person)]
        hero = next(side for side in (notes.finder, match.row.winner, match.host_side) if side is not None)
        person = match.person_on(SIDES[hero]) if match.traits.has_guest else match.host
        for feat in feats:
            events.add(db, brain, EventRow(feat, studied.game, True, person))
        take_unread(db, brain, *up_to_date)  # The board shows these events, so they count as read.
    if slip := match.catch:
        catch = Catch(match.moves[: slip.turn], bytes(slip.better), match.put_right)
        catches.add(db, match.brain, catch, match.id, match.host)
    if notes.finder is not None:
        for shape in studied.found:
            events.add_find(db, brain, Find(shape, match.person_on(notes.finder)), studied.game)


def take_unread(db: Writer, brain: int, *people: int) -> tuple[Feat, ...]:
    """What any of these people has not been told of. What a person brought about, their own board told them."""
    unread = [(event, person) for person in people for event in _read(events.take_unread(db, brain, person))]
    unread.sort(key=lambda pair: pair[0].game)
    return tuple(dict.fromkeys(event.feat for event, person in unread if event.person != person))


def without_stale_claims(db: Session, match: Match) -> Match:
    """A habit may have undone one since. So a new board tells it only if the exam agrees, of the brain as it now is."""
    news, told = match.notes.news, match.notes.events
    if not CLAIMS.keys() & {*told, *(news.feats if news else ())}:
        return match
    checkup = latest_checkup(db, match.brain)
    report = checkup.report if checkup and checkup.people_games >= brains.log_ends(db, match.brain.id)[1] else None
    stale = {feat for feat, standard in CLAIMS.items() if not getattr(report, standard, False)}
    news = news and news._replace(milestones=tuple(feat for feat in news.milestones if feat not in stale))
    return match.noted(news=news, events=tuple(feat for feat in told if feat not in stale))


def drop_forgotten_finds(db: Writer, brain: int, beliefs: Sequence[Belief]) -> None:
    for find in events.finds(db, brain):
        if all(belief.shape & ~find.shape for belief in beliefs):
            events.drop_find(db, brain, find.shape)


def history(db: Session, brain: int) -> list[Event]:
    return _read(events.of_brain(db, brain))


def finders(finds: Sequence[Find], beliefs: Iterable[Belief], rules: Rules) -> Counter[int | None]:
    """How many of these beliefs each person was the first to show it, perhaps with spare squares around them."""
    kinds = (alike(rules, b.shape) for b in pooled(rules, beliefs))
    firsts = (next((find for find in finds if any(not s & ~find.shape for s in kind)), None) for kind in kinds)
    return Counter(find.person for find in firsts if find)


def _read(rows: Iterable[EventRow]) -> list[Event]:
    return [Event(FEATS[row.feat], row.game, row.in_match, row.person) for row in rows]
