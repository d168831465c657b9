"""Joins a handler to its button, and checks what a button or a command needs."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias

from bot.base.refusals import Reason, Refusal
from bot.chat.actions import Button, Need, Values
from bot.chat.handlers.ask import Ask
from learner.games.board import SIDES, Side
from learner.games.rules import Rules

P = ParamSpec("P")
Handler: TypeAlias = Callable[Concatenate[Ask, P], Awaitable[None]]

CHECKS = {Need.ADMIN: Ask.require_admin, Need.CHANNEL: Ask.require_allowed_channel}
HANDLERS: dict[str, Handler[...]] = {}
"""Each takes the numbers in its button's ID."""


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

        HANDLERS[button] = wraps(handler)(needs(button.need)(decoded))
        return HANDLERS[button]

    return register


async def _value(ask: Ask, kind: type, number: int) -> Any:
    if kind is Side and number >= len(SIDES):
        raise Refusal(Reason.UNKNOWN)
    return await ask.game(number) if kind is Rules else kind(number)
