"""What goes on in a brain: how it grew up, what it believes, and its habits."""

from collections.abc import Sequence
from functools import partial

from bot import charts
from bot.base.games import has_a_number, pooled, rules_of
from bot.chat import actions
from bot.chat.boards import TARGET, in_emoji, with_target
from bot.chat.cards import AMBER, Look, Picture, Screen, button, byline, card, lines, row, start_button
from bot.chat.drawings import drawn, on_boards
from bot.features.reports.logic import ListedHabit
from bot.school.commentary import Growth
from bot.school.progress import Mind
from bot.words import budget, names
from bot.words.budget import Budget
from bot.words.language import N_, _, percent
from learner.exam.judges import judge_for
from learner.games.board import mover
from learner.games.patterns import pattern_in
from learner.games.rules import Rules
from learner.registry import traits
from storage.brains import BrainRef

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


def growing_up(look: Look, state: Mind, grown: Growth, catcher: int | None) -> Screen:
    look, rules, options = look.as_painted, grown.rules, grown.today.options
    mark, choice = look.mark(rules, mover(grown.puzzle.position)), _some_squares(rules, options)
    if len(options) == len(grown.today.ratings):
        answer = N_("As {mark}, I would play anywhere.")
    elif grown.puzzle.answers and not set(options) <= grown.puzzle.answers:
        answer = N_("As {mark}, I would play {squares}, and may still go wrong.")
    else:
        answer = N_("As {mark}, I would now play {squares}.")
    caught = _("**I was once caught here by {who}.**", who=look.who(catcher)) if grown.catch else None
    heading = lines(caught or _("**Watch me grow up.**"), _(answer, mark=mark, squares=choice))
    described = _("The bars show how I rated each move here, at each age from newborn to today.")
    room = Budget(budget.CARD, heading, described, about := byline(state.brain, rules))
    picture = Picture(
        partial(charts.growing_up, grown),
        "growing-up.gif",
        described,
        in_emoji(look, rules, grown.puzzle.position, pointers=dict.fromkeys(options, TARGET)),
    )
    return Screen(
        text=lines(heading, f"-# {described}", room.take(_beliefs(state)), room.take(_credit(look, state)), about),
        picture=picture,
        buttons=[button(_("What I believe"), actions.BELIEFS.id(rules))] if has_a_number(rules) else [],
    )


def mind(look: Look, state: Mind) -> Screen:
    rules, options, beliefs = rules_of(state.brain), state.opening.options, _beliefs(state)
    opening = (
        _("I would open anywhere.")
        if len(options) == len(state.opening.ratings)
        else _("I would open in {squares}.", squares=_some_squares(rules, options))
    )
    picture = Picture(partial(charts.portrait, state), "brain.png", beliefs, _sketches(state))
    has_one = state.beliefs if traits(state.brain.method).finds_shapes else state.weights
    text = lines(f"**{beliefs}** {opening}", _credit(look, state), byline(state.brain, rules))
    return Screen(text=text, picture=picture if has_one else None)


def _some_squares(rules: Rules, options: Sequence[int]) -> str:
    return names.listed([names.square(rules, n) for n in options[:4]] + [_("a few others")] * (len(options) > 4), "or")


def _credit(look: Look, state: Mind) -> str | None:
    finders = [f"{look.who(person)} ({count})" for person, count in state.finders[:FINDERS_LISTED]]
    return _("🔎 These people showed me shapes: {people}.", people=names.listed(finders)) if finders else None


def _beliefs(state: Mind) -> str:
    if (kind := traits(state.brain.method)).finds_shapes:
        held = pooled(rules_of(state.brain), state.beliefs)
        counted = N_(
            "I believe in {n} shape, and have confirmed {sure}.", "I believe in {n} shapes, and have confirmed {sure}."
        )
        beliefs = _(counted, n=len(held), sure=sum(belief.confirmed for belief in held))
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
    return beliefs


def _sketches(state: Mind) -> str | None:
    """Its beliefs in emoji, for where there is no picture."""
    rules = rules_of(state.brain)
    if not (shapes := [b.shape for b in sorted(pooled(rules, state.beliefs), key=lambda b: not b.confirmed)]):
        return None
    sketch = (
        drawn([pattern_in(shape, rules.columns) for shape in shapes[:2]]) if rules.falls else on_boards(rules, shapes)
    )
    return lines(_("-# Some of them:"), sketch)


def habits(
    look: Look, brain: BrainRef, listed: list[ListedHabit], total: int, relapsed: bool = False, place: int = 0
) -> Screen:
    """One at a time."""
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
    bad, unjudged = (
        N_("**I have {n} bad habit.**", "**I have {n} bad habits.**"),
        N_("**I have {n} habit.**", "**I have {n} habits.**"),
    )
    heading = _(bad if judged else unjudged, n=total)
    if not total:
        dare = _("Think you can give me one? Try {command}.", command=names.command("teach", rules))
        none = _("**I have no bad habits.**") if judged else _("**I have no habits.**")
        none = _(UNSETTLED) if relapsed else none
        heading = f"{none} {dare}" if look.may_teach else none
    heading = lines(heading, byline(brain, rules))
    if not listed:
        return card(heading)
    place %= len(listed)
    is_cured = listed[place].habit.strength < 1
    room = Budget(budget.CARD, heading, entry := (_cured if is_cured else _habit)(look, brain, listed[place]))
    notes = (
        ()
        if is_cured
        else (
            None if judged else _("-# This board is too large to tell which of them are mistakes."),
            f"{_('-# A habit takes over at 100%.')} "
            + _(FROZEN_HABITS if look.settings.frozen else N_("Practice wears it down.")),
        )
    )
    following = button(_("Next"), actions.HABIT.id(rules, (place + 1) % len(listed))) if listed[1:] else None
    side = mover(listed[place].habit.position).other
    buttons = row(start_button(_("Play me"), actions.PLAY, rules, side), following)
    return card(heading, entry, lines(*map(room.take, notes)), buttons, colour=AMBER)


def _cured(look: Look, brain: BrainRef, entry: ListedHabit) -> str:
    rules, habit = rules_of(brain), entry.habit
    used_to = N_("**Cured:** as {mark} I used to play **{square}** 🎯.")
    facts = N_("Taught by {people} · has cost me {n} game", "Taught by {people} · has cost me {n} games")
    return lines(
        with_target(look, rules, habit.position, habit.square),
        _(used_to, mark=look.mark(rules, mover(habit.position)), square=names.square(rules, habit.square)),
        _(facts, n=habit.cost, people=names.listed(look.some_of(entry.teachers, 3)) or _("someone")),
    )


def _habit(look: Look, brain: BrainRef, entry: ListedHabit) -> str:
    rules, habit = rules_of(brain), entry.habit
    teachers = look.some_of(entry.teachers, 3)
    facts = PICKED_UP if entry.from_matches else HABIT_FACTS
    return lines(
        with_target(look, rules, habit.position, habit.square),
        _(
            HABITS[entry.verdict],
            mark=look.mark(rules, mover(habit.position)),
            square=names.square(rules, habit.square),
        ),
        _(facts, n=habit.cost, people=names.listed(teachers) or _("someone"), strength=percent(habit.strength)),
        None
        if look.settings.frozen
        else _("One loss would end it.", "{n} losses in a row would end it.", n=entry.losses_left),
        _("Another habit is waiting to take its place.") if entry.has_an_heir else None,
    )
