"""Each refusal in words. A `{}` takes its detail."""

from bot.core.refusals import Reason, Refusal
from bot.words import names

TEXTS = {
    Reason.UNKNOWN: "That button no longer works. Start afresh with `/ttt challenge`.",
    Reason.UNKNOWN_COMMAND: "I don't know that command in that form. Reload Discord, or see `/ttt help`.",
    Reason.ONLOOKER: "This is someone else's match. Start your own with `/ttt challenge`.",
    Reason.NOT_YOUR_TURN: "Patience: it's not your turn.",
    Reason.NOT_YOUR_INVITATION: "Only the person you invited can accept.",
    Reason.TAKEN: "That square is taken.",
    Reason.STALE: "The board had already moved on, so that click changed nothing.",
    Reason.ONLY_A_PICTURE: "That board is only to look at. `/ttt challenge` starts a new one.",
    Reason.OVER: "That match is already over, so that click changed nothing.",
    Reason.TIMED_OUT: "That match expired: nobody moved for too long.",
    Reason.STILL_PLAYING: "That match isn't over yet.",
    Reason.ALREADY_REMATCHED: "That rematch has already begun. For another, use `/ttt challenge`.",
    Reason.ALREADY_INVITED: "You have asked for a rematch already. It starts when the other player agrees.",
    Reason.NOBODY_LEFT: "There is nobody left to play that one with. Try `/ttt challenge`.",
    Reason.NOTHING_TO_UNDO: "There is no move to take back.",
    Reason.NO_MOVE_YET: "I haven't moved yet.",
    Reason.SELF_DUEL: "You'd only end up losing to yourself. Play me instead, or move for both sides in `/ttt teach`.",
    Reason.BOT_DUEL: "Other bots can't press my buttons. Name a person, or play me.",
    Reason.DUEL_IN_DM: "It's only the two of us in here. Duels need a server or a group DM.",
    Reason.LEVEL_IN_DUEL: "A level sets how well I play, so it doesn't go with a duel.",
    Reason.TWO_OPPONENTS: "Name an opponent or challenge anyone, but not both.",
    Reason.NO_SUGGESTION: "I tried some lessons on a copy of myself, and none stuck. Press Suggest to try others.",
    Reason.NO_HABITS: (
        "I tried some lessons on a copy of myself, and none stuck: the {} method keeps no habits. "
        "For ambushes, an admin can choose the discovery method in `/ttt admin settings`."
    ),
    Reason.LEVEL_NOT_REACHED: "I have no younger self at that level in this game. You can pick {}.",
    Reason.TOO_FAST: "Easy! That's too many too quickly. Try again in {} s.",
    Reason.TOO_MANY_MATCHES: "You have {} matches open already. Finish one, or use `/ttt boards` to find or end it.",
    Reason.TOO_MANY_INVITATIONS: "You have {} invitations waiting. `/ttt boards` finds them, or calls one off.",
    Reason.TOO_MANY_GAMES: "I can practise from 1 to {:,} games in one go.",
    Reason.LESSON_CAP: "You have reached the lesson cap here: {} in 24 hours. Matches have no cap.",
    Reason.WATCH_COOLDOWN: "I've only just put on a show. The next one is in {} s.",
    Reason.NOT_ADMIN: "That takes the Manage Server permission.",
    Reason.NOT_OWNER: "All DMs share one brain, so only my owner can do that here.",
    Reason.WRONG_CHANNEL: "I don't play in this channel. Find me in {}.",
    Reason.MAY_NOT_TEACH: "The admins here haven't allowed you to teach me.",
    Reason.FROZEN: "I'm frozen here: I play, but I don't learn. An admin can thaw me in `/ttt admin settings`.",
    Reason.BAD_MARKS: "Each mark must be one emoji, and they must differ from each other and from an empty square.",
    Reason.BAD_CAP: "The lesson cap must be a whole number from 0 (no cap) to {:,}.",
    Reason.DAMAGED: (
        "I can't read my brain for this game: {}. My other games are fine. "
        "My operator can restore a backup, or an admin can pick this game in `/ttt admin reset`."
    ),
    Reason.METHOD_MISSING: "The {} method is no longer installed. `/ttt challenge` starts a match without it.",
    Reason.METHOD_FAILED: (
        "The {} method went wrong, and my operator's log says how. "
        "An admin can choose another in `/ttt admin settings`."
    ),
    Reason.ALREADY_PRACTISING: "I'm already practising here. Stop that run first, or let it finish.",
    Reason.PRACTICE_OVER: "That practice is over. What I learned is kept: see `/ttt stats`.",
    Reason.PRACTICE_FAILED: "I couldn't practise just now. Try again in a minute.",
    Reason.ALREADY_NEWBORN: "I'm a newborn at that game already, so there is nothing to reset.",
    Reason.NO_PREVIOUS: "There is no earlier generation of that brain to bring back.",
    Reason.ALREADY_CHANGED: "That brain has already been replaced, so nothing changed.",
    Reason.STAKES_CHANGED: (
        "That reset would now delete something that its card didn't warn you of, so nothing changed. "
        "Ask for the reset again to see what is at stake."
    ),
    Reason.NO_AUDIENCE: (
        "Only you can see my answers here, so nobody could accept. "
        "An admin can add me to this server, or give you Use External Apps."
    ),
    Reason.NO_ROLE_CHOSEN: "That is limited to one role here, but the admins haven't chosen which. Tell one of them.",
    Reason.BAD_NAME: "A name needs a letter or a digit, and can have up to {} characters.",
    Reason.PUPIL_REPLACED: "That pupil has gone already, so nothing changed. `/ttt pupil` shows the one you have now.",
    Reason.NO_SUCH_PUPIL: "A bout needs somebody else's pupil at the same game, and that member has none.",
    Reason.BOUT_COOLDOWN: "Your pupil is getting its breath back. Try again in {} s.",
    Reason.MYSTERIES_OFF: "Mysteries are switched off here. An admin can switch them on in `/ttt admin games`.",
    Reason.SEASON_OVER: "That mystery is over. `/ttt mystery` has the answer.",
    Reason.OWN_MYSTERY: "You invented this one, so you can play it but not guess. No hints!",
    Reason.BENCHED: "You were forgotten part way through this mystery, so you can play it but not guess.",
    Reason.ALREADY_SOLVED: "You have solved this one already. No hints!",
    Reason.ALREADY_GUESSED: "You have tried that pattern already, so it cost you no guess.",
    Reason.NO_GUESS_EARNED: "You have no guess in hand. Play a match to its end to earn one.",
    Reason.NO_GUESS_LEFT: "You have used all {} guesses for this mystery.",
    Reason.BAD_GUESS: "The pattern has 3 or 4 squares, so that cost you no guess.",
    Reason.NO_SUCH_GAME: "I have no such game here. It may have been removed. Pick one from the list under `game`.",
    Reason.INVENT_IN_DM: "House games need a house. Invent one in a server.",
    Reason.MAY_NOT_INVENT: "The admins here haven't allowed you to invent games.",
    Reason.BAD_DRAWING: "A pattern needs 3 to 5 squares.",
    Reason.UNPLAYABLE: "Those rules didn't pass my playtest. Try them out again in `/ttt invent` to see why.",
    Reason.OWN_QUOTA: "You have {} inventions here, which is the limit. An admin can remove one in `/ttt admin games`.",
    Reason.SERVER_QUOTA: "This server has its limit of {} inventions. An admin can remove one in `/ttt admin games`.",
    Reason.NAME_TAKEN: "A game here has that name already. Pick another.",
    Reason.ALREADY_PUBLISHED: "Those rules are a house game here already. Look under `game` in `/ttt challenge`.",
    Reason.ALREADY_QUEUED: "You have queued those rules as a mystery already.",
    Reason.RECENT_MYSTERY: "Those rules were a mystery here within the last year. You can still publish them.",
}


def explain(refusal: Refusal) -> str:
    detail = refusal.detail
    return TEXTS[refusal.reason].format(names.listed(detail, "or") if isinstance(detail, list) else detail)
