"""The home screen, and the channel that is the bot's home."""

from bot.base.games import CLASSIC
from bot.chat import actions
from bot.chat.ask import Ask
from bot.chat.routing import handles
from bot.chat.screens import guide
from bot.chat.slash import command, localised
from bot.core.daily.calendar import Calendar
from bot.core.daily.digest import Digests
from bot.core.reports import Reports


@command("help", localised("Today's news, and all that there is to do"), private=True, need=None)
@handles(actions.HELP)
async def help_page(ask: Ask) -> None:
    core = ask.core
    age = await core[Reports].age(ask.server, CLASSIC)
    digest = await core[Digests].of(await core[Calendar].glance(ask.server), ask.person.id)
    screen = guide.help_page(age, core.settings.privacy_url, core.settings.support_url, ask.look, digest)
    await ask.reply.send(screen, private=True)
