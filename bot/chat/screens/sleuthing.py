"""One person's private work on a mystery: their notebook, and their guesses."""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.chat import actions
from bot.chat.screens.drawings import INK, Grid, drawn, pad, side_by_side
from bot.chat.screens.mystery import PURPLE
from bot.chat.screens.parts import GREEN, SMALL_BLANK, Look, Part, Screen, button, card, confirmation, lines, row
from bot.core.newborns.sleuthing import PAGE, Notebook
from bot.core.play.state import Match
from bot.words import names, refusals
from bot.words.language import N_, _
from bot.words.markup import moment
from learner.games import mysteries
from learner.games.board import Game, Squares
from learner.games.patterns import pattern_in

LAST_MOVE, OTHER_SIDE = "⭐", "🔵"
KEY = N_("-# {last} is the last move, and {same} the other marks of whoever made it. {other} is the other side.")
SIGNS = {"last": LAST_MOVE, "same": INK, "other": OTHER_SIDE}
TIP = N_("-# A pattern that ended a game includes its last move.")
# By the rival's result, and whether it moved last.
ENDINGS = {
    (1, True): N_("**Match {number}:** I moved last, and won."),
    (1, False): N_("**Match {number}:** you moved last, and lost."),
    (-1, True): N_("**Match {number}:** I moved last, and lost."),
    (-1, False): N_("**Match {number}:** you moved last, and won."),
    (0, True): N_("**Match {number}:** a draw, so neither of us has the pattern."),
    (0, False): N_("**Match {number}:** a draw, so neither of us has the pattern."),
}


def aftermath(look: Look, match: Match) -> list[Part]:
    """What goes under a finished board."""
    season, number = match.brain.season, match.id
    text = (
        _("Don't ask me why. This ending is in your notebook.")
        if match.outcome
        else _("An unfinished match earns no guess.")
    )
    return [
        text,
        row(_play(season, ButtonStyle.primary), _notebook(season), _guess(season)),
        row(
            button(_("Review"), actions.REVIEW.id(number)) if match.moves else None,
            button(_("Why?"), actions.WHY.id(number)) if match.notes.decision else None,
        ),
    ]


def notebook(book: Notebook, drawing: Squares = 0) -> Screen:
    season, page, edge = book.season.number, book.page, book.season.rules.rows
    entries = [
        lines(
            _(
                ENDINGS[game.outcome.score(game.side or 0), (len(game.moves) - 1) % 2 == game.side],
                number=book.played - n,
            ),
            side_by_side([_ending(game, edge)]),
        )
        for n, game in enumerate(book.endings, page * PAGE)
    ]
    return card(
        _("### 📓 Your notebook for {game}", game=names.game(book.season.rules)),
        *entries or [_("It's empty. Play a match, and its ending goes in here.")],
        lines(_(KEY, **SIGNS), _(TIP)) if entries else None,
        row(
            button(_("Newer"), actions.NOTEBOOK.id(season, drawing, page - 1)) if page else None,
            button(_("Older"), actions.NOTEBOOK.id(season, drawing, page + 1))
            if (page + 1) * PAGE < book.played
            else None,
        ),
        row(_play(season), _guess(season, drawing, ButtonStyle.primary) if entries else None),
        colour=PURPLE,
    )


def _ending(game: Game, edge: int) -> Grid:
    last, *earlier = reversed(game.moves)
    faces = {last: LAST_MOVE} | {square: INK if n % 2 else OTHER_SIDE for n, square in enumerate(earlier)}
    return [[faces.get(edge * r + c, SMALL_BLANK) for c in range(edge)] for r in range(edge)]


def sketch(book: Notebook, drawing: Squares, remark: str | None = None) -> Screen:
    season, edge = book.season.number, book.season.rules.rows
    if obstacle := book.obstacle:
        text = lines(remark, refusals.explain(obstacle))
        return card(text, row(_play(season, ButtonStyle.primary), _notebook(season, drawing)), colour=PURPLE)
    drawing &= (1 << edge * edge) - 1
    clues = [_ending(game, edge) for game in book.endings if game.outcome.winner is not None]
    return card(
        lines(
            remark,
            *([_("-# Your latest endings:"), side_by_side(clues, "-# "), _(KEY, **SIGNS)] if clues else []),
            _("**Draw the pattern,** anywhere on the grid. It has 3 or 4 squares."),
            _("You have {n} guess in hand.", "You have {n} guesses in hand.", n=book.guesses),
        ),
        *pad(edge, drawing, partial(actions.SKETCH.id, season)),
        row(
            button(
                _("That's it"),
                actions.GUESS.id(season, drawing),
                ButtonStyle.success,
                drawing.bit_count() not in mysteries.SQUARES,
            ),
            _notebook(season, drawing),
            _play(season),
        ),
        colour=PURPLE,
    )


def verdict(book: Notebook, drawing: Squares) -> Screen:
    if book.sleuth.matches is None:
        return sketch(book, 0, _("❌ **That's not it.**"))
    return card(
        lines(
            _("🎉 **That's it!**"),
            drawn([pattern_in(drawing, book.season.rules.columns)]),
            _("Keep it to yourself until the answer comes out, {when}.", when=moment(book.season.ends_at)),
        ),
        row(_play(book.season.number), button(_("The podium"), actions.MYSTERY.id())),
        colour=GREEN,
    )


def confirm_peek(season: int) -> Screen:
    question = _(
        "**Look at my guesses?**\nThey may give the answer away. "
        "So if you look before you have solved it, you rank behind everyone who solves it unaided."
    )
    return confirmation(question, _("Peek"), actions.PEEK.id(season, True), actions.MYSTERY.id())


def _play(season: int, style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[Any]:
    return button(_("Play"), actions.MYSTERY_MATCH.id(season), style)


def _notebook(season: int, drawing: Squares = 0) -> ui.Button[Any]:
    return button(_("Notebook"), actions.NOTEBOOK.id(season, drawing, 0))


def _guess(season: int, drawing: Squares = 0, style: ButtonStyle = ButtonStyle.secondary) -> ui.Button[Any]:
    return button(_("Guess"), actions.SKETCH.id(season, drawing), style)
