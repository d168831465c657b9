"""Drawing a game, its playtest, and its launch."""

from discord import ButtonStyle, ui

from bot.chat.actions import Action
from bot.chat.screens.drawings import drawn, pad, pattern_of
from bot.chat.screens.parts import (
    AMBER,
    GREEN,
    RED,
    Look,
    Picture,
    Screen,
    button,
    card,
    lines,
    name_form,
    row,
    start_button,
)
from bot.core.games import HouseRules
from bot.core.newborns.house import FEWEST_SQUARES, MOST_SQUARES, OWN_QUOTA, SERVER_QUOTA, Prototype
from bot.words import names
from learner import mysteries
from learner.board import Side
from learner.exam import forced_winner
from learner.patterns import EDGES, Design, forms_of
from learner.playtest import GAMES, Flaw
from learner.rules import Rules

FLAWS = {
    Flaw.OVER_AT_ONCE: (
        "{over_at_once} of games were over as soon as they could be. Add a square, or stop it from turning."
    ),
    Flaw.DRAWN: "{drawn} of games were drawn. Try a larger board, a smaller pattern, or letting it turn.",
    Flaw.ONE_SIDED: "One side hardly ever won. Try another board, or another pattern.",
}
FORCED_WIN = "With perfect play, {side} always wins."
TOO_HARD = "It would be too hard to guess: a mystery has 3 or 4 squares, and {most} shapes at most."
QUOTA = "-# You have room for {n} more. The limits are {own} for each member and {server} for the server."


def drawing_board(design: Design, room: int) -> Screen:
    def with_(**changes: int) -> str:
        return Action.DESIGN.id(*(design._asdict() | changes).values())

    following = design.resized(EDGES[(EDGES.index(design.edge) + 1) % len(EDGES)])
    drawable = FEWEST_SQUARES <= design.drawing.bit_count() <= MOST_SQUARES
    return card(
        lines(
            "### 🛠️ Invent a game",
            f"**Draw a pattern of {FEWEST_SQUARES} to {MOST_SQUARES} squares.** Whoever makes it first, anywhere on "
            "the board, ends the game. The buttons under the grid change the rules.",
            QUOTA.format(n=room, own=OWN_QUOTA, server=SERVER_QUOTA),
        ),
        *pad(design.edge, design.drawing, lambda drawing: with_(drawing=drawing)),
        row(
            button(f"{design.edge}×{design.edge}", Action.DESIGN.id(*following)),
            button("It turns" if design.turns else "No turning", with_(turns=not design.turns)),
            button("It wins" if design.wins else "It loses", with_(wins=not design.wins)),
        ),
        row(button("Try it out", Action.PLAYTEST.id(*design), ButtonStyle.success, disabled=not drawable)),
        colour=AMBER,
    )


def playtest(look: Look, prototype: Prototype) -> Screen:
    design, rules, test = prototype
    shares, flaw = {name: names.share(share) for name, share in test._asdict().items()}, test.flaw()
    if flaw:
        verdict = f"⛔ **It's not playable.** {FLAWS[flaw].format(**shares)}"
    elif not look.settings.season_days:
        verdict = "✅ **It's playable.** Publish it for everyone here."
    elif prototype.suits_a_mystery:
        verdict = "✅ **It's playable.** Publish it for everyone here, or queue it as a mystery, which you can't win."
    else:
        unfair = None if prototype.is_too_hard_to_guess else test.flaw(mysteries.FAIR)
        why = FLAWS[unfair].format(**shares) if unfair else TOO_HARD.format(most=mysteries.MOST_SHAPES)
        verdict = f"✅ **It's playable.** Publish it for everyone here.\n-# It won't do as a mystery. {why}"
    favoured = forced_winner(rules)
    can_queue = not flaw and prototype.suits_a_mystery and look.settings.season_days
    return card(
        _shapes(rules),
        lines(
            "In {games} test games X won {x_won}, O won {o_won}, and {drawn} were drawn.".format(games=GAMES, **shares),
            None if favoured is None else FORCED_WIN.format(side=favoured.name),
            verdict,
        ),
        row(
            None if flaw else button("Publish", Action.ASK_TITLE.id(False, *design), ButtonStyle.success),
            button("Queue as a mystery", Action.ASK_TITLE.id(True, *design)) if can_queue else None,
        ),
        row(button("Change it", Action.DESIGN.id(*design)), button("See every shape", Action.SHAPES.id(*design))),
        colour=RED if flaw else GREEN,
    )


def _shapes(rules: Rules) -> str:
    forms = forms_of(rules)
    ways = names.plural(len(forms), "It lies only this way:", "It can lie in {n} ways, such as:")
    return lines(f"{_count(rules)} {ways}", drawn(forms))


def _count(rules: Rules) -> str:
    if rules.completing_wins:
        one, many = "On {e}×{e}, that makes **{n} winning shape**.", "On {e}×{e}, that makes **{n} winning shapes**."
    else:
        one, many = "On {e}×{e}, that makes **{n} losing shape**.", "On {e}×{e}, that makes **{n} losing shapes**."
    return names.plural(len(rules.shapes), one, many, e=rules.rows)


def shapes(rules: Rules, png: bytes | None) -> Screen:
    if not png:
        return Screen(text=_shapes(rules))
    return Screen(text=_count(rules), picture=Picture(png, "shapes.png", "Each shape on a small board of its own."))


def title_form(design: Design, queued: bool) -> ui.Modal:
    return name_form("Name your mystery" if queued else "Name your game", Action.INVENT.id(queued, *design))


def accepted(rules: HouseRules, queued: bool) -> Screen:
    text = (
        "🔮 **{game} is in the queue of mysteries.** Its name and its pattern stay secret until its season ends."
        if queued
        else "✅ **{game} is published.** It's under `game` in all my commands here."
    )
    return card(text.format(game=names.game(rules)), colour=GREEN)


def launch(look: Look, rules: HouseRules) -> Screen:
    return card(
        lines(
            f"🛠️ {look.who(look.viewer.id)} **has invented a game!** I have never played it, so beat me while you can.",
            f"-# {names.goal(rules)}",
            pattern_of(rules),
        ),
        row(
            start_button("Play", Action.PLAY, rules, Side.X),
            start_button("Duel anyone", Action.DUEL, rules, Side.X, False),
        ),
        colour=GREEN,
    )
