"""Practice with an audience: the progress of self-play, and one game move by move."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.base.games import CLASSIC, rules_of
from bot.base.notes import News
from bot.base.refusals import Refusal
from bot.chat import actions
from bot.chat.cards import BLURPLE, GREEN, GREY, Look, Screen, board, button, card, lines, row, start_button
from bot.chat.drawings import pattern_of
from bot.chat.glossary import Topic, explain
from bot.school.checkups import Checkup
from bot.school.practice import Ending, Run, Showing
from bot.words import budget, learning, names, refusals
from bot.words.budget import Budget
from bot.words.language import N_, _, percent
from learner.games.board import SIDES, Game, Side, trace
from learner.games.opponents import LIMITED_DEPTH
from learner.games.rules import Rules

BAR_CELLS = 10
MEDALS_SHOWN = 3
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
        *_medals(before, after),
    ]


def _medals(before: Checkup, after: Checkup) -> list[str]:
    return [f"🏅 {learning.feat_line(feat, game)}" for game, feat in after.feats_after(before)[-MEDALS_SHOWN:]]


def watch(look: Look, rules: Rules, showing: Showing, move: int) -> Screen:
    """The game after that many moves."""
    heading = lines(
        _("👀 **Me against myself**"),
        f"-# {names.goal(rules)}. " + _("While I have things to learn, I try odd moves on purpose."),
    )
    return frame(look, rules, showing.game, move, heading, _moral(showing))


def frame(look: Look, rules: Rules, game: Game, move: int, heading: str, ending: str) -> Screen:
    """A game after that many moves. The `ending` goes under its last."""
    moves, position = game.moves, trace(game.moves)[move]
    over = move == len(moves)
    status = _(
        "Move {move}: {mark} takes {square}.",
        move=move,
        mark=look.mark(SIDES[(move - 1) % 2]),
        square=names.square(rules, moves[move - 1]),
    )
    if over:
        winner = game.outcome.winner
        status += " " + (_("**A draw.**") if winner is None else _("{mark} **wins.**", mark=look.mark(winner)))
    return card(
        lines(heading, pattern_of(rules), status),
        *board(look, rules, position, moves[move - 1], rules.ending_squares(position)),
        ending if over else None,
        colour=GREEN if over else BLURPLE,
    )


def _moral(showing: Showing) -> str:
    if not showing.practised:
        return "💡 " + _("I am frozen here, so I learned nothing.")
    before, after = showing.practised.before, showing.practised.after
    gains = News(
        shapes=after.shapes * (after.shapes != before.shapes), positions=max(0, after.positions - before.positions)
    )
    medals = _medals(before, after)
    summary = learning.practice_gains(gains) if gains != News() or not medals else ""
    return lines((_("💡 That was game {game}.", game=after.games) + f" {summary}").strip(), *medals)


def skipped(runs: Sequence[Run]) -> Screen:
    """The demo's report of a day that it skipped."""
    text = [_("🌙 **A day went by.**")]
    for run in runs:
        game = names.game(rules_of(run.brain))
        text.append(
            _("I practised {n} game of {game}.", "I practised {n} games of {game}.", n=run.job.played, game=game)
        )
        text += _medals(run.before, run.after) if run.before and run.after else []
    if not runs:
        text.append(_("I did no practice. I earn it by being played, for as long as I have something to learn."))
    play = start_button(_("Play"), actions.PLAY, CLASSIC, Side.X)
    return card(
        lines(*map(Budget(budget.CARD).take, text)), row(play, button(_("Skip another day"), actions.SKIP.id()))
    )
