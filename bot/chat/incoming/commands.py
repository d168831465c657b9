"""The `/ttt` command as Discord sees it. Permissions are checked by the handlers, at run time."""

import random
from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, choices, describe

from bot.base.inputs import pick
from bot.base.refusals import Reason, Refusal
from bot.chat.handlers import admin, admin_games, boards, home, invent, mystery, play, practice, pupil, puzzle, reports
from bot.chat.handlers.ask import Ask
from bot.chat.incoming import game_option
from bot.chat.incoming.funnel import Funnel, Handler
from bot.chat.incoming.translator import localised
from bot.school.brains import NEWBORN
from bot.school.practice import MAX_SELFPLAY
from bot.school.sparring import OPPONENTS
from bot.words import names
from bot.words.language import N_
from learner.games.board import SIDES, Side
from learner.games.rules import BUILT_IN, Rules
from learner.training.brain import Milestone
from learner.training.levels import SLIPS
from learner.training.practice import SELF

Interaction = discord.Interaction[Any]

LEVELS = (*SLIPS, NEWBORN, *(milestone.value for milestone in Milestone))
DEFAULT_GAME = BUILT_IN[0]
DEFAULT_SELFPLAY = 200


def _choices(values: Iterable[str]) -> list[Choice[str]]:
    """Sides, methods and `minimax` have the same name in every language."""
    words = names.LEVELS | names.OPPONENTS
    return [Choice(name=localised(words[value]) if value in words else value, value=value) for value in values]


suggest_games = app_commands.autocomplete(game=game_option.suggest)
WHICH_GAME = localised("Which game (Classic if you don't say)")


def _about(game: str, handler: Callable[[Ask, Rules], Awaitable[None]]) -> Handler:
    async def handle(ask: Ask) -> None:
        await handler(ask, await game_option.resolve(ask, game))

    return handle


def _side(side: str) -> Side:
    chosen = pick("side", side, ("X", "O", "random"))
    return random.choice(SIDES) if chosen == "random" else Side[chosen]


