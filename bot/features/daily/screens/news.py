"""A server's day in a few lines, for its post and for the home screen."""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot import charts
from bot.base.games import rules_of
from bot.base.notes import Form
from bot.base.servers import DIRECT_MESSAGES
from bot.chat import actions
from bot.chat.boards import in_emoji
from bot.chat.cards import Look, Picture, Screen, button, lines
from bot.features.daily.digest import Digest
from bot.features.daily.posing import RULES, position_in
from bot.features.daily.screens import puzzle
from bot.features.mystery.seasons import Season
from bot.features.play.screens import next_steps, results
from bot.words import budget, ladder, learning, names, reasons
from bot.words.budget import Budget
from bot.words.language import N_, _
from storage.puzzles import Puzzle

NAMED = 3
# By the way that its rating went.
RISES = {
    1: N_("📈 {game}: my rating rose by {points}, and I am {place}."),
    0: N_("🪜 {game}: I am {place}."),
    -1: N_("📉 {game}: my rating fell by {points}, and I am {place}."),
}
# Translators: The blank holds one name or several.
PUT_RIGHT, BEATEN, AMBUSHED = (
    N_(
        "💡 I have put right a move on which I was caught by {people}.",
        "💡 I have put right {n} moves on which I was caught by {people}.",
    ),
    N_("🏆 Yesterday I lost to {people}."),
    N_("🪤 I was ambushed by {people}."),
)
# By whether the brain has solved it.
RACES = {
    False: N_("🔮 {game}: one member has it, and I don't.", "🔮 {game}: {n} members have it, and I don't."),
    True: N_("🔮 {game}: I have it, and so does one member.", "🔮 {game}: I have it, and so do {n} members."),
}
LONE_RACES = {False: N_("🔮 {game} is still unsolved."), True: N_("🔮 {game}: only I have solved it.")}


def post(look: Look, digest: Digest, posed: Puzzle) -> Screen:
    """The puzzle comes last, since Discord puts a picture under all the text."""
    look, position, last = look.as_painted, position_in(posed), posed.moves[-1]
    heading = lines(puzzle.title(digest.number), puzzle.task(look, posed))
    room = Budget(budget.CARD, heading)
    told, allowed = news(look, digest, room), look.settings.channels
    plays_here = not allowed or look.settings.announcements in allowed
    picture = Picture(
        partial(charts.board, RULES, position, last),
        "puzzle.png",
        reasons.stacks(RULES, position),
        in_emoji(look, RULES, position, last),
    )
    buttons = [
        next_steps.puzzle_button(ButtonStyle.primary),
        next_steps.climb_button(RULES) if plays_here else None,
        _home(),
        next_steps.mystery_button() if digest.mystery else None,
    ]
    return Screen(text=lines(*told, heading, room.take(puzzle.source(posed))), picture=picture, buttons=buttons)


def news(look: Look, digest: Digest, room: Budget) -> list[str]:
    """The weightiest first. Each line is made brief before any is left out."""
    solvers, gain = digest.solvers, digest.learned
    counted = _("✅ {n} member solved yesterday's puzzle.", "✅ {n} members solved yesterday's puzzle.", n=len(solvers))
    people = look.some_of(solvers, NAMED)
    champion = room.take(_champion(look, digest))
    learned = room.take(_learned(digest))
    best = None if look.viewer.server == DIRECT_MESSAGES else room.take(_best(look, digest))
    defeats = [] if look.viewer.server == DIRECT_MESSAGES else [*map(room.take, _defeats(look, digest))]
    solved = room.take(counted if solvers else None)
    streak = room.take(
        _("🔥 Our streak: **{n} day**.", "🔥 Our streak: **{n} days**.", n=digest.streak) if digest.streak else None
    )
    rise = room.take(_rise(digest))
    race = room.take(digest.mystery and _race(look, digest.mystery))
    passed = credit = None
    if look.viewer.server != DIRECT_MESSAGES:
        # Translators: The blank holds one name or several.
        named = _("✅ Yesterday's puzzle fell to {people}.", people=names.listed(people))
        solved = solved and (room.take(named, instead_of=solved) or solved)
        passed = room.take(results.passing(look, digest.passed) if digest.passed else None)
        credit = room.take(
            _("-# That game was with {who}.", who=look.who(gain.person)) if learned and gain and gain.person else None
        )
    told = champion, lines(learned, credit), best, *defeats, solved, streak, rise, passed, race
    return [line for line in told if line]


def _defeats(look: Look, digest: Digest) -> list[str]:
    told = {PUT_RIGHT: digest.put_right, BEATEN: digest.winners, AMBUSHED: digest.ambushers}
    return [
        _(text, n=len(people), people=names.listed(look.some_of(list(dict.fromkeys(people)), NAMED)))
        for text, people in told.items()
        if people
    ]


def _best(look: Look, digest: Digest) -> str | None:
    if not (best := digest.best):
        return None
    # Translators: The blank holds one name or several.
    text = N_("🧗 {game}: rung {rung} is a new best for {people}.")
    people = names.listed(look.some_of(best.people, NAMED))
    return _(text, game=names.game(rules_of(best.brain)), rung=best.rung, people=people)


def _champion(look: Look, digest: Digest) -> str | None:
    champions = digest.champions
    people = look.some_of(champions, NAMED)
    text = N_("👑 {who} share last month's title.") if champions[1:] else N_("👑 {who} is last month's champion.")
    return _(text, who=names.listed(people)) if champions else None


def _learned(digest: Digest) -> str | None:
    if not (gain := digest.learned):
        return None
    sign = "📉" if gain.feat is Form.RELAPSED else "🏅"
    return f"{sign} {names.labelled(names.game(rules_of(gain.brain)), _(learning.FEATS[gain.feat]))}"


def _rise(digest: Digest) -> str | None:
    if not digest.rise or not digest.rise[1].place:
        return None
    brain, rated = digest.rise
    text = RISES[max(-1, min(1, rated.change))]
    return _(text, game=names.game(rules_of(brain)), points=abs(rated.change), place=ladder.place(rated))


def _race(look: Look, season: Season) -> str:
    game, mine = names.game(season.rules), season.solved_in is not None
    if not season.answer:
        return _(RACES[mine] if season.solvers else LONE_RACES[mine], n=season.solvers, game=game)
    if not season.podium:
        return _("🔮 {game} is over.", game=game)
    return _("🔮 {game} is over, and {who} won it.", game=game, who=look.who(season.podium[0].person))


def _home() -> ui.Button[Any]:
    return button(_("More"), actions.HELP.id())
