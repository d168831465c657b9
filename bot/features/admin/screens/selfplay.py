"""The progress of an admin's self-play."""

from discord import ButtonStyle

from bot.base.games import rules_of
from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.cards import GREEN, GREY, Screen, button, card, lines, row, start_button
from bot.chat.glossary import Topic, explain
from bot.features.play.screens import match
from bot.features.reports.screens.practice import medals
from bot.school.checkups import Checkup
from bot.school.practice import Ending, Run
from bot.words import budget, learning, names, refusals
from bot.words.budget import Budget
from bot.words.language import N_, _, percent
from learner.games.board import Side
from learner.games.opponents import LIMITED_DEPTH
from learner.games.rules import Rules

BAR_CELLS = 10
ENDINGS = {
    Ending.FINISHED: N_("**I practised {n} game.**", "**I practised {n} games.**"),
    Ending.STOPPED: N_(
        "**Stopped after {n} game.** I keep what I learned.", "**Stopped after {n} games.** I keep what I learned."
    ),
    Ending.FAILED: N_(
        "**Practice broke down after {n} game.** I keep what I learned.",
        "**Practice broke down after {n} games.** I keep what I learned.",
    ),
}
AGAINST = {
    "self": N_("{game} against myself"),
    "random": N_("{game} against random moves"),
    "casual": N_("{game} against a casual player"),
    "minimax": N_("{game} against minimax"),
}


def selfplay(run: Run, live: bool = True) -> Screen:
    """Not `live`: the message can no longer be edited unless someone clicks it."""
    if run.ending is Ending.GONE:
        return match.gone(Refusal(Reason.NO_SUCH_GAME), private=False)
    rules, job = rules_of(run.brain), run.job
    against = _against(rules, job.opponent)
    if run.ending is None:
        done = job.played / job.games
        return card(
            lines(
                _("🏋️ **Practising** · {pairing}", pairing=against),
                f"{names.meter(done, BAR_CELLS)} **{percent(int(100 * done) / 100)}** · "
                + _("{done} of {total}", done=job.played, total=job.games),
                None if run.seconds_left is None else names.time_left(run.seconds_left),
                _("-# Matches go on meanwhile.")
                if live
                else _("-# I'm still at it, but I can't keep this message up to date."),
            ),
            row(
                button(_("Stop"), actions.STOP.id(run.number), ButtonStyle.danger),
                None if live else button(_("Refresh"), actions.REFRESH.id(run.number)),
            ),
        )
    room = Budget(budget.CARD, heading := lines(_(ENDINGS[run.ending], n=job.played), f"-# {against}"))
    return card(
        lines(heading, *map(room.take, _before_and_after(rules, run.before, run.after))),
        row(start_button(_("Play me"), actions.PLAY, rules, Side.X), explain(Topic.FIGURES)),
        colour=GREEN if run.ending is Ending.FINISHED else GREY,
    )


def _against(rules: Rules, opponent: str) -> str:
    text = AGAINST.get(opponent, N_("{game} against the {method} method"))
    if opponent == "minimax" and not rules.small:
        text = N_("{game} against minimax, limited to depth {depth}")
    return _(text, game=names.game(rules), method=opponent, depth=LIMITED_DEPTH)


def busy(refusal: Refusal, number: int) -> Screen:
    return card(
        refusals.explain(refusal), row(button(_("Stop"), actions.STOP.id(number), ButtonStyle.danger)), colour=GREY
    )


def _before_and_after(rules: Rules, before: Checkup | None, after: Checkup | None) -> list[str]:
    if not before or not after:
        return []
    old, new = learning.comparable(before, rules), learning.comparable(after, rules)
    return [
        _("-# Before → after"),
        *(names.labelled(name, f"{old[name]} → **{new[name]}**") for name in new),
        *medals(before, after),
    ]
