"""What a brain says about its own learning. Every line is derived from a real change in it."""

from collections.abc import Iterable

from bot.base.match import Match, Status
from bot.base.notes import Briefing, Climb, Feat, Form, News, Trained, foremost
from bot.school.checkups import Checkup
from bot.school.progress import Grade, Progress
from bot.words import ladder, names
from bot.words.budget import Budget
from bot.words.language import N_, Message, _, number, percent
from learner.exam import forced_winner
from learner.exam.skills import Skill
from learner.games.board import Squares, halves
from learner.games.rules import Rules
from learner.methods.base import Change, ChangeKind
from learner.training.brain import Milestone
from learner.training.levels import SLIPS

BOASTS = {
    Milestone.FIRST_SHAPE: N_("Milestone: I have found my first real shape!"),
    Milestone.ALL_SHAPES: N_("Milestone: I know every shape there is!"),
    Milestone.UNBEATABLE: N_("Milestone: I have become unbeatable!"),
    Milestone.OWN_PROOF: N_("Milestone: I have proved to myself that I need never lose!"),
    Milestone.FLAWLESS: N_("Milestone: I have become flawless!"),
}
SKILL_BOASTS = {
    Skill.WIN: N_("I have learned to take a win."),
    Skill.BLOCK: N_("I have learned to block."),
    Skill.FORK: N_("I have learned to make a fork."),
    Skill.STOP_FORK: N_("I have learned to stop a fork."),
    Skill.STAY_CLEAR: N_("I have learned not to play under your winning square."),
    Skill.DODGE: N_("I have learned to dodge a losing move."),
    Skill.CORNER: N_("I have learned to spring a trap."),
    Skill.ESCAPE: N_("I have learned to see a trap coming."),
}
# News is read later, when a habit may have made it beatable again, so it is in the past tense.
FEATS: dict[Feat, Message] = {
    Milestone.FIRST_SHAPE: N_("I found my first real shape."),
    Milestone.ALL_SHAPES: N_("I found the last of the shapes."),
    Milestone.UNBEATABLE: N_("I became unbeatable."),
    Milestone.OWN_PROOF: N_("I proved to myself that I need never lose."),
    Milestone.FLAWLESS: N_("I became flawless."),
    Form.RELAPSED: N_("I became beatable again."),
    Form.RECOVERED: N_("I became unbeatable again."),
    Climb.PASSED: N_("I passed you on the ladder."),
    Climb.FIRST: N_("I took first place on the ladder."),
    Skill.WIN: N_("I learned to take a win."),
    Skill.BLOCK: N_("I learned to block."),
    Skill.FORK: N_("I learned to make a fork."),
    Skill.STOP_FORK: N_("I learned to stop a fork."),
    Skill.STAY_CLEAR: N_("I learned not to play under your winning square."),
    Skill.DODGE: N_("I learned to dodge a losing move."),
    Skill.CORNER: N_("I learned to spring a trap."),
    Skill.ESCAPE: N_("I learned to see a trap coming."),
}
# By the kind of change, and whether completing a shape is thought to win.
SHAPE_CHANGES = {
    (ChangeKind.SHAPE_SUSPECTED, True): N_("I suspect that {shape} wins."),
    (ChangeKind.SHAPE_SUSPECTED, False): N_("I suspect that {shape} loses."),
    (ChangeKind.SHAPE_CONFIRMED, True): N_("I'm now sure that {shape} wins."),
    (ChangeKind.SHAPE_CONFIRMED, False): N_("I'm now sure that {shape} loses."),
    (ChangeKind.SHAPE_DROPPED, True): N_("I used to think that {shape} wins. This game showed that it doesn't."),
    (ChangeKind.SHAPE_DROPPED, False): N_("I used to think that {shape} loses. This game showed that it doesn't."),
}
MOVE_CHANGES = {
    ChangeKind.HABIT_BROKEN: N_("That cures my habit of playing {square} on move {move}."),
    ChangeKind.HABIT_FORMED: N_("Playing {square} on move {move} keeps paying off. It's a habit now."),
    ChangeKind.LOSING_MOVE: N_("I now know that {square} loses on move {move}."),
}
LOSING_MOVE_REPLACED = N_("Playing {square} on move {move} loses. Next time I'll play {other}.")
BY_ELIMINATION = N_("This game ruled out some of my guesses.")
ANYWHERE = N_("I guess that it counts wherever it fits.")
FIRST_TO_SHOW = N_("{who} was the first to show me that pattern.")
STRENGTH = N_("Strength")
STRENGTH_KEY = N_("Strength is a rating: random moves have 0, and looking four moves ahead has 1,100.")
NOTHING_NEW = N_("That one held no surprises for me.")
WEAK_SPOT_KEY = N_("A weak spot is a position in which I might throw away a win or a draw.")
AGE_KEY = N_(
    "My age counts the games that I learned from, with lessons and duels. "
    "My record counts ranked matches, finished or not."
)
SKILL_KEY = N_("This is how often I find the right move in set puzzles. At {score} a skill counts as learned.")
FORK_KEY = N_("A fork is two ways to win at once.")
TRAP_KEY = N_("A trap leaves the other side only moves that lose.")


