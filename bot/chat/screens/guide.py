"""Help, and the demo's welcome."""

from bot.chat.actions import Action
from bot.chat.screens.parts import Screen, button, card, row, start_button
from learner.board import Side
from learner.rules import built_in

INTRODUCTION = (
    "### I'm Noughty\n"
    "I was born not knowing how tic-tac-toe is won. I learn from everyone who plays me here, "
    "and I practise a little while you're away. Beat me while you can."
)
COMMANDS = """\
**Play**
`/ttt challenge` Play me, or name a member for a duel. `game` changes the board, and `level` picks a younger me.
`/ttt leaderboard` Who has done best against me.
**Watch me learn**
`/ttt stats` My progress, or one player's record.
`/ttt brain` What I believe, in a picture.
`/ttt watch` One practice game, move by move.
**Lead me astray**
`/ttt teach` Reward a blunder three times and it becomes a habit. Then ambush me.
`/ttt habits` My bad habits, and whose fault they are.
**With Manage Server**
`/ttt selfplay` Fast-forward my practice.
`/ttt admin` Settings, undo a teacher, reset, restore.
-# I store people's IDs and their moves, never names or messages. `/ttt forget-me` removes your ID."""


def help_page() -> Screen:
    return card(INTRODUCTION, COMMANDS, row(start_button("Play", Action.PLAY, built_in("classic"), Side.X)))


def welcome() -> Screen:
    return card(
        INTRODUCTION,
        "Press **Play**, or type `/ttt` below to see my commands. "
        "As **Admin**, `/ttt selfplay` makes me grow up fast.\n"
        "-# This Discord is simulated, but I'm the real bot. *Viewing as*, at the top, switches between two members.",
        row(start_button("Play", Action.PLAY, built_in("classic"), Side.X), button("Help", Action.HELP.id())),
    )
