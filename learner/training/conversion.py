"""Turns a `discovery` brain of an earlier snapshot format into one of today's.

Its shapes, memory, habits and diary load as they are, and so does the network of format 3. An older one fits nothing
any more, so today's is trained on the games that the snapshot holds. It plays no new game, and so finds no new shape or
proof, and does not age.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle, islice, pairwise
from operator import itemgetter, ne
from typing import Any, NamedTuple

import numpy as np

from learner import exam
from learner.exam.candidate import Candidate
from learner.games.board import EMPTY, Game, Outcome, Position, halves, mover, predecessors, trace
from learner.games.rules import Rules
from learner.methods.base import Arrays
from learner.methods.discovery import Discovery
from learner.methods.discovery.diary import NONE, Diary
from learner.methods.discovery.encoding import Floats
from learner.methods.discovery.habits import Habits
from learner.methods.discovery.memory import Memory
from learner.methods.discovery.qlearning import QLearner
from learner.methods.discovery.settings import NARROWEST
from learner.methods.discovery.shapes import Shapes

FIRST_WITH_THIS_NETWORK = 3
RENAMED = {
    "rounds": "layers", "width": "hidden_size", "steps": "gradient_steps", "batch": "batch_size",
    "rate": "learning_rate", "rate_halves_after": "learning_rate_half_life", "averaging": "tau", "discount": "gamma",
    "carelessness": "opponent_epsilon", "candidates": "top_k",
}  # fmt: skip
"""Each of these had `small.` or `large.` before it, for the size of the board."""
RETIRED = {
    "small", "large", "evidence", "suspects", "predictions_to_confirm", "first_step", "last_step", "step_halves_after",
    "discount", "positions", "haste", "small_board", "noise", "journal", "recency", "win", "draw", "loss", "strong",
    "faint", "shyest", "beliefs", "specific", "symmetry", "infancy", "loyalty", "opening", "opening_noise", "margin",
    "large_positions", "apprenticeship", "trial_every", "trial_games", "childhood",
}  # fmt: skip
DROPPED = {
    "weights", "instinct_games", "trials", "network", "studied", "student", "book", "book_values", "grudge_X",
    "grudge_O", "replay_positions", "replay_squares", "replay_results", "replay_errors",
}  # fmt: skip
"""The arrays of the old networks."""
ORIGIN = "origin."
"""In format 2, this comes before the arrays that a brain from format 1 had when its diary began."""
GOES_ON = 2
"""In the old replay, the result of a move that did not end its game."""


class Effort(NamedTuple):
    studies: int
    """Between two exams."""
    exams: int
    """Of one network."""
    networks: int
    skipped: int = 0
    """The first exams. Proofs can make it unbeatable before its network has any skill."""


BEATABLE, SOUND = Effort(24, 5, 16), Effort(4, 150, 6, skipped=40)
"""On a small board, for a brain that has never been unbeatable and for one that has."""
FEWEST_STUDIES, MOST_STUDIES = 600, 3000
"""On a large board. Between these it studies each game twice."""
BARELY_BEATABLE = 0.26
"""A player that never varies, and can be beaten on one side, has an expected loss of at least 0.25."""


def translated(tuning: Mapping[str, Any], rules: Rules) -> dict[str, Any]:
    """Stored settings under today's names. Format 3 may have the old ones too, and there a new one overrules them."""
    size = "small" if rules.small else "large"
    today = {new: tuning[f"{size}.{old}"] for old, new in RENAMED.items() if f"{size}.{old}" in tuning}
    if "hidden_size" in today:
        today["hidden_size"] = max(today["hidden_size"], NARROWEST)
    if tuning.get("specific") is False:
        today["trusts_suspects"] = True
    return today | {name: value for name, value in tuning.items() if name.partition(".")[0] not in RETIRED}


def carried_over(old: Arrays, newborn: Arrays) -> Arrays:
    """In today's format, with the network still blank."""
    kept = {name: array for name, array in old.items() if name not in DROPPED and not name.startswith(ORIGIN)}
    return {**newborn, **kept, **{name: old[name].astype(np.int64) for name in ("harmless", "endings")}}


def with_unmarked_replay(old: Arrays) -> Arrays:
    """Format 3 did not note which games of its replay were matches."""
    return {**old, "replay_matches": np.full(len(old["replay"]), NONE)}


def mark_replay(learner: Discovery) -> None:
    """Its diary and its habits' journal know most of them."""
    lines: dict[int, Sequence[int]] = {entry.match: entry.moves for entry in learner.history.journal}
    lines |= {game.match: game.moves for game in learner.diary if game.match is not None}
    learner.instinct.replay.attribute(lines)


def catch_up(learner: Discovery, old: Arrays, log: Sequence[Game]) -> list[Game]:
    """Have it learn the matches that followed its snapshot. Returns all its games that can be found, oldest first."""
    games = _games(learner, old)
    if "diary" not in old or f"{ORIGIN}facts" in old:  # Undo needs a diary that starts at its birth.
        learner.diary = Diary(learner.size, learner.tuning.diary)
        for game in games:
            learner.diary.write(game)
    # It did not guess then that a shape counts elsewhere too.
    (shapes := Shapes()).load(learner.shapes.dump())
    for game in log:
        learner.learn(game)
        shapes.learn(game, trace(game.moves)[-1])
    learner.shapes.load(shapes.dump())
    return [*games, *log]


def settings_kept(learner: Discovery, old: Arrays) -> dict[str, bool]:
    """A brain born in format 1 showed its suspects as its shapes, and claimed a proof as soon as that had closed."""
    if "network" in old and "weights" not in old:
        return {}
    shapes, memory = learner.shapes, learner.memory
    unconfirmed = not all(map(shapes.confirmed, shapes.suspects))
    return {"trusts_suspects": unconfirmed, "cautious": memory.proof_closed and not memory.mastered}


