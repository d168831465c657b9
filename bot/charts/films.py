"""What the painter makes: a still board, a replay, and a brain growing up.

Some people turn autoplay off, so each film opens with a frame that says all.
"""

import io
from collections.abc import Iterable, Iterator

from bot.base import memory
from bot.charts.painter import Scene, in_few_colours, paint
from bot.school.commentary import Growth, Replay
from bot.words import reasons
from bot.words.language import _
from learner.games.board import SIDES, Position, mover, trace
from learner.games.rules import Rules

BEAT, PAUSE = 900, 3000
"""In milliseconds."""


def still(rules: Rules, position: Position, last: int) -> bytes:
    paint(Scene(rules, position, ringed=last), captioned=False).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def replay(game: Replay) -> bytes:
    return _film(_moves(game))


def _moves(game: Replay) -> Iterator[tuple[Scene, int]]:
    rules, moves, slip, positions = game.rules, game.moves, game.slip, trace(game.moves)
    remark = reasons.slipped(slip) if slip else ""
    summary = Scene(
        rules,
        positions[-1],
        reasons.result(rules, game.winner),
        remark,
        ringed=moves[slip.turn] if slip else None,
        shape=rules.ending_squares(positions[-1]),
        numbers={square: number for number, square in enumerate(moves, 1)},
    )
    yield summary, PAUSE
    for turn, square in enumerate(moves):
        slips = slip is not None and slip.turn == turn
        scene = Scene(
            rules,
            # Where marks do not fall, a move's bar stands in its square, and the mark comes with the next frame.
            positions[turn + 1 if rules.falls or not game.thoughts else turn],
            _("Move {move}", move=turn + 1),
            remark * slips,
            ringed=square if slips else None,
            numbers={square: turn + 1} if rules.falls else {},
            thought=game.thoughts[turn] if game.thoughts else None,
            chosen={square: SIDES[turn % 2]},
        )
        yield scene, PAUSE if slips else BEAT


def growing_up(grown: Growth) -> bytes:
    position, scenes = grown.puzzle.position, []
    for age, thought in grown.thoughts.items():
        is_picky = len(thought.options) < len(thought.ratings)
        chosen = dict.fromkeys(thought.options if is_picky else (), mover(position))
        heading = _("At {n} game old", "At {n} games old", n=age) if age else _("Newborn")
        footing = reasons.choice(grown.rules, thought, grown.puzzle.answers)
        scenes.append(Scene(grown.rules, position, heading, footing, thought=thought, chosen=chosen))
    *younger, today = scenes
    return _film([(today, PAUSE), *((scene, BEAT if n else 2 * BEAT) for n, scene in enumerate(younger))])


def _film(scenes: Iterable[tuple[Scene, int]]) -> bytes:
    """Each scene comes with its time on screen."""
    shown, times = zip(*scenes, strict=True)
    frames, file = (in_few_colours(paint(scene)) for scene in shown), io.BytesIO()
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=times, loop=0, optimize=False)
    memory.give_back()
    return file.getvalue()
