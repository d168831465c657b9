"""Each refusal in words. Its blank, if it has one, takes the detail."""

import re

from bot.base.refusals import OutOfLessons, Reason, Refusal
from bot.words import names
from bot.words.language import N_, _, spoken
from bot.words.markup import moment

TEXTS = {
    Reason.UNKNOWN: N_("That button no longer works. Start afresh with `/ttt challenge`."),
    Reason.UNKNOWN_COMMAND: N_("I don't know that command in that form. Reload Discord, or see `/ttt help`."),
    Reason.GONE: N_("This board is gone: its game was removed, or its match deleted. `/ttt challenge` starts another."),
    Reason.ONLOOKER: N_("This is someone else's match. Start your own with `/ttt challenge`."),
    Reason.NOT_YOUR_TURN: N_("Patience: it's not your turn."),
    Reason.NOT_YOUR_INVITATION: N_("Only the person you invited can accept."),
    Reason.NOT_YOUR_QUESTION: N_("That question is for the other player."),
    Reason.TAKEN: N_("That square is taken."),
    Reason.STALE: N_("The board had already moved on, so that click changed nothing."),
    Reason.ONLY_A_PICTURE: N_("That board is only to look at. `/ttt challenge` starts a new one."),
    Reason.OVER: N_("That match is already over, so that click changed nothing."),
    Reason.TIMED_OUT: N_("That match expired: nobody moved for too long."),
    Reason.STILL_PLAYING: N_("That match isn't over yet."),
    Reason.ALREADY_REMATCHED: N_("That rematch has already begun. For another, use `/ttt challenge`."),
    Reason.ALREADY_INVITED: N_("You have asked for a rematch already. It starts when the other player agrees."),
    Reason.NOBODY_LEFT: N_("There is nobody left to play that one with. Try `/ttt challenge`."),
    Reason.NOTHING_TO_UNDO: N_("There is no move to take back."),
    Reason.NO_MOVE_YET: N_("I haven't moved yet."),
    Reason.SELF_DUEL: N_("You'd only end up losing to yourself. Play me instead."),
    Reason.BOT_DUEL: N_("Other bots can't press my buttons. Name a person, or play me."),
    Reason.DUEL_IN_DM: N_("It's only the two of us in here. Duels need a server or a group DM."),
    Reason.LEVEL_IN_DUEL: N_("A level sets how well I play, so it doesn't go with a duel."),
    Reason.TWO_OPPONENTS: N_("Name an opponent or challenge anyone, but not both."),
    Reason.NO_SUGGESTION: N_("I tried some lessons on a copy of myself, and none stuck. Press Suggest to try others."),
    Reason.NO_HABITS: (
        N_(
            "I tried some lessons on a copy of myself, and none stuck: the {method} method keeps no habits. "
            "For ambushes, an admin can choose the discovery method in `/ttt admin settings`."
        )
    ),
    Reason.LEVEL_NOT_REACHED: N_("I have no younger self at that level in this game. You can pick {choices}."),
    Reason.TOO_FAST: N_("Easy! That's too many too quickly. Try again in {n} s."),
    Reason.TOO_MANY_MATCHES: N_(
        "You have {n} match open already. Finish one, or use `/ttt boards` to find or end it.",
        "You have {n} matches open already. Finish one, or use `/ttt boards` to find or end it.",
    ),
    Reason.TOO_MANY_INVITATIONS: N_(
        "You have {n} invitation waiting. `/ttt boards` finds them, or calls one off.",
        "You have {n} invitations waiting. `/ttt boards` finds them, or calls one off.",
    ),
    Reason.TOO_MANY_GAMES: N_(
        "I can practise from 1 to {n} game in one go.", "I can practise from 1 to {n} games in one go."
    ),
    Reason.LESSON_CAP: N_("You have reached the lesson cap here: {n} in 24 hours. Matches have no cap."),
    Reason.SHOW_COOLDOWN: N_("You have only just had a replay. Try again in {n} s."),
    Reason.NOT_ADMIN: N_("That takes the Manage Server permission."),
    Reason.NOT_OWNER: N_("All DMs share one brain, so only my owner can do that here."),
    Reason.WRONG_CHANNEL: N_("I don't play in this channel. Find me in {choices}."),
    Reason.MAY_NOT_TEACH: N_("The admins here haven't allowed you to teach me."),
    Reason.FROZEN: N_("I'm frozen here: I play, but I don't learn. An admin can thaw me in `/ttt admin settings`."),
    Reason.BAD_MARKS: N_("Each mark must be one emoji, and they must differ from each other and from an empty square."),
    Reason.BAD_CAP: N_("The lesson cap must be a whole number from 0 (no cap) to {n}."),
    Reason.DAMAGED: (
        N_(
            "I can't read my brain for this game: {cause}. My other games are fine. "
            "My operator can restore a backup, or an admin can pick this game in `/ttt admin reset`."
        )
    ),
    Reason.METHOD_MISSING: N_(
        "The {method} method is no longer installed. `/ttt challenge` starts a match without it."
    ),
    Reason.METHOD_FAILED: (
        N_(
            "The {method} method went wrong, and my operator's log says how. "
            "An admin can choose another in `/ttt admin settings`."
        )
    ),
    Reason.ALREADY_PRACTISING: N_("I'm already practising here. Stop that run first, or let it finish."),
    Reason.PRACTICE_OVER: N_("That practice is over. What I learned is kept: see `/ttt stats`."),
    Reason.ALREADY_NEWBORN: N_("I'm a newborn at that game already, so there is nothing to reset."),
    Reason.NO_PREVIOUS: N_("There is no earlier generation of that brain to bring back."),
    Reason.ALREADY_CHANGED: N_("That brain has already been replaced, so nothing changed."),
    Reason.STAKES_CHANGED: (
        N_(
            "That reset would now delete something that its card didn't warn you of, so nothing changed. "
            "Ask for the reset again to see what is at stake."
        )
    ),
    Reason.NO_AUDIENCE: (
        N_(
            "Only you can see my answers here, so nobody could accept. "
            "An admin can add me to this server, or give you Use External Apps."
        )
    ),
    Reason.NO_ROLE_CHOSEN: N_(
        "That is limited to one role here, but the admins haven't chosen which. Tell one of them."
    ),
    Reason.BAD_NAME: N_(
        "A name needs a letter or a digit, and can have up to {n} character.",
        "A name needs a letter or a digit, and can have up to {n} characters.",
    ),
    Reason.PUPIL_REPLACED: N_(
        "That pupil has gone already, so nothing changed. `/ttt pupil` shows the one you have now."
    ),
    Reason.NO_SUCH_PUPIL: N_("A bout needs somebody else's pupil at the same game, and that member has none."),
    Reason.MYSTERIES_OFF: N_("Mysteries are switched off here. An admin can switch them on in `/ttt admin games`."),
    Reason.SEASON_OVER: N_("That mystery is over. `/ttt mystery` has the answer."),
    Reason.OWN_MYSTERY: N_("You invented this one, so you can play it but not guess. No hints!"),
    Reason.BENCHED: N_("You were forgotten part way through this mystery, so you can play it but not guess."),
    Reason.ALREADY_SOLVED: N_("You have solved this one already. No hints!"),
    Reason.ALREADY_GUESSED: N_("You have tried that pattern already, so it cost you no guess."),
    Reason.NO_GUESS_EARNED: N_("You have no guess in hand. Play a match to its end to earn one."),
    Reason.NO_GUESS_LEFT: N_(
        "You have used your {n} guess for this mystery.", "You have used all {n} guesses for this mystery."
    ),
    Reason.BAD_GUESS: N_("The pattern has 3 or 4 squares, so that cost you no guess."),
    Reason.NO_SUCH_GAME: N_("I have no such game here. It may have been removed. Pick one from the list under `game`."),
    Reason.INVENT_IN_DM: N_("House games need a house. Invent one in a server."),
    Reason.MAY_NOT_INVENT: N_("The admins here haven't allowed you to invent games."),
    Reason.BAD_DRAWING: N_("A pattern needs 3 to 5 squares."),
    Reason.UNPLAYABLE: N_("Those rules didn't pass my playtest. Try them out again in `/ttt invent` to see why."),
    Reason.OWN_QUOTA: N_(
        "You have {n} invention here, which is the limit. An admin can remove one in `/ttt admin games`.",
        "You have {n} inventions here, which is the limit. An admin can remove one in `/ttt admin games`.",
    ),
    Reason.SERVER_QUOTA: N_(
        "This server has its limit of {n} invention. An admin can remove one in `/ttt admin games`.",
        "This server has its limit of {n} inventions. An admin can remove one in `/ttt admin games`.",
    ),
    Reason.NAME_TAKEN: N_("A game here has that name already. Pick another."),
    Reason.ALREADY_PUBLISHED: N_("Those rules are a house game here already. Look under `game` in `/ttt challenge`."),
    Reason.ALREADY_QUEUED: N_("You have queued those rules as a mystery already."),
    Reason.RECENT_MYSTERY: N_("Those rules were a mystery here within the last year. You can still publish them."),
    Reason.CANNOT_POST: N_(
        "⚠️ I can't post there. Give me View Channel and Send Messages in it, or choose another channel."
    ),
    Reason.PUZZLE_OVER: N_("That puzzle is over. `/ttt puzzle` has today's."),
    Reason.ALREADY_SHARED: N_("You have shared today's result already."),
}
# Translators: Why a brain cannot be read. It fills the blank cause.
DAMAGED, TOO_NEW = N_("it is damaged"), N_("it was written by a newer release")


def explain(refusal: Refusal) -> str:
    text, detail = TEXTS[refusal.reason], refusal.detail
    if isinstance(refusal, OutOfLessons):
        return f"{_(text, n=detail)} {_('You can teach again {when}.', when=moment(refusal.until))}"
    if isinstance(detail, list):
        detail = names.listed([names.level(choice) for choice in detail], "or")
    elif refusal.reason is Reason.DAMAGED and spoken().file:  # The finer causes are put only in English.
        detail = _(TOO_NEW if str(detail) == str(TOO_NEW) else DAMAGED)
    return _(text, **dict.fromkeys(re.findall(r"\{(\w+)\}", str(text)), detail))
