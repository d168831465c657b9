"""What a brain says about its own learning. Every line is derived from a real change in it."""

from collections.abc import Iterable

from bot.core.growth.checkups import Checkup
from bot.core.growth.reports import Grade, Progress
from bot.core.play.state import Feat, Kind, Match, News, Notes, Status, Trained
from bot.words import names
from learner.brain import Milestone
from learner.exam import forced_winner
from learner.levels import SLIPS
from learner.methods.base import Change, ChangeKind
from learner.rules import Rules
from learner.skills import LEARNED, Skill

BOASTS = {
    Milestone.FIRST_SHAPE: "I have found my first real shape",
    Milestone.ALL_SHAPES: "I know every shape there is",
    Milestone.UNBEATABLE: "I have become unbeatable",
    Milestone.OWN_PROOF: "I have proved to myself that I need never lose",
    Milestone.FLAWLESS: "I have become flawless",
}
SKILL_BOASTS = {
    Skill.WIN: "I have learned to take a win.",
    Skill.BLOCK: "I have learned to block.",
    Skill.FORK: "I have learned to make a fork.",
    Skill.STOP_FORK: "I have learned to stop a fork.",
    Skill.DODGE: "I have learned to dodge a losing move.",
    Skill.CORNER: "I have learned to spring a trap.",
    Skill.ESCAPE: "I have learned to see a trap coming.",
}
# News is read later, when a habit may have made it beatable again, so it is in the past tense.
FEATS: dict[Feat, str] = {
    Milestone.FIRST_SHAPE: "I found my first real shape.",
    Milestone.ALL_SHAPES: "I found the last of the shapes.",
    Milestone.UNBEATABLE: "I became unbeatable.",
    Milestone.OWN_PROOF: "I proved to myself that I need never lose.",
    Milestone.FLAWLESS: "I became flawless.",
    Skill.WIN: "I learned to take a win.",
    Skill.BLOCK: "I learned to block.",
    Skill.FORK: "I learned to make a fork.",
    Skill.STOP_FORK: "I learned to stop a fork.",
    Skill.DODGE: "I learned to dodge a losing move.",
    Skill.CORNER: "I learned to spring a trap.",
    Skill.ESCAPE: "I learned to see a trap coming.",
}
# By the kind of change, and whether completing a shape is thought to win.
SHAPE_CHANGES = {
    (ChangeKind.SHAPE_SUSPECTED, True): "I suspect that {shape} wins.",
    (ChangeKind.SHAPE_SUSPECTED, False): "I suspect that {shape} loses.",
    (ChangeKind.SHAPE_CONFIRMED, True): "I'm now sure that {shape} wins.",
    (ChangeKind.SHAPE_CONFIRMED, False): "I'm now sure that {shape} loses.",
    (ChangeKind.SHAPE_DROPPED, True): "I used to think that {shape} wins. This game showed that it doesn't.",
    (ChangeKind.SHAPE_DROPPED, False): "I used to think that {shape} loses. This game showed that it doesn't.",
}
MOVE_CHANGES = {
    ChangeKind.HABIT_BROKEN: "That cures my habit of playing {square} on move {move}.",
    ChangeKind.HABIT_FORMED: "Playing {square} on move {move} keeps paying off. It's a habit now.",
    ChangeKind.LOSING_MOVE: "I now know that {square} loses on move {move}, so I'd play something else there.",
}
LOSING_MOVE_REPLACED = "I now know that {square} loses on move {move}. Next time I'll play {other} there."
NOTHING_NEW = "That one held no surprises for me."
WEAK_SPOT_KEY = "A weak spot is a position in which I might throw away a win or a draw."
FORK_KEY = "A fork is two ways to win at once."
TRAP_KEY = "A trap leaves the other side only moves that lose."


