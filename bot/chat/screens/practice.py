"""Practice with an audience: the progress of self-play, and one game move by move."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.actions import Action
from bot.chat.screens.drawings import pattern_of
from bot.chat.screens.parts import (
    BLURPLE,
    GREEN,
    GREY,
    Look,
    Screen,
    board,
    button,
    card,
    lines,
    row,
    start_button,
)
from bot.core.games import rules_of
from bot.core.growth.checkups import Checkup
from bot.core.growth.practice import Showing
from bot.core.growth.trainer import Ending, Run
from bot.core.play.state import News
from bot.core.refusals import Refusal
from bot.words import learning, names, refusals
from learner.board import SIDES, Game, Side, trace
from learner.rules import Rules, built_in

BAR_CELLS = 10


def selfplay(run: Run, number: int, live: bool = True) -> Screen:
    """Not `live`: the message can no longer be edited unless someone clicks it."""
    rules, drill = rules_of(run.brain), run.drill
    against = f"{names.game(rules)} against {names.opponent(drill.opponent, rules)}"
    if run.ending is None:
        done = drill.played / drill.games
        return card(
            lines(
                f"🏋️ **Practising {against}**",
                f"{names.meter(done, BAR_CELLS)} **{int(100 * done)}%** · {drill.played:,} of {drill.games:,}",
                None if run.seconds_left is None else names.time_left(run.seconds_left),
                "-# Matches go on meanwhile."
                if live
                else "-# I'm still at it, but I can't keep this message up to date.",
            ),
            row(
                button("Stop", Action.STOP.id(number), ButtonStyle.danger),
                None if live else button("Refresh", Action.REFRESH.id(number)),
            ),
        )
    played = names.count(drill.played, "game")
    headline = {
        Ending.FINISHED: f"**I practised {played}** of {against}.",
        Ending.STOPPED: f"**Stopped after {played}** of {against}. I keep what I learned.",
        Ending.FAILED: f"**Practice broke down after {played}** of {against}. I keep what I learned.",
    }[run.ending]
    return card(
        lines(headline, *_before_and_after(rules, run.before, run.after)),
        row(start_button("Play me", Action.PLAY, rules, Side.X)),
        colour=GREEN if run.ending is Ending.FINISHED else GREY,
    )


def busy(refusal: Refusal, number: int) -> Screen:
    return card(refusals.explain(refusal), row(button("Stop", Action.STOP.id(number), ButtonStyle.danger)), colour=GREY)


def _before_and_after(rules: Rules, before: Checkup | None, after: Checkup | None) -> list[str]:
    if not before or not after:
        return []
    old, new = learning.comparable(before, rules), learning.comparable(after, rules)
    return [
        "-# Before → after",
        *(f"{name}: {old[name]} → **{new[name]}**" for name in new),
        *_medals(before, after),
        f"-# {learning.WEAK_SPOT_KEY}" if after.report.weak_spots is not None else "",
    ]


def _medals(before: Checkup, after: Checkup) -> list[str]:
    return [f"🏅 {learning.feat_line(feat, game)}" for game, feat in after.feats_after(before)]


def watch(look: Look, rules: Rules, showing: Showing, move: int) -> Screen:
    """The game after that many moves."""
    heading = lines(
        "👀 **Me against myself**",
        f"-# {names.goal(rules)}. While I have things to learn, I try odd moves on purpose.",
    )
    return frame(look, rules, showing.game, move, heading, _moral(showing))


def frame(look: Look, rules: Rules, game: Game, move: int, heading: str, ending: str) -> Screen:
    """A game after that many moves. The `ending` goes under its last."""
    moves, position = game.moves, trace(game.moves)[move]
    over = move == len(moves)
    status = f"Move {move}: {look.mark(SIDES[(move - 1) % 2])} takes {names.square(rules, moves[move - 1])}."
    if over:
        winner = game.outcome.winner
        status += " **A draw.**" if winner is None else f" {look.mark(winner)} **wins.**"
    return card(
        lines(heading, pattern_of(rules), status),
        *board(look, rules, position, moves[move - 1], rules.ending_squares(position)),
        ending if over else None,
        colour=GREEN if over else BLURPLE,
    )


def _moral(showing: Showing) -> str:
    if not showing.run or not (before := showing.run.before) or not (after := showing.run.after):
        return "💡 I am frozen here, so I learned nothing."
    gains = News(
        shapes=after.shapes * (after.shapes != before.shapes), positions=max(0, after.positions - before.positions)
    )
    medals = _medals(before, after)
    summary = learning.practice_gains(gains) if gains != News() or not medals else ""
    return lines(f"💡 That was game {after.games:,}. {summary}".strip(), *medals)


def skipped(runs: Sequence[Run]) -> Screen:
    """The demo's report of a day that it skipped."""
    text = ["🌙 **A day went by.**"]
    for run in runs:
        game = names.game(rules_of(run.brain))
        text.append(
            names.plural(
                run.drill.played, "I practised {n} game of {game}.", "I practised {n} games of {game}.", game=game
            )
        )
        text += _medals(run.before, run.after) if run.before and run.after else []
    if not runs:
        text.append("I did no practice. I earn it by being played, for as long as I have something to learn.")
    play = start_button("Play", Action.PLAY, built_in("classic"), Side.X)
    return card(lines(*text), row(play, button("Skip another day", Action.SKIP.id())))