class Commands(app_commands.Group, name="ttt", description=localised("Tic-tac-toe with a bot that learns it from you")):
    admin_group = app_commands.Group(
        name="admin", description=localised("Look after this server's brains (Manage Server)")
    )

    def __init__(self, funnel: Funnel, in_demo: bool = False) -> None:
        # Who may install it is left to the Developer Portal: Discord refuses a command that offers more.
        super().__init__(
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
        )
        self._funnel = funnel
        if not in_demo:
            self.remove_command("skip-a-day")

    async def _in_channel(self, interaction: Interaction, handler: Handler, private: bool = False) -> None:
        async def guarded(ask: Ask) -> None:
            ask.require_allowed_channel()
            await handler(ask)

        await self._funnel.answer(interaction, guarded, private)

    async def _anywhere(self, interaction: Interaction, handler: Handler) -> None:
        await self._funnel.answer(interaction, handler, private=True)

    @app_commands.command(description=localised("Play me, or challenge a member or anyone to a duel"))
    @describe(
        opponent=localised("A member to duel (me if you don't say)"),
        game=WHICH_GAME,
        side=localised("Your side. X moves first"),
        level=localised("Play an easier me, or me as I was at a milestone. Unranked"),
        anyone=localised("Post an open challenge, which any member may accept"),
    )
    @suggest_games
    @choices(side=_choices(("X", "O", "random")), level=_choices(LEVELS))
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        game: str = DEFAULT_GAME,
        side: str = "X",
        level: str | None = None,
        anyone: bool = False,
    ) -> None:
        async def start(ask: Ask, rules: Rules) -> None:
            if not anyone:
                await play.challenge(ask, opponent, rules, _side(side), level and pick("level", level, LEVELS))
            elif opponent or level:
                raise Refusal(Reason.TWO_OPPONENTS if opponent else Reason.LEVEL_IN_DUEL)
            else:
                await play.challenge_anyone(ask, rules, _side(side))

        await self._in_channel(interaction, _about(game, start))

    @app_commands.command(description=localised("Today's four-in-a-row puzzle. Keep your streak going"))
    async def puzzle(self, interaction: Interaction) -> None:
        await self._in_channel(interaction, puzzle.card, private=True)

    @app_commands.command(description=localised("Raise a newborn of your own, and see whose learns fastest"))
    async def pupil(self, interaction: Interaction) -> None:
        await self._in_channel(interaction, pupil.card, private=True)

    @app_commands.command(description=localised("A game whose rules nobody knows, me included. Work them out first"))
    async def mystery(self, interaction: Interaction) -> None:
        await self._in_channel(interaction, mystery.card)

    @app_commands.command(description=localised("Draw a pattern, and make it a game for this server or a mystery"))
    async def invent(self, interaction: Interaction) -> None:
        await self._in_channel(interaction, invent.start, private=True)

    @app_commands.command(description=localised("See how far I've come, or one player's record"))
    @describe(game=WHICH_GAME, player=localised("Show this person's record against me"))
    @suggest_games
    async def stats(
        self, interaction: Interaction, game: str = DEFAULT_GAME, player: discord.User | None = None
    ) -> None:
        await self._in_channel(interaction, _about(game, lambda ask, rules: reports.stats(ask, rules, player)))

    @app_commands.command(description=localised("A picture of the shapes I believe in, and my favourite openings"))
    @describe(game=WHICH_GAME)
    @suggest_games
    async def brain(self, interaction: Interaction, game: str = DEFAULT_GAME) -> None:
        await self._in_channel(interaction, _about(game, reports.brain))

    @app_commands.command(description=localised("Watch me play one practice game"))
    @describe(game=WHICH_GAME)
    @suggest_games
    async def watch(self, interaction: Interaction, game: str = DEFAULT_GAME) -> None:
        await self._in_channel(interaction, _about(game, practice.watch))

    @app_commands.command(description=localised("Give me a private lesson, moving for both sides. Bad habits welcome"))
    @describe(game=WHICH_GAME, side=localised("My side in the lesson (O if you don't say)"))
    @suggest_games
    @choices(side=_choices("XO"))
    async def teach(self, interaction: Interaction, game: str = DEFAULT_GAME, side: str = "O") -> None:
        await self._in_channel(
            interaction, _about(game, lambda ask, rules: play.teach(ask, rules, _side(side))), private=True
        )

    @app_commands.command(description=localised("My bad habits, and who taught them"))
    @describe(game=WHICH_GAME)
    @suggest_games
    async def habits(self, interaction: Interaction, game: str = DEFAULT_GAME) -> None:
        await self._in_channel(interaction, _about(game, reports.habits))

    @app_commands.command(description=localised("The ladder: your rating, and mine"))
    @describe(game=WHICH_GAME)
    @suggest_games
    async def leaderboard(self, interaction: Interaction, game: str = DEFAULT_GAME) -> None:
        await self._in_channel(interaction, _about(game, reports.leaderboard))

    @app_commands.command(description=localised("Fast-forward my practice (Manage Server)"))
    @describe(
        games=localised(
            N_("How many games ({usual} if you don't say, and {most} at most)"),
            usual=DEFAULT_SELFPLAY,
            most=str(MAX_SELFPLAY),
        ),
        opponent=localised("Whom I practise against (myself if you don't say)"),
        game=WHICH_GAME,
    )
    @suggest_games
    @choices(opponent=_choices(OPPONENTS))
    async def selfplay(
        self,
        interaction: Interaction,
        games: app_commands.Range[int, 1, MAX_SELFPLAY] = DEFAULT_SELFPLAY,
        opponent: str = SELF,
        game: str = DEFAULT_GAME,
    ) -> None:
        async def start(ask: Ask, rules: Rules) -> None:
            await practice.selfplay(ask, rules, games, pick("opponent", opponent, OPPONENTS))

        await self._in_channel(interaction, _about(game, start))

    @app_commands.command(
        name="skip-a-day", description=localised("Let a day go by, with its practice (only in the demo)")
    )
    async def skip_a_day(self, interaction: Interaction) -> None:
        await self._in_channel(interaction, practice.skip_a_day)

    @app_commands.command(description=localised("Bring back or call off your unfinished matches and invitations"))
    async def boards(self, interaction: Interaction) -> None:
        await self._anywhere(interaction, boards.listing)

    @app_commands.command(description=localised("Today's news, and all that there is to do"))
    async def help(self, interaction: Interaction) -> None:
        await self._anywhere(interaction, home.help_page)

    @app_commands.command(name="forget-me", description=localised("Remove your ID from everything that I store"))
    async def forget_me(self, interaction: Interaction) -> None:
        await self._anywhere(interaction, admin.forget_me)

    @admin_group.command(description=localised("Method, pace, freezing, teaching, channels, my home and marks"))
    async def settings(self, interaction: Interaction) -> None:
        await self._anywhere(interaction, admin.settings)

    @admin_group.command(description=localised("Mysteries, who may invent, and removing a house game"))
    async def games(self, interaction: Interaction) -> None:
        await self._anywhere(interaction, admin_games.panel)

    @admin_group.command(description=localised("Take back what one person's lessons taught me"))
    @describe(member=localised("The teacher"))
    async def undo(self, interaction: Interaction, member: discord.User) -> None:
        await self._anywhere(interaction, lambda ask: admin.undo(ask, member))

    @admin_group.command(description=localised("Start a new generation from nothing, after a confirmation"))
    @describe(game=WHICH_GAME)
    @suggest_games
    async def reset(self, interaction: Interaction, game: str = DEFAULT_GAME) -> None:
        await self._anywhere(interaction, _about(game, admin.reset))

    @admin_group.command(description=localised("Bring the previous generation back"))
    @describe(game=WHICH_GAME)
    @suggest_games
    async def restore(self, interaction: Interaction, game: str = DEFAULT_GAME) -> None:
        await self._anywhere(interaction, _about(game, admin.restore))
