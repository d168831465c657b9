"""The load benchmark's peer: a plain discord.py bot that posts a board and only echoes each click.

It has no rules, brain or storage, so it shows what discord.py alone costs for a click.
"""

import os
import re
from typing import Any, Self

import discord
from discord import app_commands, ui


class Square(ui.DynamicItem[ui.Button[ui.LayoutView]], template=r"square:(?P<index>\d)"):
    def __init__(self, index: int, marked: bool = False) -> None:
        super().__init__(ui.Button(emoji="❌" if marked else "⬜", custom_id=f"square:{index}"))
        self.index = index

    @classmethod
    async def from_custom_id(cls, interaction: discord.Interaction, item: ui.Item[Any], match: re.Match[str]) -> Self:
        return cls(int(match["index"]))

    async def callback(self, interaction: discord.Interaction) -> None:
        await interaction.response.edit_message(view=board(interaction.user, marked=self.index))


def board(player: discord.abc.User, marked: int | None = None) -> ui.LayoutView:
    rows = [
        ui.ActionRow[Any](*(Square(index, index == marked) for index in range(start, start + 3))) for start in (0, 3, 6)
    ]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(ui.TextDisplay(f"Your move, {player.mention}."), *rows))
    return view


ttt = app_commands.Group(name="ttt", description="Tic-tac-toe")


@ttt.command(description="Post a board")
async def challenge(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(view=board(interaction.user))


class BareBot(discord.AutoShardedClient):
    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none())
        self.tree = app_commands.CommandTree(self)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Square)
        self.tree.add_command(ttt)
        await self.tree.sync()


def main() -> None:
    BareBot().run(os.environ["DISCORD_TOKEN"])
