"""One game of practice, move by move."""

from bot.base.notes import News
from bot.chat.cards import BLURPLE, GREEN, Look, Screen, board, card, lines
from bot.chat.drawings import pattern_of
from bot.school.checkups import Checkup
from bot.school.practice import Showing
from bot.words import learning, names
from bot.words.language import _
from learner.games.board import SIDES, Game, trace
from learner.games.rules import Rules

MEDALS_SHOWN = 3


def medals(before: Checkup, after: Checkup) -> list[str]:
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
    won, summary = medals(before, after), learning.practice_gains(News(shapes=showing.practised.shapes))
    return lines((_("💡 That was game {game}.", game=after.games) + f" {summary}").strip(), *won)
