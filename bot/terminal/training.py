"""`ttt train`."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from random import Random

from bot.core.growth.batches import FIXED_OPPONENTS, Drill, Workout
from bot.core.growth.checkups import Checkup
from bot.core.wiring import Core, for_command
from bot.inputs import InputError, pick
from bot.signals import Stop, stop_signal
from bot.terminal.engines import Interrupted, outside_engine
from bot.terminal.options import Target, progress_bar, say, say_notes
from bot.words import learning, names
from learner.brain import Brain, Milestone
from learner.rules import Rules
from storage.brains import BrainRef
from storage.records import Tally

SLICE_SECONDS = 0.1
SAVE_SECONDS = 5
SAVING_SHARE = 0.1
"""Each save takes a checkup. Where that is slow, saves are spaced out to take this share of the time."""


def drill_for(
    target: Target, games: int, opponent: str, seed: int | None, until: str | None, explore: float | None
) -> Drill:
    if explore is not None and not 0 <= explore <= 1:
        raise InputError(f"--explore is a share from 0 to 1, not {explore}")
    drill = Drill(games, opponent, Random(seed), explore)
    if until is not None:
        drill.until = "flawless" if pick("--until", until, ("unbeatable", "flawless")) == "flawless" else "unbeatable"
        if not target.rules.solvable:
            raise InputError("--until needs a board of at most 9 squares; the exam cannot judge a larger one")
    return drill


async def train(
    target: Target, drill: Drill, engine: str | None, engine_timeout: float, changes: Mapping[str, str] | None = None
) -> None:
    target.try_before_creating(changes)
    if drill.opponent not in FIXED_OPPONENTS:
        replace(target, method=drill.opponent).try_before_creating()
    with ExitStack() as stack:
        stop = stack.enter_context(stop_signal())
        outsider = (
            None if engine is None else stack.enter_context(outside_engine(engine, target.rules, engine_timeout, stop))
        )
        against = "the engine" if outsider else names.opponent(drill.opponent, target.rules)
        async with for_command(target.settings, writes=True) as core:
            method = await core.servers.method(target.server, target.method)
            Brain(target.rules, method, tuning=changes)  # A wrong setting is refused before anything is stored.
            ref = await core.practice.prepare(target.server, target.rules, method, drill)
            workout = Workout(await core.brains.stored(ref), drill, outsider)
            if changes:
                workout.tune(changes)
                say_notes(workout.brain)
            before = workout.check_up(workout.brain)
            try:
                with suppress(Interrupted):
                    await _practise(core, ref, workout, stop, f"{names.game(target.rules)} against {against}")
            except InputError as error:
                await _save(core, ref, workout)
                raise InputError(f"{error}. What it learned in {names.count(drill.played, 'game')} is kept") from None
            after = await _save(core, ref, workout)
    _report(drill, against, workout.brain.rules, before, after)


async def _practise(core: Core, ref: BrainRef, workout: Workout, stop: Stop, title: str) -> None:
    with progress_bar(title, workout.drill.games) as advance_to:
        due = time.monotonic() + SAVE_SECONDS
        while not workout.drill.finished and not stop.requested:
            workout.practise(SLICE_SECONDS)
            advance_to(workout.drill.played)
            if (start := time.monotonic()) > due:
                await _save(core, ref, workout)
                due = start + max(SAVE_SECONDS, (time.monotonic() - start) / SAVING_SHARE)


async def _save(core: Core, ref: BrainRef, workout: Workout) -> Checkup:
    harvest = workout.harvest()
    await core.brains.save(ref, harvest)
    return harvest.checkups[-1]


def _report(drill: Drill, against: str, rules: Rules, before: Checkup, after: Checkup) -> None:
    results = Tally(drill.scores[1], drill.scores[0], drill.scores[-1])
    as_x = " as X" if drill.last_game and drill.last_game.side is None else ""
    stopped = "" if drill.finished else "Stopped early. "
    say(f"{stopped}I practised {names.count(drill.played, 'game')} against {against}: {names.tally(results)}{as_x}.")
    old = learning.comparable(before, rules)
    for name, figure in learning.comparable(after, rules).items():
        say(f"{name}: {old[name]} -> {figure}")
    for game, feat in after.feats_after(before):
        if isinstance(feat, Milestone):
            say(f"Milestone: {str(names.MILESTONES[feat]).lower()} at game {game:,}")
        else:
            say(f"Milestone at game {game:,}: {learning.SKILL_BOASTS[feat]}")