def closing_line(match: Match, finder: str = "You") -> str:
    """What this game changed. `finder` names whoever showed it a shape."""
    if match.level in SLIPS:
        return "I was holding back, so that game is unranked and taught me nothing."
    if match.kind is Kind.UNRANKED:
        return "That was my younger self, so it counts for nothing and taught me nothing."
    if match.status is not Status.FINISHED:
        return "An unfinished game teaches me nothing."
    if match.notes.method_failed:
        return "My method went wrong, so I learned nothing."
    if not match.was_learned:
        return "I am frozen here, so I learned nothing."
    change = _change(match, match.notes.change) if match.notes.change else ""
    boasts = [f"Milestone: {BOASTS[milestone]}!" for milestone in match.notes.milestones]
    # A lesson always moves its record of the moves, as `trained_line` shows.
    otherwise = "Noted." if match.kind is Kind.LESSON else NOTHING_NEW
    sentences = [change, _credit(match, finder), *boasts, *skill_boasts(match.notes.skills)]
    return " ".join(filter(None, sentences)) or otherwise


def _credit(match: Match, finder: str) -> str:
    if (shapes := match.notes.shapes) is None:
        return ""
    if match.notes.finder is None:
        one, many = "I stumbled on it, and it's the only shape I have.", "I stumbled on it, and I now have {n} shapes."
    else:
        one, many = (
            "{finder} showed me, and it's the only shape I have.",
            "{finder} showed me, and I now have {n} shapes.",
        )
    return names.plural(shapes, one, many, finder=names.sentence(finder))


def skill_boasts(skills: Iterable[Skill]) -> list[str]:
    return [SKILL_BOASTS[skill] for skill in skills]


def feat_line(feat: Feat, game: int) -> str:
    return f"Game {game:,}: {FEATS[feat]}"


def grade_line(grade: Grade) -> str:
    line = "{score}, learned at game {game:,}" if grade.learned_at else "{score}"
    return line.format(score=names.share(grade.score), game=grade.learned_at)


def report_card_key(progress: Progress) -> str:
    key = "This is how often I find the right move in set puzzles. At {mark} a skill counts as learned. {term}"
    return key.format(mark=names.share(LEARNED), term=FORK_KEY if progress.rules.completing_wins else TRAP_KEY)


def _change(match: Match, change: Change) -> str:
    rules, instead = match.rules, match.notes.instead
    if change.shape:
        return SHAPE_CHANGES[change.kind, match.notes.shape_wins].format(shape=names.shape(rules, change.shape))
    if change.is_to_a_move:
        replaced = change.kind is ChangeKind.LOSING_MOVE and len(instead) == 1
        return (LOSING_MOVE_REPLACED if replaced else MOVE_CHANGES[change.kind]).format(
            square=names.square(rules, change.square),
            move=change.position.bit_count() + 1,
            other=names.squares(rules, instead),
        )
    if change.kind is ChangeKind.NEW_POSITIONS:
        return names.plural(change.amount, "I added a position to my memory.", "I added {n} positions to my memory.")
    return "I rate some moves a little differently now."


def news_line(news: News) -> str:
    one, many = "While you were away I practised {n} game.", "While you were away I practised {n} games."
    return f"{names.plural(news.games, one, many)} {practice_gains(news)}"


def practice_gains(news: News, most: int | None = None) -> str:
    gains = [FEATS[feat] for feat in news.feats]
    if news.shapes and Milestone.ALL_SHAPES not in news.milestones:
        gains.append(names.plural(news.shapes, "I came away with one shape.", "I came away with {n} shapes."))
    if news.habits_healed:
        gains.append(names.plural(news.habits_healed, "I shook off a bad habit.", "I shook off {n} bad habits."))
    if news.positions and not gains:
        gains.append(names.plural(news.positions, "I met a new position.", "I met {n} new positions."))
    return " ".join(gains[-most:] if most else gains) or "There was no breakthrough."


def events_line(notes: Notes) -> str | None:
    """The events that the news of its practice leaves out."""
    feats = [FEATS[feat] for feat in notes.events if not notes.news or feat not in notes.news.feats]
    return "In case you missed it: {feats}".format(feats=" ".join(feats)) if feats else None


