"""What the operator has chosen in the Developer Portal about who may add the bot, and how."""

from collections.abc import Iterator

import discord

from bot.base.settings import Settings

TO_ANNOUNCE = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)
DEFAULTS = "in the Developer Portal, under Installation > Default Install Settings > Guild Install"


def kinds(application: discord.AppInfo) -> tuple[bool, bool]:
    """Whether a server may install it, and whether a user may."""
    return application.guild_integration_config is not None, application.user_integration_config is not None


def advice(application: discord.AppInfo, settings: Settings) -> Iterator[str]:
    """None of these stops a match from being played."""
    for_servers = application.guild_integration_config
    defaults = for_servers.oauth2_install_params if for_servers else application.install_params
    if kinds(application) == (False, True):
        yield "no server can use the invite link; tick Guild Install in the Developer Portal, under Installation"
    elif defaults and not application.custom_install_url:
        if "bot" not in defaults.scopes:
            yield f"a server that presses Add App gets no announcements; add the `bot` scope {DEFAULTS}"
        elif not defaults.permissions.administrator and (lacking := TO_ANNOUNCE & ~defaults.permissions):
            named = ", ".join(name for name, is_set in lacking if is_set).replace("read_messages", "view_channel")
            yield f"announcements may fail after Add App; add {named.replace('_', ' ').title()} {DEFAULTS}"
    links = {
        "TTT_PRIVACY_URL": settings.privacy_url,
        "TTT_SUPPORT_URL": settings.support_url,
        "Privacy Policy URL in the Developer Portal": application.privacy_policy_url,
    }
    if application.bot_public and (unset := [name for name, link in links.items() if not link]):
        yield f"anyone may add this bot; to meet Discord's terms, set {', '.join(unset)} (see docs/going-live.md)"
