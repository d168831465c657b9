"""Drawing a game, its playtest, and its launch."""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot import charts
from bot.base.games import HouseRules
from bot.chat import actions
from bot.chat.cards import AMBER, GREEN, RED, Look, Picture, Screen, button, card, lines, name_form, row, start_button
from bot.chat.drawings import drawn, pad, pattern_of
from bot.features.invent.house import FEWEST_SQUARES, MOST_SQUARES, OWN_QUOTA, SERVER_QUOTA, Prototype
from bot.words import names
from bot.words.language import N_, _
from learner.exam import forced_winner
from learner.games import mysteries
from learner.games.board import Grid, Side
from learner.games.patterns import BOARDS, Design, forms_of
from learner.games.playtest import GAMES, Flaw
from learner.games.rules import Rules

FLAWS = {
    Flaw.OVER_AT_ONCE: (
        N_("{over_at_once} of games were over as soon as they could be. Add a square, or stop it from turning.")
    ),
    Flaw.DRAWN: N_("{drawn} of games were drawn. Try a larger board, a smaller pattern, or letting it turn."),
    Flaw.ONE_SIDED: N_("One side hardly ever won. Try another board, or another pattern."),
}
FORCED_WIN = N_("With perfect play, {side} always wins.")
TOO_HARD = N_("It would be too hard to guess: a mystery has 3 or 4 squares, and {most} shapes at most.")
QUOTA = N_("-# You have room for {n} more. The limits are {own} for each member and {server} for the server.")


def drawing_board(design: Design, room: int, draft: Design | None = None) -> Screen:
    def with_(**changes: Any) -> str:
        return actions.DESIGN.id(*design._replace(**changes))

    following = design.resized(BOARDS[(BOARDS.index(design.edge) + 1) % len(BOARDS)])
    drawable = FEWEST_SQUARES <= design.drawing.bit_count() <= MOST_SQUARES
    return card(
        lines(
            _("### 🛠️ Invent a game"),
            _(
                "**Draw a pattern of {fewest} to {most} squares.** Whoever makes it first, anywhere on "
                "the board, ends the game. The buttons under the grid change the rules.",
                fewest=FEWEST_SQUARES,
                most=MOST_SQUARES,
            ),
            _("⬇️ It is played on the board of Four in a row, where marks fall.") if design.grid.falls else None,
            _(QUOTA, n=room, own=OWN_QUOTA, server=SERVER_QUOTA),
        ),
        *pad(design.pad, design.drawing, lambda drawing: with_(drawing=drawing)),
        row(
            button(_board(design.grid), actions.DESIGN.id(*following)),
            button(_("It turns") if design.turns else _("No turning"), with_(turns=not design.turns)),
            button(_("It wins") if design.wins else _("It loses"), with_(wins=not design.wins)),
        ),
        row(
            button(_("Try it out"), actions.PLAYTEST.id(*design), ButtonStyle.success, disabled=not drawable),
            button(_("My last drawing"), actions.DESIGN.id(*draft)) if draft else None,
        ),
        colour=AMBER,
    )


def playtest(look: Look, prototype: Prototype) -> Screen:
    design, rules, test = prototype
    shares, flaw = {name: names.share(share) for name, share in test._asdict().items()}, test.flaw()
    if flaw:
        verdict = _("⛔ **It's not playable.**") + f" {_(FLAWS[flaw], **shares)}"
    elif not look.settings.season_days or rules.falls:
        verdict = _("✅ **It's playable.** Publish it for everyone here.")
    elif prototype.suits_a_mystery:
        verdict = _(
            "✅ **It's playable.** Publish it for everyone here, or queue it as a mystery, which you can't win."
        )
    else:
        unfair = None if prototype.is_too_hard_to_guess else test.flaw(mysteries.FAIR)
        why = _(FLAWS[unfair], **shares) if unfair else _(TOO_HARD, most=mysteries.MOST_SHAPES)
        verdict = lines(
            _("✅ **It's playable.** Publish it for everyone here."), _("-# It won't do as a mystery.") + f" {why}"
        )
    favoured = forced_winner(rules)
    can_queue = not flaw and prototype.suits_a_mystery and look.settings.season_days
    return card(
        f"{_count(rules)} {_forms(rules)}",
        lines(
            _("In {games} test games X won {x_won}, O won {o_won}, and {drawn} were drawn.", games=GAMES, **shares),
            None if favoured is None else _(FORCED_WIN, side=favoured.name),
            verdict,
        ),
        row(
            None if flaw else button(_("Publish"), actions.ASK_TITLE.id(False, *design), ButtonStyle.success),
            button(_("Queue as a mystery"), actions.ASK_TITLE.id(True, *design)) if can_queue else None,
        ),
        row(
            button(_("Change it"), actions.DESIGN.id(*design)), button(_("See every shape"), actions.SHAPES.id(*design))
        ),
        colour=RED if flaw else GREEN,
    )


def _board(grid: Grid) -> str:
    return f"{grid.columns}×{grid.rows}"


def _forms(rules: Rules) -> str:
    forms = forms_of(rules)
    return lines(_("It lies only this way:", "It can lie in {n} ways, such as:", n=len(forms)), drawn(forms))


def _count(rules: Rules) -> str:
    if rules.completing_wins:
        counted = N_("On {board}, that makes **{n} winning shape**.", "On {board}, that makes **{n} winning shapes**.")
    else:
        counted = N_("On {board}, that makes **{n} losing shape**.", "On {board}, that makes **{n} losing shapes**.")
    return _(counted, n=len(rules.shapes), board=_board(rules.grid))


def shapes(rules: Rules) -> Screen:
    described = _("Each shape on a small board of its own.")
    picture = Picture(partial(charts.shapes_of, rules), "shapes.png", described, _forms(rules))
    return Screen(text=_count(rules), picture=picture)


def title_form(design: Design, queued: bool) -> ui.Modal:
    # Translators: A form's title. At most 45 characters.
    return name_form(_("Name your mystery") if queued else _("Name your game"), actions.INVENT.id(queued, *design))


def accepted(rules: HouseRules, queued: bool) -> Screen:
    text = (
        N_("🔮 **{game} is in the queue of mysteries.** Its name and its pattern stay secret until its season ends.")
        if queued
        else N_("✅ **{game} is published.** It's under `game` in all my commands here.")
    )
    return card(_(text, game=names.game(rules)), colour=GREEN)


def launch(look: Look, rules: HouseRules) -> Screen:
    return card(
        lines(
            _(
                "🛠️ {who} **has invented a game!** I have never played it, so beat me while you can.",
                who=look.who(look.viewer.id),
            ),
            f"-# {names.goal(rules)}",
            pattern_of(rules),
        ),
        row(
            start_button(_("Play"), actions.PLAY, rules, Side.X),
            start_button(_("Duel anyone"), actions.DUEL, rules, Side.X, False),
        ),
        colour=GREEN,
    )
