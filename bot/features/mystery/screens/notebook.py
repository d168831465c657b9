"""One person's private work on a mystery: their notebook, and their guesses."""

from functools import partial
from typing import Any

from discord import ButtonStyle, ui

from bot.base.match import Match
from bot.base.refusals import Reason
from bot.chat import actions
from bot.chat.cards import GREEN, SMALL_BLANK, Look, Part, Screen, button, card, confirmation, lines, more, row
from bot.chat.drawings import INK, PHONE_EMOJI, Grid, drawn, pad, side_by_side
from bot.features.mystery.screens.mystery import PURPLE
from bot.features.mystery.sleuthing import PAGE, Notebook
from bot.features.play.screens import ended
from bot.words import budget, names, refusals
from bot.words.budget import Budget
from bot.words.language import N_, _
from bot.words.markup import moment
from learner.games import mysteries
from learner.games.board import Game, Squares, squares_in
from learner.games.patterns import extent, pattern_in
from learner.training.brain import Role

LAST_MOVE, OTHER_SIDE, CROSS = "⭐", "🔴", "❌"
KEY = N_("-# {last} is the last move, {same} its side, and {other} the other side.")
HELD = N_("Your match {number} rules it out: one side held the {cross} squares, and that ended nothing.")
ABSENT = N_("Your match {number} rules it out: the last move didn't make it, any way up.")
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


def aftermath(look: Look, match: Match, room: Budget) -> list[Part]:
    """What goes under a finished board."""
    season = match.brain.season
    text = (
        N_("Don't ask me why. This ending is in your notebook.")
        if match.outcome
        else N_("An unfinished match earns no guess.")
    )
    return [
        room.take(_(text)),
        row(_play(season, ButtonStyle.primary), _guess(season)),
        row(_notebook(season), more(match)),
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
    title = _("### 📓 Your notebook for {game}", game=names.game(book.season.rules))
    return card(
        title,
        *entries or [_("It's empty. Play a match, and its ending goes in here.")],
        lines(key := _(KEY, **SIGNS), Budget(budget.CARD, title, key, *entries).take(_(TIP))) if entries else None,
        row(
            button(_("Newer"), actions.NOTEBOOK.id(season, drawing, page - 1)) if page else None,
            button(_("Older"), actions.NOTEBOOK.id(season, drawing, page + 1))
            if (page + 1) * PAGE < book.played
            else None,
        ),
        row(_play(season), _guess(season, drawing, ButtonStyle.primary) if entries else None),
        colour=PURPLE,
    )


def _ending(game: Game, edge: int, crossed: Squares = 0) -> Grid:
    last, *earlier = reversed(game.moves)
    faces = {last: LAST_MOVE} | {square: INK if n % 2 else OTHER_SIDE for n, square in enumerate(earlier)}
    faces |= dict.fromkeys(squares_in(crossed), CROSS)
    return [[faces.get(edge * r + c, SMALL_BLANK) for c in range(edge)] for r in range(edge)]


def sketch(book: Notebook, drawing: Squares, remark: str | None = None) -> Screen:
    season, edge, obstacle = book.season.number, book.season.rules.rows, book.obstacle
    if obstacle and not (remark or (book.played and obstacle.reason is Reason.NO_GUESS_EARNED)):
        buttons = row(_play(season, ButtonStyle.primary), _notebook(season, drawing))
        return card(refusals.explain(obstacle), buttons, colour=PURPLE)
    drawing &= (1 << edge * edge) - 1
    task = lines(
        _("**Draw the pattern,** anywhere on the grid. It has 3 or 4 squares."),
        _("You have {n} guess in hand.", "You have {n} guesses in hand.", n=book.guesses),
    )
    ready = not obstacle and drawing.bit_count() in mysteries.SQUARES
    return card(
        lines(remark, _evidence(book), _tried(book), refusals.explain(obstacle) if obstacle else task),
        *pad(edge, drawing, partial(actions.SKETCH.id, season)),
        row(
            button(_("That's it"), actions.GUESS.id(season, drawing), ButtonStyle.success, not ready),
            _notebook(season, drawing),
            _play(season, ButtonStyle.primary if obstacle else ButtonStyle.secondary),
        ),
        colour=PURPLE,
    )


def _evidence(book: Notebook) -> str | None:
    """The ending that rules a wrong guess out, or else the latest."""
    edge = book.season.rules.rows
    if found := book.refutation:
        heading = _(HELD if found.harmless else ABSENT, number=found.number, cross=CROSS)
        return lines(heading, side_by_side([_ending(found.ending, edge, found.harmless)], "-# "), _(KEY, **SIGNS))
    clues = [_ending(game, edge) for game in book.endings if game.outcome.winner is not None]
    return lines(_("-# Your latest endings:"), side_by_side(clues, "-# "), _(KEY, **SIGNS)) if clues else None


def _tried(book: Notebook) -> str | None:
    tried = [pattern_in(drawing, book.season.rules.columns) for drawing in book.sleuth.tried]
    abreast = (PHONE_EMOJI + 1) // (max((extent(pattern)[1] for pattern in tried), default=1) + 1)
    rows = [drawn(tried[start : start + abreast]) for start in range(0, len(tried), abreast)]
    return lines(_("-# You have tried:"), "\n-# ───\n".join(rows)) if rows else None


def verdict(book: Notebook, drawing: Squares) -> Screen:
    if book.sleuth.matches is None:
        return sketch(book, drawing, _("❌ **That's not it.**"))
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


ended.AFTERMATHS[Role.RIVAL] = aftermath
