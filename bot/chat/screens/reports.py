"""Stats, announcements, the brain's portrait and its habits."""

from collections.abc import Iterator

from discord import ui

from bot.chat.screens import next_steps, results
from bot.chat.screens.drawings import drawn, on_boards, pattern_of
from bot.chat.screens.parts import AMBER, Look, Picture, Screen, byline, card, lines, small_board
from bot.core.games import pooled, rules_of
from bot.core.notes import Form
from bot.core.play.story import Bulletin, Event
from bot.core.reports import ListedHabit, Mind, Progress
from bot.core.servers import DIRECT_MESSAGES, Person, ServerSettings
from bot.words import learning, names
from bot.words.language import N_, _, percent
from bot.words.markup import moment
from learner.exam.judges import judge_for
from learner.games.board import SIDES, mover
from learner.games.patterns import pattern_in
from learner.registry import traits
from learner.training.brain import Milestone
from storage.brains import BrainRef

UNNAMED = Look(Person(0, DIRECT_MESSAGES), ServerSettings())
FINDERS_LISTED = 10
# By the result that could have been forced before the move, and after it.
HABITS = {
    None: N_("As {mark} I play **{square}** 🎯."),
    (1, 0): N_("As {mark} I play **{square}** 🎯, which turns a win into a draw."),
    (1, -1): N_("As {mark} I play **{square}** 🎯, which turns a win into a loss."),
    (0, -1): N_("As {mark} I play **{square}** 🎯, which turns a draw into a loss."),
}
HABIT_FACTS = N_(
    "Taught by {people} · strength {strength} · has cost me {n} game",
    "Taught by {people} · strength {strength} · has cost me {n} games",
)
PICKED_UP = N_(
    "Picked up in matches · strength {strength} · has cost me {n} game",
    "Picked up in matches · strength {strength} · has cost me {n} games",
)
UNSETTLED = N_("**I am beatable again,** with no bad habit to blame: my latest games have unsettled my play.")
FROZEN_HABITS = N_("I am frozen here, so no loss or practice will end one.")


def stats(progress: Progress, png: bytes | None, look: Look = UNNAMED) -> Screen:
    flawless = progress.now.report.flawless
    # The heading says since when it has met a standard, which may not be the first time that it did.
    headed = {Milestone.UNBEATABLE: progress.now.report.unbeatable, Milestone.FLAWLESS: flawless}
    reached = ((game, name) for name, game in progress.milestones.items() if game and not headed.get(name))
    medals = sorted(reached, key=lambda medal: medal[0])
    report_card = [
        f"{names.meter(grade.score, 5)} {names.labelled(_(names.SKILLS[skill]), learning.grade_line(grade), bold=True)}"
        for skill, grade in progress.skills.items()
        if not flawless  # It can miss only puzzles that its own play never reaches.
    ]
    ahead = [names.level(name) for name, game in progress.milestones.items() if not game]
    key = learning.facts_key(progress)
    text = lines(
        f"### {learning.verdict(progress)}",
        byline(progress.brain, progress.rules),
        *(names.labelled(name, fact, bold=True) for name, fact in learning.facts(progress).items()),
        key and f"-# {key}",
        *_lately(look, progress),
        *(_medal(look, progress, name, game) for game, name in medals),
        _("-# Still to come: {milestones}", milestones=names.listed(ahead)) if ahead else None,
        *([_("**Report card**"), *report_card, f"-# {learning.report_card_key(progress)}"] if report_card else []),
    )
    return Screen(text=text, picture=_curve(progress, png))


def _lately(look: Look, progress: Progress) -> Iterator[str]:
    if defeat := progress.last_defeat:
        yield _("🏆 The last person to beat me was {who}, {when}.", who=look.who(defeat.person), when=moment(defeat.at))
    if spell := progress.last_spell:
        counted = N_(
            "💤 In my last quiet spell ({when}) I practised {n} game.",
            "💤 In my last quiet spell ({when}) I practised {n} games.",
        )
        practised = _(counted, n=spell.news.games, when=moment(spell.at))
        yield f"{practised} {learning.practice_gains(spell.news, most=2)}"


def _medal(look: Look, progress: Progress, milestone: Milestone, game: int) -> str:
    text, event = N_("🏅 {milestone} at game {game}"), progress.events.get(milestone)
    if event:
        text = (
            N_("🏅 {milestone} at game {game}, with {who}")
            if event.in_match
            else N_("🏅 {milestone} at game {game}, in practice")
        )
    return _(text, milestone=_(names.MILESTONES[milestone]), game=game, who=look.who(event.person if event else None))


def _curve(progress: Progress, png: bytes | None) -> Picture | None:
    description = _(
        "A chart of how my play has changed over {n} game.",
        "A chart of how my play has changed over {n} games.",
        n=progress.now.games,
    )
    return Picture(png, "learning-curve.png", description) if png else None


def announcement(look: Look, bulletin: Bulletin, progress: Progress, png: bytes | None) -> Screen:
    def line(event: Event) -> str:
        credit = _("That game was with {who}.", who=look.who(event.person)) if event.person else ""
        sign = "📉" if event.feat is Form.RELAPSED else "🏅"
        return f"{sign} {learning.feat_line(event.feat, event.game)} {credit}".strip()

    mastered = progress.rules.name == "classic" and any(e.feat is Milestone.FLAWLESS for e in bulletin.events)
    grateful = any(not isinstance(event.feat, Form) for event in bulletin.events)
    teachers = names.listed([look.who(teacher) for teacher in bulletin.teachers if grateful])
    text = lines(
        _("### 📣 News from my {game} brain", game=names.game(progress.rules)),
        *map(line, bulletin.events),
        results.passing(look, bulletin.passed) if bulletin.passed else None,
        teachers and _("Thank you to my teachers: {people}.", people=teachers),
        f"{_(next_steps.INVITATION)} {names.command('challenge', next_steps.FOUR)}" if mastered else None,
        f"-# {names.goal(progress.rules)}. "
        + _("Play me with {command}.", command=names.command("challenge", progress.rules)),
        pattern_of(progress.rules),
    )
    return Screen(text=text, picture=_curve(progress, png))


