"""Every name, command, setting and JSON key in fixtures/released.txt still works."""

import fnmatch
import re
from functools import cache
from importlib import import_module
from inspect import isclass
from pkgutil import resolve_name
from typing import get_args

import pytest

from bot.chat import actions
from bot.core.refusals import Cause, Choice, Limit, Reason, Refusal
from bot.words.refusals import TEXTS, explain
from learner import Side, built_in
from learner.legacy.tuning import TUNING
from learner.methods.discovery.curiosity import Prover
from learner.methods.discovery.diary import Diary
from learner.methods.discovery.memory import Memory
from noughty_compat.names import MOVED, REWORDED, WORDS
from storage.brains import BrainRef
from tests.fixtures import released

LISTING = released.read()
ENGLISH = "It held English sentences, which are now made in each reader's language."
OLD_NETWORK = "It is part of the network that released brains keep, and that a newborn does not have."
EXCUSED = {
    "bot.charts.mind UPPER": "It placed a panel in a layout that is gone.",
    "bot.chat.handlers.reports log": "It was the logger of a module that no longer logs.",
    "bot.chat.screens.admin PACES": ENGLISH,
    "bot.chat.screens.guide INTRODUCTION": ENGLISH,
    "bot.chat.screens.hindsight REASONS": ENGLISH,
    "learner.methods.discovery:Discovery sparring": OLD_NETWORK,
    "ttt stats --json --game * --method discovery weights.layer [5-8]": OLD_NETWORK,
}
"""What is not kept, as shell patterns, and why."""


@cache
def interfaces():
    return dict(released.interfaces())


def offered(place):
    """Today's entries at a place; None if the place itself is gone."""
    if "--json" in place:
        return released.json_keys(place)
    if not place.startswith(released.PACKAGES):
        return interfaces().get(place)
    try:
        owner = resolve_name(place if ":" in place else f"{place}:")
    except (ImportError, AttributeError):
        return None
    inside = released.members(owner) if isclass(owner) else ()
    names = [name for name in map(released.name_of, LISTING[place]) if name in inside or hasattr(owner, name)]
    return [name + arguments(getattr(owner, name, None)) for name in names]


def arguments(thing):
    """With the former words, where it takes those too."""
    text = released.arguments(thing)
    for module, paths in REWORDED.items():
        if any(thing is resolve_name(f"{module}:{path.partition('.__')[0]}") for path in paths.split()):
            for old, new in WORDS.items():
                text = re.sub(rf"\b{new}\b", old, text)
    return text


def test_all_that_was_released_is_kept():
    broken = set()
    for place, entries in LISTING.items():
        if (today := offered(place)) is None:
            broken.add(place)
        else:
            broken |= {f"{place} {old}" for old in entries if not any(released.keeps(new, old) for new in today)}
    unexcused = broken.difference(*(fnmatch.filter(broken, pattern) for pattern in EXCUSED))
    assert not unexcused, "\n".join(["These were released:", *sorted(unexcused)])
    assert [pattern for pattern in EXCUSED if not fnmatch.filter(broken, pattern)] == []


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("f(a, b=, *, c=)", True),
        ("f(a=, b=, d=, c=, **more)", True),
        ("f", False),
        ("g(a, b=, *, c=)", False),
        ("f(x, b=, *, c=)", False),
        ("f(a, b, *, c=)", False),
        ("f(a, d=, b=, *, c=)", False),
        ("f(a, *, b=, c=)", False),
        ("f(a, /, b=, *, c=)", False),
        ("f(a, b=)", False),
        ("f(a, b=, *, c=, d)", False),
    ],
)
def test_a_signature_is_kept_only_if_every_old_call_still_fits(new, kept):
    assert released.keeps(new, "f(a, b=, *, c=)") is kept


def test_members_that_only_the_past_needs_have_their_released_values():
    memory = Memory(9)
    assert (memory.board, Diary(9, 10).origin) == (0b111_111_111, {})
    tuning = TUNING._replace(loyalty=0.5)
    assert Prover(memory, None, tuning).tuning == tuning


def test_the_former_words_still_work_as_keywords_and_members(monkeypatch):
    batches, trainer = import_module("bot.core.batches"), import_module("bot.core.trainer")
    monkeypatch.setattr(batches, "BATCH_SECONDS", 3600)
    ref = BrainRef(0, 0, built_in("classic").key, "table", 1)
    batch = batches.run_batch(batches.Stored(ref, None), drill=batches.Drill(3))
    assert (batch.drill.played, batch.harvest.checkups[-1].games) == (3, 3)
    assert batches.Batch(drill=batch.drill, before=batch.before, harvest=batch.harvest) == batch
    run = trainer.Run(ref, trainer.Purpose.WATCH, drill=batches.Drill(1))
    run.drill = batch.drill
    assert run.job is batch.job


def test_the_former_enum_of_actions_gives_the_same_ids_and_handlers():
    former = actions.Action
    assert former.PLAY.id(1, 0) == actions.PLAY.id(built_in("misere"), Side.X) == "ttt:play:1:0"
    assert actions.parse("ttt:move:12:3:4")[0] is former.MOVE
    assert import_module("bot.chat.clicks").HANDLERS.keys() == set(former)


def test_a_moved_name_is_found_at_its_released_place_and_no_other_name_is():
    reports = import_module("bot.chat.screens.reports")
    assert (reports.MEDALS, hasattr(reports, "MEDAL")) == (("🥇", "🥈", "🥉"), False)


@pytest.mark.parametrize("former", MOVED)
def test_a_former_path_gives_the_same_module(former):
    package, _, name = former.rpartition(".")
    assert import_module(former) is import_module(MOVED[former]) is getattr(import_module(package), name)


def test_a_refusal_with_a_blank_has_a_type_for_what_fills_it():
    typed = {reason for group in (Limit, Choice, Cause) for reason in get_args(group)}
    assert {reason for reason in Reason if "{" in TEXTS[reason]} == typed | {Reason.DAMAGED}


def test_a_plain_refusal_still_takes_a_detail():
    assert "in 3 s" in explain(Refusal(Reason.TOO_FAST, 3))
