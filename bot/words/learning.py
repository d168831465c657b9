"""What a brain says about its own learning. Every line is derived from a real change in it."""

from collections.abc import Sequence
from functools import partial

from bot.base.match import Match, Status
from bot.base.notes import Briefing, Feat, Form, News, Rise, Trained, foremost
from bot.school.checkups import Checkup
from bot.school.progress import Grade, Measure, Progress
from bot.words import ladder, names
from bot.words.budget import Budget
from bot.words.language import N_, Message, _, number, percent
from learner.exam import Standard, forced_winner
from learner.exam.skills import Skill
from learner.games.board import Squares, halves
from learner.games.rules import Rules
from learner.methods.base import Change, ChangeKind
from learner.training.brain import Milestone
from storage.catches import KEPT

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
    Rise.PASSED: N_("I passed you on the ladder."),
    Rise.FIRST: N_("I took first place on the ladder."),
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
HABIT_CHANGES = {
    ChangeKind.HABIT_BROKEN: N_("That cures my habit of playing {square} on move {move}."),
    ChangeKind.HABIT_FORMED: N_("Playing {square} on move {move} keeps paying off. It's a habit now."),
}
# Translators: Where marks fall, square and other are only a column's number.
PUT_RIGHT = N_("You caught me on move {move}. I played {square}; now I'd play {other}.")
BY_ELIMINATION = N_("This game ruled out some of my guesses.")
ANYWHERE = N_("I guess that it counts wherever it fits.")
RELAPSED = N_("{milestone} at game {first}, but I have relapsed since.")
RECOVERED = N_("{milestone} at game {first}, and again at game {game}, after a relapse.")
STRENGTH = N_("Strength")
MEASURES = {
    Measure.STRENGTH: STRENGTH,
    Measure.BEATABLE: N_("How beatable I am"),
    Measure.WINS: N_("Wins against a casual player"),
}
GROWTH = {
    Measure.STRENGTH: N_(
        "In {n} game, my strength has gone from {first} to {now}.",
        "In {n} games, my strength has gone from {first} to {now}.",
    ),
    Measure.BEATABLE: N_(
        "In {n} game, I have gone from {first} beatable to {now}.",
        "In {n} games, I have gone from {first} beatable to {now}.",
    ),
    Measure.WINS: N_(
        "In {n} game, my wins against a casual player have gone from {first} to {now}.",
        "In {n} games, my wins against a casual player have gone from {first} to {now}.",
    ),
}
STRENGTH_KEY = N_("Strength is a rating: random moves have 0, and looking four moves ahead has 1,100.")
WEAK_SPOT_KEY = N_("A weak spot is a position in which I might throw away a win or a draw.")
AGE_KEY = N_(
    "My age counts the games that I learned from, with lessons and duels. "
    "My record counts ranked matches, finished or not."
)
SKILL_KEY = N_("This is how often I find the right move in set puzzles. At {score} a skill counts as learned.")
FORK_KEY = N_("A fork is two ways to win at once.")
TRAP_KEY = N_("A trap leaves the other side only moves that lose.")


def closing_line(match: Match, finder: str | None = None) -> str:
    """What this game changed, if anything. `finder` names whoever showed it a shape, unless that is the reader."""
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
    change, notes = _news(match), match.notes
    told = [*(_change(match, change) if change else ()), _generalised(change), _credit(match, finder)]
    return " ".join(filter(None, [*told, *_catch(match)[:1], *_boasts(notes.milestones, notes.skills)]))


def highlights(match: Match, room: Budget, finder: str | None = None, sparing: str = "") -> tuple[str, Squares]:
    """As much of the `closing_line` as has room, and the shape that this speaks of.

    Each piece of news comes before what it is `sparing`, and that comes before their details.
    """
    change, notes, detail = _news(match), match.notes, partial(room.take, sparing=sparing)
    # Naming its first shape says more than the milestone does.
    implied = [m for m in notes.milestones if m is Milestone.FIRST_SHAPE and notes.shapes is not None]
    feats = _boasts([milestone for milestone in notes.milestones if milestone not in implied], notes.skills)
    boasts, before, told, after, credit = [room.take(*feats[:1])], None, None, None, None
    *fuller, caught = _catch(match) or [""]
    caught = room.take(caught) or ""
    if change and (change.shape or not caught):  # The catch says more of a move than that its habit is cured.
        *preface, main = _change(match, change)
        told = detail(main) or room.take(_change(match, change, _("this shape"))[-1])
    if caught:
        caught = detail(fuller[0], instead_of=caught) or room.take(fuller[-1], instead_of=caught) or caught
    if told:
        credit = _credit(match, finder)
        thanks = _("{who} showed me.", who=names.sentence(finder)) if credit and finder else None
        credit, after, before = detail(credit, thanks), detail(_generalised(change)), detail(*preface)
    boasts += map(detail, [*feats[1:], *_boasts(implied, ())])
    parts = {"🏅": boasts, "💡": [before, told, after, credit, caught]}
    text = "\n".join(" ".join([sign, *filter(None, said)]) for sign, said in parts.items() if any(said))
    return text, change.shape if change and told else 0


def _news(match: Match) -> Change | None:
    change = match.notes.change
    return change if change and (change.shape or change.is_to_a_habit) else None


