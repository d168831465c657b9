"""A bot that does whatever the stand-in's own tests need a real discord.py to do."""

import asyncio
import io
import multiprocessing
import os
import socket
import time

import discord
from discord import app_commands, ui

from benchmarks.bare_bot import BareBot, board, ttt

admin = app_commands.Group(name="admin", description="Settings", parent=ttt)


class Form(ui.Modal, title="Form"):
    name = ui.Label(text="Name", component=ui.TextInput())
    motto = ui.TextInput(label="Motto", default="none")

    async def on_submit(self, interaction):
        await interaction.response.edit_message(content=f"{self.name.component.value}/{self.motto.value}")


class Panel(ui.View):
    @ui.button(label="Form", custom_id="form")
    async def form(self, interaction, button):
        await interaction.response.send_modal(Form())

    @ui.button(label="Later", custom_id="later")
    async def later(self, interaction, button):
        await interaction.response.defer()
        await interaction.edit_original_response(content="later")
        await interaction.followup.send("aside", ephemeral=True)

    @ui.select(custom_id="string", options=[discord.SelectOption(label="a")])
    async def string(self, interaction, select):
        await interaction.response.edit_message(content=select.values[0])

    @ui.select(cls=ui.UserSelect, custom_id="user", default_values=[discord.Object(1)])
    async def user(self, interaction, select):
        await interaction.response.edit_message(content=select.values[0].display_name)

    @ui.select(cls=ui.RoleSelect, custom_id="role")
    async def role(self, interaction, select):
        await interaction.response.edit_message(content=select.values[0].name)

    @ui.select(cls=ui.ChannelSelect, custom_id="channel")
    async def channel(self, interaction, select):
        await interaction.response.edit_message(content=select.values[0].name)


@admin.command()
async def panel(interaction):
    await interaction.response.send_message("panel", view=Panel())


@ttt.command()
async def whoami(interaction):
    roles = [role.name for role in getattr(interaction.user, "roles", [])[1:]]
    parent = getattr(interaction.channel, "parent_id", None)
    facts = (interaction.channel.type, parent, roles, interaction.permissions.manage_guild)
    await interaction.response.send_message(" ".join(map(str, facts)), ephemeral=True)


@ttt.command()
async def invite(interaction, user: discord.User, careful: bool):
    allowed = discord.AllowedMentions(everyone=not careful, roles=not careful, users=[user] if careful else True)
    await interaction.response.send_message(f"{user.mention} {user.display_name}", allowed_mentions=allowed)


@ttt.command()
async def chart(interaction, word: str = "chart"):
    await interaction.response.defer(ephemeral=True)
    for name in ("old.png", "new.png"):
        file = discord.File(io.BytesIO(b"png"), name, description="alt")
        embed = discord.Embed(title=word).set_image(url=f"attachment://{name}")
        await interaction.edit_original_response(embed=embed, attachments=[file])


@chart.autocomplete("word")
async def complete(interaction, typed: str):
    return [app_commands.Choice(name=typed * 2, value=typed)]


@ttt.command()
async def slow(interaction, before: float = 0.0, after: float = 0.0):
    await asyncio.sleep(before)
    await interaction.response.defer()
    await asyncio.sleep(after)
    await interaction.followup.send("done", ephemeral=True)


@ttt.command()
async def downgrade(interaction):
    await interaction.response.send_message(view=board(interaction.user))
    await interaction.edit_original_response(content="plain", view=None)


@ttt.command()
async def rewrite(interaction, message: str):
    try:
        await interaction.channel.get_partial_message(int(message)).edit(content="rewritten")
        outcome = 0
    except discord.HTTPException as error:
        outcome = error.code
    await interaction.response.send_message(str(outcome), ephemeral=True)


@ttt.command()
async def sync(interaction):
    interaction.client.tree.copy_global_to(guild=interaction.guild)
    await interaction.client.tree.sync(guild=interaction.guild)
    fetched = await interaction.client.tree.fetch_commands(guild=interaction.guild)
    await interaction.response.send_message(fetched[0].name)


@ttt.command()
async def spawn(interaction):
    multiprocessing.get_context("spawn").Process(target=time.sleep, args=(60,)).start()
    await interaction.response.send_message("spawned")


@ttt.command()
async def dial(interaction, port: int):
    try:
        socket.create_connection(("127.0.0.1", port)).close()
        outcome = "connected"
    except PermissionError:
        outcome = "fenced"
    await interaction.response.send_message(outcome)


class ProbeBot(BareBot):
    async def setup_hook(self):
        # A test can click before discord.py has stored the view that it has just sent.
        self.add_view(Panel(timeout=None))
        await super().setup_hook()

    async def on_ready(self):
        print("ready")

    async def on_guild_join(self, guild):
        print("joined", guild.name)

    async def on_guild_remove(self, guild):
        print("left", guild.name)

    async def on_guild_unavailable(self, guild):
        print("lost", guild.name)


def main():
    ProbeBot().run(os.environ["DISCORD_TOKEN"])