def closing_line(match: Match, finder: str | None = None) -> str:
    """What this game changed. `finder` names whoever showed it a shape, unless that is the reader."""
    if match.level in SLIPS:
        return _("I was holding back, so that game is unranked and taught me nothing.")
    if not match.traits.teaches:
        return _("That was my younger self, so it counts for nothing and taught me nothing.")
    if match.status is not Status.FINISHED:
        return _("An unfinished game teaches me nothing.")
    if match.notes.method_failed:
        return _("Something is wrong with my brain, so I learned nothing.")
    if match.notes.studying:
        return _("Let me think about that game…")
    if not match.was_learned:
        return _("I am frozen here, so I learned nothing.")
    change = " ".join(_change(match, match.notes.change)) if match.notes.change else ""
    # A lesson always moves its record of the moves, as `trained_line` shows.
    otherwise = _("Noted.") if match.traits.solo else _(NOTHING_NEW)
    return (
        " ".join(filter(None, [change, _generalised(match.notes.change), _credit(match, finder), *_boasts(match)]))
        or otherwise
    )


def highlights(match: Match, room: Budget, finder: str | None = None) -> tuple[str, Squares]:
    """As much of the `closing_line` as is worth noticing and has room, and the shape that this speaks of."""
    # Finding a shape says more than the milestone that it brings.
    change, first = match.notes.change, int(match.notes.shapes is None)
    boasts = [room.take(boast) for boast in _boasts(match)[:first]]
    before = told = after = credit = ""
    if change and (change.shape or change.is_to_a_move):
        *preface, main = _change(match, change)
        if told := room.take(main) or "":
            thanks = (
                _("{who} showed me.", who=names.sentence(finder)) if finder and match.notes.finder is not None else None
            )
            credit = room.take(_credit(match, finder), thanks) or ""
            after = room.take(_generalised(change)) or ""
            before = room.take(*preface) or ""
    boasts += [room.take(boast) for boast in _boasts(match)[first:]]
    return " ".join(filter(None, [before, told, after, credit, *boasts])), change.shape if change and told else 0


def _boasts(match: Match) -> list[str]:
    return [
        *(_(BOASTS[milestone]) for milestone in reversed(match.notes.milestones)),
        *skill_boasts(match.notes.skills),
    ]


def _credit(match: Match, finder: str | None) -> str:
    if (shapes := match.notes.shapes) is None:
        return ""
    if match.rules.falls:  # There, a count of shapes would jump by dozens.
        if match.notes.finder is None:
            return ""
        text = N_("You were the first to show me that pattern.") if finder is None else FIRST_TO_SHOW
    elif match.notes.finder is None:
        text = N_("I stumbled on it, and it's the only shape I have.", "I stumbled on it, and I now have {n} shapes.")
    elif finder is None:
        text = N_("You showed me, and it's the only shape I have.", "You showed me, and I now have {n} shapes.")
    else:
        text = N_("{who} showed me, and it's the only shape I have.", "{who} showed me, and I now have {n} shapes.")
    return _(text, n=shapes, who=names.sentence(finder or ""))


