"""A whole game in one moving picture."""

from functools import partial
from typing import Any

from discord import ui

from bot import charts
from bot.base.match import Match
from bot.chat import actions
from bot.chat.boards import in_emoji
from bot.chat.cards import Look, Picture, Screen, button, lines
from bot.chat.drawings import pattern_of
from bot.features.play.screens import climb, results
from bot.school.commentary import Replay
from bot.words import names, reasons
from bot.words.language import _
from learner.games.board import trace


def replay_button(match: Match) -> ui.Button[Any] | None:
    """A mystery's would give evidence away, so it is not posted."""
    label = _("Replay") if match.brain_traits.secret else _("Post a replay")
    return button(label, actions.REPLAY.id(match.id)) if match.moves and match.host_score is not None else None


def of_match(look: Look, match: Match, replay: Replay) -> Screen:
    look, rater = look._replace(company=match.players).as_painted, None
    if match.brain_traits.personal:
        rater = names.pupil(match.brain)
    elif match.level and match.notes.faced:
        rater = climb.title(match.notes.faced)
    bars = f"-# {whose_bars(rater)}" if replay.thoughts else None
    if match.traits.solo:
        return screen(look, replay, _("🎓 **A lesson** by {who}", who=look.who(match.host)), bars)
    return screen(look, replay, f"🎬 {results.players(look, match)}", lines(results.headline(look, match), bars))


def whose_bars(name: str | None = None) -> str:
    if name:
        return _("The bars show how {name} rates each move.", name=name)
    return _("The bars show how I rate each move now.")


def screen(look: Look, replay: Replay, heading: str, ending: str | None) -> Screen:
    rules, moves, position = replay.rules, replay.moves, trace(replay.moves)[-1]
    told = [reasons.result(rules, replay.winner), *([reasons.slipped(replay.slip)] if replay.slip else [])]
    described = _("A replay of a game of {n} move.", "A replay of a game of {n} moves.", n=len(moves))
    final = in_emoji(look, rules, position, moves[-1], rules.ending_squares(position))
    return Screen(
        text=lines(heading, f"-# {names.goal(rules)}", pattern_of(rules), ending),
        picture=Picture(
            partial(charts.replay, replay), "replay.gif", " ".join([described, *told]), lines(final, " ".join(told))
        ),
    )