def retrain(learner: Discovery, rules: Rules, games: Sequence[Game], age: int, reached: Collection[str]) -> None:
    """`reached` has its milestones."""
    instinct, memory, games = learner.instinct, learner.memory, games[-learner.tuning.buffer_size :]
    if memory.explored or not games:
        return
    if memory.mastered:  # Proofs decide its moves. The network only picks the traps among them.
        next(_studying(instinct, games, BEATABLE.studies * BEATABLE.exams))
    elif not rules.solvable:
        next(_studying(instinct, games, min(max(2 * len(games), FEWEST_STUDIES), MOST_STUDIES)))
    elif "flawless" in reached or "unbeatable" in reached:
        instinct.target = _as_sound(learner, rules, games, "flawless" if "flawless" in reached else "unbeatable")
    else:
        instinct.target = _still_beatable(learner, rules, games)
    instinct.rest()
    for game in () if memory.proof_closed else games:
        instinct.learn(game, effort=0)
    instinct.games = age


def _studying(instinct: QLearner, games: Sequence[Game], studies: int) -> Iterator[Floats]:
    """Start a new network, and go through the games again and again. It gives its weights after each so many."""
    instinct.games, course = 0, cycle(games)
    for game in games:
        instinct.learn(game, effort=0)
    instinct.games = 1
    while True:
        for game in islice(course, studies):
            instinct.learn(game, effort=1)
        yield instinct.target.copy()


def _attempts(learner: Discovery, games: Sequence[Game], effort: Effort) -> Iterator[Floats]:
    """On so few games, strength swings widely from study to study. So the exam has to say when to stop."""
    for first in range(min(effort.networks, len(games))):  # A network's random start comes of its first game.
        yield from islice(
            _studying(learner.instinct, [*games[first:], *games[:first]], effort.studies), effort.skipped, effort.exams
        )


def _as_sound(learner: Discovery, rules: Rules, games: Sequence[Game], standard: exam.Standard) -> Floats:
    """The first network with which it meets the standard, but for its bad habits. Failing that, the one below."""
    history, line, fallback = learner.history, None, None
    if any(ne(*exam.verdict(rules, habit.position, habit.square)) for habit in learner.habits()):
        learner.history = Habits(history.half_life)
    for weights in _attempts(learner, games, SOUND):
        player = Candidate(learner.survey)
        if line and exam.still_refutes(player, line):
            continue
        if not (line := exam.refutation(rules, player, standard)):
            fallback = weights
            break
        if fallback is None and not exam.refutation(rules, player, "unbeatable"):
            fallback = weights
    learner.history = history
    return weights if fallback is None else fallback


def _still_beatable(learner: Discovery, rules: Rules, games: Sequence[Game]) -> Floats:
    """A snapshot does not say how well it played. So this is the best network with which it can still be beaten."""
    # A network that goes through a few games too often plays worse.
    tried, effort = [], BEATABLE._replace(studies=min(BEATABLE.studies, 2 * len(games)))
    for weights in _attempts(learner, games, effort):
        report = exam.examine(rules, Candidate(learner.survey))
        tried.append((BARELY_BEATABLE if report.unbeatable else report.expected_loss or 0, weights))
        if tried[-1][0] < BARELY_BEATABLE:
            break
    return min(tried, key=itemgetter(0))[1]


def _games(learner: Discovery, old: Arrays) -> list[Game]:
    """Oldest first: from its diary, or else from its replay, or else from its memory."""
    if f"{ORIGIN}facts" in old:
        (origin := Memory(learner.grid)).load({name.removeprefix(ORIGIN): old[name] for name in old if ORIGIN in name})
        return [*_retraced(origin), *learner.diary]
    return list(learner.diary) or list(_replayed(learner, old)) or list(_retraced(learner.memory))


def _replayed(learner: Discovery, old: Arrays) -> Iterator[Game]:
    """The old replay has a row for each move. Its first game may have lost its start."""
    columns = (
        old[f"replay_{name}"].tolist() for name in ("positions", "squares", "results") if "replay_results" in old
    )
    moves: list[int] = []
    for position, square, result in zip(*columns, strict=True):
        moves = [square] if position == EMPTY else [*moves, square]
        if result != GOES_ON and len(moves) == position.bit_count() + 1 and learner.grid.allows(moves):
            yield _game(moves, result)


def _retraced(memory: Memory) -> Iterator[Game]:
    """Games through all the positions of a memory, which has each game's new ones together, from its last."""
    order = {position: number for number, position in enumerate(memory.facts)}
    left = set(order)

    def likeliest(positions: Collection[Position]) -> Position:
        return min(positions, key=lambda position: (position not in left, order.get(position, len(order))))

    for start in filter(left.__contains__, order):
        line = [start]
        while onward := [p for p in memory.grid.successors(line[-1]).values() if p in order]:
            if memory.of(line[-1]).finished:
                break
            line.append(likeliest(onward))
        while line[0] != EMPTY:
            line.insert(0, likeliest([p for p in predecessors(line[0]) if not memory.of(p).finished]))
        left.difference_update(line)
        if (end := memory.of(line[-1])).finished:
            yield _game([(halves(to)[1] ^ halves(at)[0]).bit_length() - 1 for at, to in pairwise(line)], end.low)


def _game(moves: Sequence[int], result: int) -> Game:
    """The result is for whoever moved last."""
    other = mover(trace(moves)[-1])
    return Game(tuple(moves), Outcome.win_for(other if result < 0 else other.other) if result else Outcome.DRAW)
