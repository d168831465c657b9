"""One game of practice, and what it learned."""

from bot.base.notes import News
from bot.chat.cards import Look, Screen, lines
from bot.features.play.screens import replays
from bot.school.checkups import Checkup
from bot.school.commentary import Replay
from bot.school.practice import Showing
from bot.words import learning
from bot.words.language import _

MEDALS_SHOWN = 3


def medals(before: Checkup, after: Checkup) -> list[str]:
    return [f"🏅 {learning.feat_line(feat, game)}" for game, feat in after.feats_after(before)[-MEDALS_SHOWN:]]


def watch(look: Look, showing: Showing, replay: Replay) -> Screen:
    odd = _("While I have things to learn, I try odd moves on purpose.")
    ending = lines(_moral(showing), f"-# {replays.whose_bars()} {odd}")
    return replays.screen(look.as_painted, replay, _("👀 **Me against myself**"), ending)


def _moral(showing: Showing) -> str:
    if not showing.practised:
        return "💡 " + _("I am frozen here, so I learned nothing.")
    before, after = showing.practised.before, showing.practised.after
    won, summary = medals(before, after), learning.practice_gains(News(shapes=showing.practised.shapes))
    return lines((_("💡 That was game {game}.", game=after.games) + f" {summary}").strip(), *won)