def skill_boasts(skills: Iterable[Skill]) -> list[str]:
    return [_(SKILL_BOASTS[skill]) for skill in skills]


def feat_line(feat: Feat, game: int) -> str:
    return _("Game {game}: {sentence}", game=game, sentence=_(FEATS[feat]))


def grade_line(grade: Grade) -> str:
    score = names.share(grade.score)
    return _("{score}, learned at game {game}", score=score, game=grade.learned_at) if grade.learned_at else score


def _change(match: Match, change: Change) -> list[str]:
    """The sentence that tells it comes last, after any that leads up to it."""
    rules, instead = match.rules, match.notes.instead
    if change.shape:
        told = _(SHAPE_CHANGES[change.kind, match.notes.shape_wins], shape=names.shape(rules, change.shape))
        unseen = change.kind is not ChangeKind.SHAPE_DROPPED and change.shape & ~halves(match.position)[1]
        return [_(BY_ELIMINATION)] * bool(unseen) + [told]
    if change.is_to_a_move:
        replaced = change.kind is ChangeKind.LOSING_MOVE and len(instead) == 1
        text = LOSING_MOVE_REPLACED if replaced else MOVE_CHANGES[change.kind]
        square, other = names.square(rules, change.square), names.squares(rules, instead)
        return [_(text, square=square, move=change.position.bit_count() + 1, other=other)]
    if change.kind is ChangeKind.NEW_POSITIONS:
        return [_("I added a position to my memory.", "I added {n} positions to my memory.", n=change.amount)]
    return [_("I rate some moves a little differently now.")]


def _generalised(change: Change | None) -> str:
    return _(ANYWHERE) if change and change.shape and change.amount else ""


def news_line(news: News, most: int | None = None) -> str:
    counted = N_("While you were away I practised {n} game.", "While you were away I practised {n} games.")
    return f"{_(counted, n=news.games)} {practice_gains(news, most)}"


def practice_gains(news: News, most: int | None = None) -> str:
    gains = [_(FEATS[feat]) for feat in news.feats]
    if news.shapes and Milestone.ALL_SHAPES not in news.milestones:
        gains.append(_("I came away with one shape.", "I came away with {n} shapes.", n=news.shapes))
    if news.habits_healed:
        gains.append(_("I shook off a bad habit.", "I shook off {n} bad habits.", n=news.habits_healed))
    if news.positions and not gains:
        gains.append(_("I met a new position.", "I met {n} new positions.", n=news.positions))
    if most and news.feats:  # A count is never the news when there is a feat to tell.
        gains = gains[: len(news.feats)]
    return " ".join(gains[-most:] if most else gains) or _("There was no breakthrough.")


def events_line(notes: Briefing) -> str | None:
    """The foremost of the events that the news of its practice leaves out."""
    feats = [feat for feat in notes.events if not notes.news or feat not in notes.news.feats]
    return _("In case you missed it: {sentences}", sentences=_(FEATS[foremost(feats)])) if feats else None


def verdict(progress: Progress) -> str:
    """The exam's judgement, in a line."""
    report = progress.now.report
    if not progress.now.games:
        return _("Newborn. I know where I may put a mark, and nothing else.")
    if report.unbeatable is None:
        return _("On a board this large I claim no mastery.")
    unbeatable, flawless = progress.since("unbeatable"), progress.since("flawless")
    if (favoured := forced_winner(progress.rules)) is not None:
        if not report.flawless:
            return _("Still beatable.")
        text = N_("Flawless since game {game}, but {side} can force a win in this game.")
        return _(text, game=flawless, side=favoured.name)
    if report.flawless and unbeatable != flawless:
        return _("Flawless since game {game}, unbeatable since game {earlier}.", game=flawless, earlier=unbeatable)
    if report.flawless:
        return _("Flawless since game {game}.", game=flawless)
    if report.unbeatable:
        return _("Unbeatable since game {game}, but not flawless: I can still let a win slip.", game=unbeatable)
    if report.weak_spots == 0:
        return _("Beatable, but only because I make some of my moves at random.")
    if progress.now.bad_habits:
        return _("Beatable, and a bad habit isn't helping.")
    return _("Beatable again.") if progress.milestones.get(Milestone.UNBEATABLE) else _("Still beatable.")