def mind(state: Mind, png: bytes | None, look: Look = UNNAMED) -> Screen:
    rules, options = rules_of(state.brain), state.opening.options
    if (kind := traits(state.brain.method)).finds_shapes:
        held = pooled(rules, state.beliefs)
        shapes, patterns = (
            N_(
                "I believe in {n} shape, and have confirmed {sure}.",
                "I believe in {n} shapes, and have confirmed {sure}.",
            ),
            N_(
                "I believe in {n} pattern, and have confirmed {sure}.",
                "I believe in {n} patterns, and have confirmed {sure}.",
            ),
        )
        beliefs = _(patterns if rules.falls else shapes, n=len(held), sure=sum(belief.confirmed for belief in held))
        if not state.beliefs:
            beliefs = _("I have no idea yet how this game is won.")
    elif kind.told_the_shapes:
        beliefs = _("I was told the shapes, and have only learned how much they matter.")
    elif state.weights and not state.positions:
        beliefs = _(
            "I know nothing of shapes. I have learned {n} weight.",
            "I know nothing of shapes. I have learned {n} weights.",
            n=len(state.weights),
        )
    elif state.games and not state.positions:
        beliefs = _("My method doesn't show what it has learned.")
    else:
        beliefs = _(
            "I know nothing of shapes. I keep scores for {n} position.",
            "I know nothing of shapes. I keep scores for {n} positions.",
            n=state.positions,
        )
    squares = [names.square(rules, square) for square in options[:4]] + [_("a few others")] * (len(options) > 4)
    opening = (
        _("I would open anywhere.")
        if len(options) == len(state.opening.ratings)
        else _("I would open in {squares}.", squares=names.listed(squares, "or"))
    )
    finders = [f"{look.who(person)} ({count})" for person, count in state.finders[:FINDERS_LISTED]]
    credit = _("🔎 These people showed me shapes: {people}.", people=names.listed(finders)) if finders else None
    text = lines(f"**{beliefs}** {opening}", None if png else _sketches(state), credit, byline(state.brain, rules))
    return Screen(text=text, picture=Picture(png, "brain.png", f"{beliefs} {opening}") if png else None)


def _sketches(state: Mind) -> str | None:
    """Its beliefs in emoji, for where there is no picture."""
    rules = rules_of(state.brain)
    if not (shapes := [b.shape for b in sorted(pooled(rules, state.beliefs), key=lambda b: not b.confirmed)]):
        return None
    sketch = (
        drawn([pattern_in(shape, rules.columns) for shape in shapes[:2]]) if rules.falls else on_boards(rules, shapes)
    )
    return lines(_("-# Some of them:"), sketch)


def habits(look: Look, brain: BrainRef, listed: list[ListedHabit], total: int, relapsed: bool = False) -> Screen:
    rules = rules_of(brain)
    judged = judge_for(rules).exact
    if not traits(brain.method).keeps_habits:
        return card(
            lines(
                _(
                    "**This method keeps no habits.** Lessons only move its ratings: see {command}.",
                    command=names.command("brain", rules),
                ),
                byline(brain, rules),
            )
        )
    if not listed:
        dare = _("Think you can give me one? Try {command}.", command=names.command("teach", rules))
        none = _("**I have no bad habits.**") if judged else _("**I have no habits.**")
        none = _(UNSETTLED) if relapsed else none
        return card(lines(f"{none} {dare}" if look.may_teach else none, byline(brain, rules)))
    if any(look.mark(side).startswith("<") for side in SIDES):
        # A server's own emoji takes up to 58 characters, and boards full of them would overflow the message.
        look = look._replace(settings=look.settings.model_copy(update={"marks": None}))
    entries: list[str | ui.Separator[ui.LayoutView]] = []
    for entry in listed:
        entries += [ui.Separator(), _habit(look, brain, entry)]
    bad, unjudged = (
        N_("**I have {n} bad habit.**", "**I have {n} bad habits.**"),
        N_("**I have {n} habit.**", "**I have {n} habits.**"),
    )
    return card(
        lines(
            _(bad if judged else unjudged, n=total)
            + (" " + _("Here are the strongest {shown}.", shown=len(listed)) if total > len(listed) else ""),
            byline(brain, rules),
            None if judged else _("-# This board is too large to tell which of them are mistakes."),
        ),
        *entries,
        _("-# A habit takes over at 100%.")
        + " "
        + (_(FROZEN_HABITS) if look.settings.frozen else _("Practice wears it down.")),
        colour=AMBER,
    )


def _habit(look: Look, brain: BrainRef, entry: ListedHabit) -> str:
    rules, habit = rules_of(brain), entry.habit
    teachers = [look.who(teacher) for teacher in entry.teachers[:3]] + [_("others")] * (len(entry.teachers) > 3)
    facts = PICKED_UP if entry.from_matches else HABIT_FACTS
    return lines(
        small_board(look, rules, habit.position, habit.square),
        _(HABITS[entry.verdict], mark=look.mark(mover(habit.position)), square=names.square(rules, habit.square)),
        _(facts, n=habit.cost, people=names.listed(teachers) or _("someone"), strength=percent(habit.strength)),
        None
        if look.settings.frozen
        else _("One loss would end it.", "{n} losses in a row would end it.", n=entry.losses_left),
        _("Another habit is waiting to take its place.") if entry.has_an_heir else None,
    )