def _catch(match: Match) -> list[str]:
    """From the fullest to the briefest."""
    if not (slip := match.catch):
        return []
    briefest = _("You caught me on move {move}.", move=slip.turn + 1)
    if not match.put_right:
        return [_("You caught me on move {move}, and I still don't see it.", move=slip.turn + 1), briefest]
    played, *others = (names.move(match.rules, square) for square in (match.moves[slip.turn], *match.notes.instead))
    return [
        _(PUT_RIGHT, move=slip.turn + 1, square=played, other=names.listed(sorted(others), "or")),
        _("You caught me on move {move}, and now I see it.", move=slip.turn + 1),
        briefest,
    ]


def _boasts(milestones: Sequence[Milestone], skills: Sequence[Skill]) -> list[str]:
    return [*(_(BOASTS[milestone]) for milestone in reversed(milestones)), *(_(SKILL_BOASTS[s]) for s in skills)]


def _credit(match: Match, finder: str | None) -> str:
    """There is none for a whole ending, spare squares and all."""
    change, shapes = match.notes.change, match.notes.shapes
    if shapes is None or not change or change.shape not in match.rules.shapes:
        return ""
    if match.notes.finder is None:
        text = N_("I stumbled on it, and it's the only shape I have.", "I stumbled on it, and I now have {n} shapes.")
    elif finder is None:
        text = N_("You showed me, and it's the only shape I have.", "You showed me, and I now have {n} shapes.")
    else:
        text = N_("{who} showed me, and it's the only shape I have.", "{who} showed me, and I now have {n} shapes.")
    return _(text, n=shapes, who=names.sentence(finder or ""))


def feat_line(feat: Feat, game: int) -> str:
    return _("Game {game}: {sentence}", game=game, sentence=_(FEATS[feat]))


def grade_line(grade: Grade) -> str:
    score = names.share(grade.score)
    return _("{score}, learned at game {game}", score=score, game=grade.learned_at) if grade.learned_at else score


def _change(match: Match, change: Change, shape: str = "") -> list[str]:
    """The sentence that tells it comes last, after any that leads up to it. `shape` stands in for a long name."""
    rules = match.rules
    if change.is_to_a_habit:
        square, move = names.square(rules, change.square), change.position.bit_count() + 1
        return [_(HABIT_CHANGES[change.kind], square=square, move=move)]
    told = _(SHAPE_CHANGES[change.kind, match.notes.shape_wins], shape=shape or names.shape(rules, change.shape))
    unseen = change.kind is not ChangeKind.SHAPE_DROPPED and change.shape & ~halves(match.position)[1]
    return [_(BY_ELIMINATION)] * bool(unseen) + [told]


def _generalised(change: Change | None) -> str:
    return _(ANYWHERE) if change and change.shape and change.amount else ""


def news_line(news: News, most: int | None = None) -> str:
    counted = N_("Between matches I practised {n} game.", "Between matches I practised {n} games.")
    return f"{_(counted, n=news.games)} {practice_gains(news, most)}".rstrip()


def practice_gains(news: News, most: int | None = None) -> str:
    gains = [_(FEATS[feat]) for feat in news.feats]
    if news.shapes and Milestone.ALL_SHAPES not in news.milestones:
        gains.append(_("I came away with one shape.", "I came away with {n} shapes.", n=news.shapes))
    if news.habits_healed:
        gains.append(_("I shook off a bad habit.", "I shook off {n} bad habits.", n=news.habits_healed))
    if most and news.feats:  # A count is never the news when there is a feat to tell.
        gains = gains[: len(news.feats)]
    return " ".join(gains[-most:] if most else gains)


def events_line(notes: Briefing) -> str | None:
    """The foremost of the events that the news of its practice leaves out."""
    feats = [feat for feat in notes.events if not notes.news or feat not in notes.news.feats]
    return _("In case you missed it: {sentences}", sentences=_(FEATS[foremost(feats)])) if feats else None


def growth(progress: Progress) -> str:
    """How far it has come, in one sentence."""
    measure, values = progress.growth
    first, now = values[min(values)], values[max(values)]
    if len(values) < 2 or progress.now.report.unbeatable:
        return verdict(progress)
    return _(GROWTH[measure], n=max(values) - min(values), first=figure(measure, first), now=figure(measure, now))


def figure(measure: Measure, value: float) -> str:
    return number(round(value)) if measure is Measure.STRENGTH else names.share(value)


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


def relapse(progress: Progress) -> str | None:
    """Why the `verdict` names another game than the milestone does."""
    standards: list[Standard] = ["flawless", "unbeatable"]
    for standard in standards:
        if (first := progress.milestones.get(Milestone(standard))) and (again := progress.since(standard)) != first:
            text = RECOVERED if again else RELAPSED
            return _(text, milestone=_(names.MILESTONES[Milestone(standard)]), first=first, game=again or 0)
    return None


def catches(progress: Progress) -> str | None:
    caught, right = progress.catches
    lately = N_("Of the last {n} times that I was caught, I have put {right} right.")
    ever = N_(
        "I have been caught {n} time, and have put {right} right.",
        "I have been caught {n} times, and have put {right} right.",
    )
    return _(lately if caught >= KEPT else ever, n=caught, right=right) if caught else None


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
    if progress.standing:
        lines[_("Ladder")] = ladder.standing(progress.standing).replace("**", "")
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
