"""What a brain says about its own learning. Every line is derived from a real change in it."""

from collections.abc import Iterable, Sequence

from bot.core.checkups import Checkup
from bot.core.reports import Grade, Progress
from bot.core.state import Match, News, Trained
from bot.words import names
from learner.board import mover
from learner.brain import Milestone
from learner.methods.base import Change, ChangeKind
from learner.skills import LEARNED, Skill
from storage.matches import Kind, Status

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
FORK_KEY = "A fork is two ways to win at once."
TRAP_KEY = "A trap leaves the other side only moves that lose."


def closing_line(match: Match) -> str:
    """What this game changed."""
    if match.row.kind is Kind.UNRANKED:
        return "That was my younger self, so it counts for nothing and taught me nothing."
    if match.row.status is not Status.FINISHED:
        return "An unfinished game teaches me nothing."
    if match.row.learned is None:
        return "I am frozen here, so I learned nothing."
    change = _change(match, match.notes.change) if match.notes.change else ""
    boast = f"Milestone: {BOASTS[match.notes.milestones[-1]]}!" if match.notes.milestones else ""
    # A lesson always moves its record of the moves, as `trained_line` shows.
    otherwise = "Noted." if match.row.kind is Kind.LESSON else "Honestly? Nothing new in that one."
    return " ".join(filter(None, [change, boast, *skill_boasts(match.notes.skills)])) or otherwise


def skill_boasts(skills: Iterable[Skill]) -> list[str]:
    return [SKILL_BOASTS[skill] for skill in skills]


def grade_line(grade: Grade) -> str:
    line = "{score}, learned at game {game:,}" if grade.learned_at else "{score}"
    return line.format(score=names.share(grade.score), game=grade.learned_at)


def report_card_key(progress: Progress) -> str:
    key = "This is how often I find the right move in set puzzles. At {mark} a skill counts as learned. {term}"
    return key.format(mark=names.share(LEARNED), term=FORK_KEY if progress.rules.completing_wins else TRAP_KEY)


def _change(match: Match, change: Change) -> str:
    shape = names.shape(match.rules, change.shape) if change.shape else ""
    ends = "wins" if match.notes.shape_wins else "loses"
    move = f"{names.square(match.rules, change.square)} on move {change.position.bit_count() + 1}"
    return {
        ChangeKind.HABIT_BROKEN: f"That cures my habit of playing {move}.",
        ChangeKind.HABIT_FORMED: f"Playing {move} keeps paying off. It's a habit now.",
        ChangeKind.SHAPE_DROPPED: f"I was wrong: {shape} ends nothing. Dropped.",
        ChangeKind.SHAPE_SUSPECTED: f"I suspect that {shape} {ends}. Noted.",
        ChangeKind.SHAPE_CONFIRMED: f"So {shape} really {ends}. Confirmed.",
        ChangeKind.LOSING_MOVE: f"Now I know that {mover(change.position).name} loses by playing {move}.",
        ChangeKind.NEW_POSITIONS: f"I met {names.count(change.amount, 'position')} that I had never seen.",
        ChangeKind.VALUES_MOVED: "No revelation, but I rate some moves a little differently now.",
    }[change.kind]


def news_line(news: News) -> str:
    gains = [BOASTS[milestone] for milestone in news.milestones[-2:]]
    if news.shapes and Milestone.ALL_SHAPES not in news.milestones:
        gains.append(f"I now believe in {names.count(news.shapes, 'shape')}")
    if news.habits_healed:
        gains.append(f"I shook off {names.count(news.habits_healed, 'bad habit')}")
    if news.positions and len(gains) < 2:
        gains.append(f"I met {names.count(news.positions, 'new position')}")
    practised = f"While you were away I practised {names.count(news.games, 'game')}."
    return f"{practised} {gains_line(gains, news.skills)}"


def gains_line(gains: Sequence[str], skills: Iterable[Skill]) -> str:
    sentences = [f"{names.listed(gains)}."] * bool(gains) + skill_boasts(skills)
    return " ".join(sentences) or "No breakthrough."


def verdict(progress: Progress) -> str:
    """The exam's judgement, in a line."""
    report = progress.now.report
    if not progress.now.games:
        return "Newborn. I know where I may put a mark, and nothing else."
    if report.unbeatable is None:
        return "On a board this large I claim no mastery."
    unbeatable, flawless = progress.since("unbeatable"), progress.since("flawless")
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
        "Against people": f"{names.tally(record)}. I win {names.share(record.won / record.games)}"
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


def comparable(checkup: Checkup) -> dict[str, str]:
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
    verdict = "flawless" if report.flawless else "unbeatable" if report.unbeatable else "beatable"
    return lines | {"Weak spots": f"{report.weak_spots:,}", "Verdict": verdict}


def trained_heading(match: Match) -> str:
    if all(move.strength is None for move in match.notes.trained):
        return "How I now rate my moves, from -99 to +99:"
    return "My moves. At 100% one becomes a habit:"


def trained_line(match: Match, move: Trained) -> str:
    """Where a lesson has left one move."""
    name = names.square(match.rules, match.row.moves[move.turn]) + (" (a blunder)" if move.mistake else "")
    if move.strength is None:
        return f"{names.sentence(name)}: {names.rating(move.value)}" + (", now my first choice" * move.would_play)
    return f"{names.meter(move.strength, 5)} {max(0.0, move.strength):.0%} {name}"
