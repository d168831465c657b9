"""What a finished board suggests: only what is news to its host, and nothing on two of their boards running."""

from bot.base.games import has_a_number
from bot.base.match import Match
from bot.base.notes import Stage, Suggestion
from bot.base.servers import DIRECT_MESSAGES, Person, ServerSettings
from learner.registry import traits
from learner.training.levels import SLIPS
from storage import puzzles, suggestions
from storage.sessions import Writer
from storage.suggestions import Told

LARGER = {"classic": "4x4", "misere": "4x4", "4x4": "5x5"}


def fitting(match: Match, settings: ServerSettings, person: Person) -> list[Suggestion]:
    """Those that suit the match, the brain and the person. The best come first."""
    rules, score, stage, learns = match.rules, match.host_score, match.notes.stage, not settings.frozen
    grown = stage is Stage.GROWN and match.traits.scores
    habits = traits(settings.method_in_use).keeps_habits
    suits = {
        Suggestion.FOUR: grown and rules.name == "classic",
        Suggestion.RANKED: not match.traits.scores,
        Suggestion.EASIER: match.traits.scores and score != 1,
        Suggestion.PUZZLE: True,
        Suggestion.LESSON: match.traits.scores and learns and habits and settings.may_teach(person),
        Suggestion.PUPIL: grown and rules.small and learns,
        Suggestion.DUEL: person.server != DIRECT_MESSAGES or person.in_company,
        Suggestion.MYSTERY: settings.season_days > 0,
        Suggestion.LARGER: rules.name in LARGER and (score == 1 or grown),
    }
    return [suggestion for suggestion, fits in suits.items() if fits and has_a_number(rules)]


def note(db: Writer, match: Match, settings: ServerSettings) -> Match:
    """Inside the ending's transaction."""
    if not (host := match.host):
        return match
    server, made = match.brain.server, None
    if match.guest and match.begun:
        guests = suggestions.told(db, server, match.guest)
        suggestions.save(db, server, match.guest, guests._replace(known=guests.known | _tried(match)))
    was = suggestions.told(db, server, host)
    known = was.known | _tried(match)
    suggests = match.outcome is not None and match.traits.public and match.level not in SLIPS
    if suggests and not was.resting:
        if Suggestion.PUZZLE not in known and puzzles.has_tried(db, server, host):
            known |= {Suggestion.PUZZLE}
        made = next((s for s in fitting(match, settings, Person(host, server)) if s not in known), None)
    if (told := Told(known | {made} if made else known, made is not None if suggests else was.resting)) != was:
        suggestions.save(db, server, host, told)
    return match.noted(suggestion=made)


def _tried(match: Match) -> set[Suggestion]:
    tried = {
        Suggestion.EASIER: match.level is not None,
        Suggestion.RANKED: match.traits.scores,
        Suggestion.LESSON: match.traits.solo and match.brain_traits.public,
        Suggestion.LARGER: match.rules.name in LARGER.values(),
        Suggestion.FOUR: match.rules.falls,
        Suggestion.DUEL: match.traits.has_guest,
        Suggestion.PUPIL: match.brain_traits.personal,
        Suggestion.MYSTERY: match.brain_traits.secret,
    }
    return {suggestion for suggestion, done in tried.items() if done}
