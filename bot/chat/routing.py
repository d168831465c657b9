"""Joins a handler to its button, and checks what a button or a command needs."""

import pkgutil
from collections.abc import Awaitable, Callable, Iterable
from functools import wraps
from importlib import import_module
from typing import Any, Concatenate, ParamSpec, TypeAlias

from bot.base.refusals import Reason, Refusal
from bot.chat import actions
from bot.chat.actions import Button, Need, Values
from bot.chat.ask import Ask
from learner.games.board import SIDES, Side
from learner.games.rules import Rules

P = ParamSpec("P")
Handler: TypeAlias = Callable[Concatenate[Ask, P], Awaitable[None]]

CHECKS = {Need.ADMIN: Ask.require_admin, Need.CHANNEL: Ask.require_allowed_channel}

WRAPPERS: list[Callable[[Handler[[]], Ask], Awaitable[None]]] = []
"""What features do around every command and click. Each is given the handler to call."""


def load(features: Iterable[str]) -> None:
    """Import each feature's `commands`, a module or a package, whose decorators register them."""
    for feature in features:
        commands = import_module(f"{feature}.commands")
        for module in pkgutil.iter_modules(getattr(commands, "__path__", ()), f"{commands.__name__}."):
            import_module(module.name)


async def route(ask: Ask) -> None:
    data: Any = ask.interaction.data
    await press(ask, data.get("custom_id", ""))


async def press(ask: Ask, custom_id: str) -> None:
    """An ID that matches no handler is refused, rather than left unanswered."""
    button, numbers = actions.read(custom_id) or (None, [])
    if button is None or not button.handler or len(numbers) != len(button.types):
        raise Refusal(Reason.UNKNOWN)
    await button.handler(ask, *numbers)


def needs(need: Need | None) -> Callable[[Handler[P]], Handler[P]]:
    def guard(handler: Handler[P]) -> Handler[P]:
        @wraps(handler)
        async def checked(ask: Ask, /, *arguments: P.args, **named: P.kwargs) -> None:
            if need:
                CHECKS[need](ask)
            await handler(ask, *arguments, **named)

        return checked

    return guard


def handles(button: Button[*Values]) -> Callable[[Callable[[Ask, *Values], Awaitable[None]]], Handler[...]]:
    def register(handler: Callable[..., Awaitable[None]]) -> Handler[...]:
        async def decoded(ask: Ask, /, *numbers: int) -> None:
            given = zip(button.types, numbers, strict=True)
            await handler(ask, *[await _value(ask, kind, number) for kind, number in given])

        button.handler = needs(button.need)(decoded)
        return handler

    return register


async def _value(ask: Ask, kind: type, number: int) -> Any:
    if kind is Side and number >= len(SIDES):
        raise Refusal(Reason.UNKNOWN)
    return await ask.core.servers.game(ask.server, number) if kind is Rules else kind(number)
