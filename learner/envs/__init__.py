"""Our games for other libraries' learners, and their policies as our players.

`aec` and `gym` need the extra `envs`. The rest needs only numpy.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from learner.envs.arrays import action_mask, action_of, square_of, to_array
from learner.envs.policies import Outsider as player
from learner.games.board import Player, Side
from learner.games.rules import Rules

__all__ = ["action_mask", "action_of", "aec", "gym", "player", "square_of", "to_array"]


def aec(rules: Rules, render_mode: str | None = None) -> Any:
    """A PettingZoo environment, in which `player_0` is X. An illegal move ends the game, and costs its maker 1."""
    with _needing_the_extra():
        from learner.envs.two_players import wrapped
    return wrapped(rules, render_mode)


def gym(
    rules: Rules, opponent: str | Player = "random", side: Side | str | None = None, render_mode: str | None = None
) -> Any:
    """A Gymnasium environment against a named opponent, a brain or any player. With no `side`, each game draws one."""
    with _needing_the_extra():
        from learner.envs.one_player import OnePlayer
    return OnePlayer(rules, opponent, side, render_mode)


@contextmanager
def _needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error}. Run `pip install pettingzoo`, as the extra `envs` does", name=error.name
        ) from None
