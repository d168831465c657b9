"""Definitions and rules of scoring, which other screens keep behind a button."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Any, TypeAlias

from discord import ui

from bot.chat import actions
from bot.chat.cards import GREY, Look, Screen, button, card, lines
from bot.words.language import _


class Topic(IntEnum):
    """What a button may explain. Posted buttons hold these numbers."""

    COMMANDS = 0
    PUZZLE = 1
    MYSTERY = 2
    PUPIL = 3
    POINTS = 4
    FIGURES = 5
    SKILLS = 6


Explainer: TypeAlias = Callable[[Look], list[str]]
TEXTS: dict[Topic, Explainer] = {}


def explanation(look: Look, topic: Topic) -> Screen:
    return card(lines(*TEXTS[topic](look)).replace("-# ", ""), colour=GREY)


def explain(topic: Topic) -> ui.Button[Any]:
    return button(_("Explain"), actions.EXPLAIN.id(topic))


def explains(topic: Topic) -> Callable[[Explainer], None]:
    return partial(TEXTS.__setitem__, topic)