def facts(progress: Progress) -> dict[str, str]:
    now, record, lately = progress.now, progress.record, progress.lately
    age = N_(
        "{n} game: {people} with people, {practice} in practice",
        "{n} games: {people} with people, {practice} in practice",
    )
    lines = {
        _("Age"): _(age, n=now.games, people=now.people_games, practice=now.practice_games),
        _("Ranked matches"): _(
            "{tally}. I win {share}", tally=names.tally(record), share=names.share(record.won / record.games)
        )
        if record.games
        else _("no matches yet"),
    }
    if progress.ascent:
        lines[_("Ladder")] = ladder.standing(progress.ascent.standing).replace("**", "")
    if lately.games:
        text = N_("I won {won} of the last {games} ({share})")
        lines[_("Lately")] = _(text, won=lately.won, games=lately.games, share=names.share(lately.won / lately.games))
    if now.report.strength is not None:
        lines[_(STRENGTH)] = number(now.report.strength)
    for label, rates in (
        (_("Against random moves"), now.against_random),
        (_("Against a casual player"), now.against_casual),
    ):
        if rates:
            lines[label] = _("I win {wins}, lose {losses}", wins=names.share(rates.win), losses=names.share(rates.loss))
    if now.report.weak_spots is not None:
        lines[_("Weak spots left")] = number(now.report.weak_spots)
    if now.bad_habits:
        lines[_("Bad habits")] = number(len(now.bad_habits))
    if Milestone.OWN_PROOF in progress.milestones and (now.claims_unbeatable or not now.report.unbeatable):
        lines[_("My own claim")] = (
            _("I have proved that I need not lose") if now.claims_unbeatable else _("no proof that I'm safe")
        )
    if progress.resting:
        lines[_("Practice")] = _("resting, with nothing left to learn")
    return lines


def facts_key(progress: Progress) -> str:
    """Whatever in `facts` might puzzle a newcomer."""
    key = []
    if progress.now.report.weak_spots is not None:
        key.append(_(WEAK_SPOT_KEY))
    if progress.now.report.strength is not None:
        key.append(_(STRENGTH_KEY))
    if progress.now.people_games != progress.record.games:
        key.append(_(AGE_KEY))
    return " ".join(key)


def comparable(checkup: Checkup, rules: Rules) -> dict[str, str]:
    """Short figures, for before and after."""
    report, rates = checkup.report, checkup.against_random
    lines = {
        _("Age in games"): number(checkup.games),
        **({} if report.strength is None else {_(STRENGTH): number(report.strength)}),
        _("Wins against random"): names.share(rates.win),
        _("Losses to random"): names.share(rates.loss),
    }
    if casual := checkup.against_casual:
        lines[_("Wins against casual")] = names.share(casual.win)
        return lines | {_(names.SKILLS[skill]): names.share(score) for skill, score in (report.skills or {}).items()}
    safe = report.unbeatable and forced_winner(rules) is None
    verdict = _("flawless") if report.flawless else _("unbeatable") if safe else _("beatable")
    return lines | {_("Weak spots"): number(report.weak_spots or 0), _("Verdict"): verdict}


def trained_heading(match: Match) -> str:
    if all(move.strength is None for move in match.notes.trained):
        return _("How I now rate my moves, from -99 to +99:")
    return _("At 100% a move becomes a habit:")


def trained_line(match: Match, move: Trained) -> str:
    """Where a lesson has left one move."""
    name = names.square(match.rules, match.moves[move.turn])
    if move.mistake:
        name = _("{square} (a blunder)", square=name)
    if move.strength is not None:
        # Translators: In place of 100%, beside a move that has become a habit.
        figure = _("ready:") if move.strength >= 1 else percent(min(max(0.0, move.strength), 0.99))
        return f"{names.meter(move.strength, 5)} {figure} {name}"
    rating = names.rating(move.value)
    if move.would_play:
        rating = _("{rating}, now my first choice", rating=rating)
    return names.labelled(names.sentence(name), rating)