def verdict(progress: Progress) -> str:
    """The exam's judgement, in a line."""
    report = progress.now.report
    if not progress.now.games:
        return "Newborn. I know where I may put a mark, and nothing else."
    if report.unbeatable is None:
        return "On a board this large I claim no mastery."
    unbeatable, flawless = progress.since("unbeatable"), progress.since("flawless")
    if (favoured := forced_winner(progress.rules)) is not None:
        if not report.flawless:
            return "Still beatable."
        text = "Flawless since game {game:,}, but {side} can force a win in this game."
        return text.format(game=flawless, side=favoured.name)
    if report.flawless:
        earlier = f", unbeatable since game {unbeatable:,}" if unbeatable != flawless else ""
        return f"Flawless since game {flawless:,}{earlier}."
    if report.unbeatable:
        return f"Unbeatable since game {unbeatable:,}, but not flawless: I can still let a win slip."
    if report.weak_spots == 0:
        return "Beatable, but only because I make some of my moves at random."
    if progress.now.bad_habits:
        return "Beatable, and a bad habit isn't helping."
    return "Beatable again." if progress.milestones.get(Milestone.UNBEATABLE) else "Still beatable."


def facts(progress: Progress) -> dict[str, str]:
    now, record, lately = progress.now, progress.record, progress.lately
    lines = {
        "Age": f"{names.count(now.games, 'game')}: "
        f"{now.people_games:,} with people, {now.practice_games:,} in practice",
        "Ranked matches": f"{names.tally(record)}. I win {names.share(record.won / record.games)}"
        if record.games
        else "no matches yet",
    }
    if lately.games:
        lines["Lately"] = f"I won {lately.won} of the last {lately.games} ({names.share(lately.won / lately.games)})"
    for opponent, rates in (("random moves", now.against_random), ("a casual player", now.against_casual)):
        if rates:
            lines[f"Against {opponent}"] = f"I win {names.share(rates.win)}, lose {names.share(rates.loss)}"
    if now.report.weak_spots is not None:
        lines["Weak spots left"] = f"{now.report.weak_spots:,}"
    if now.bad_habits:
        lines["Bad habits"] = str(len(now.bad_habits))
    if Milestone.OWN_PROOF in progress.milestones:
        lines["My own claim"] = (
            "I have proved that I need not lose" if now.claims_unbeatable else "no proof that I'm safe"
        )
    if progress.resting:
        lines["Practice"] = "resting, with nothing left to learn"
    return lines


def facts_key(progress: Progress) -> str:
    """Whatever in `facts` might puzzle a newcomer."""
    key = []
    if progress.now.report.weak_spots is not None:
        key.append(WEAK_SPOT_KEY)
    if progress.now.people_games != progress.record.games:
        key.append(
            "My age counts the games that I learned from, with lessons and duels. "
            "My record counts ranked matches, finished or not."
        )
    return " ".join(key)


def comparable(checkup: Checkup, rules: Rules | None = None) -> dict[str, str]:
    """Short figures, for before and after."""
    report, rates = checkup.report, checkup.against_random
    lines = {
        "Age in games": f"{checkup.games:,}",
        "Wins against random": names.share(rates.win),
        "Losses to random": names.share(rates.loss),
    }
    if casual := checkup.against_casual:
        lines["Wins against casual"] = names.share(casual.win)
        return lines | {names.SKILLS[skill]: names.share(score) for skill, score in (report.skills or {}).items()}
    safe = report.unbeatable and (not rules or forced_winner(rules) is None)
    verdict = "flawless" if report.flawless else "unbeatable" if safe else "beatable"
    return lines | {"Weak spots": f"{report.weak_spots:,}", "Verdict": verdict}


def trained_heading(match: Match) -> str:
    if all(move.strength is None for move in match.notes.trained):
        return "How I now rate my moves, from -99 to +99:"
    return "My moves. At 100% one becomes a habit:"


def trained_line(match: Match, move: Trained) -> str:
    """Where a lesson has left one move."""
    name = names.square(match.rules, match.moves[move.turn]) + (" (a blunder)" if move.mistake else "")
    if move.strength is None:
        return f"{names.sentence(name)}: {names.rating(move.value)}" + (", now my first choice" * move.would_play)
    return f"{names.meter(move.strength, 5)} {max(0.0, move.strength):.0%} {name}"
