"""Whatever screen a test brings up is also drawn in every other language, and held to Discord's limits.

In English it is held to its budget of words.
"""

import inspect
import pkgutil
from functools import wraps
from importlib import import_module

from discord import ui

import bot
from bot.chat.cards import Screen
from bot.chat.people import MENTION
from bot.chat.reply import fitted, view_of
from bot.words.catalogue import ENGLISH, languages
from bot.words.language import speaking, spoken
from bot.words.markup import as_text
from tests import budgets
from tests.loopback import components, limits

LONGEST_NAME = as_text("*" * 32)
NAMES = [module.name for module in pkgutil.walk_packages(bot.__path__, "bot.") if ".screens" in module.name]
MODULES = [import_module(name) for name in (*NAMES, "bot.chat.glossary")]
DRAWERS = [
    (module, function)
    for module in MODULES
    for _, function in inspect.getmembers(module, inspect.isfunction)
    if function.__annotations__.get("return") in (Screen, ui.Modal) and function.__module__ == module.__name__
]


def watch_screens(monkeypatch):
    """Returns the list that any problems will go into."""
    problems = []

    def watched(draw):
        @wraps(draw)
        def draw_in_each(*arguments, **named):
            for language in languages().values() if spoken() is ENGLISH else ():
                if language is not ENGLISH:
                    with speaking(language):
                        problems.extend(f"{language.code}: {problem}" for problem in check(draw(*arguments, **named)))
            screen = draw(*arguments, **named)
            if spoken() is ENGLISH and isinstance(screen, Screen):
                problems.extend(over_budget(draw.__name__, screen))
            return screen

        return draw_in_each

    for module, function in DRAWERS:
        monkeypatch.setattr(module, function.__name__, watched(function))
    return problems


def over_budget(name, screen):
    parts = list(screen.card.walk_children()) if screen.card else []
    text = "\n".join([screen.full_text, *(part.content for part in parts if isinstance(part, ui.TextDisplay))])
    buttons = [part.custom_id for part in parts if isinstance(part, ui.Button) and part.label]
    return budgets.problems(text, buttons, {"stats": "stats", "help_page": "home"}.get(name))


def check(screen):
    if isinstance(screen, ui.Modal):
        return limits.check_modal(screen.to_dict())
    if not screen.card:
        too_long = ["a picture's description is too long"] * bool(screen.picture and screen.picture.description[1024:])
        return too_long + limits.check_message({"content": fitted(_named(screen.full_text))})
    for part in screen.card.children:
        if isinstance(part, ui.TextDisplay):
            part.content = _named(part.content)
    return limits.check_message({"components": view_of(screen.card).to_components(), "flags": components.V2})


def _named(text):
    return MENTION.sub(lambda _: LONGEST_NAME, text)
