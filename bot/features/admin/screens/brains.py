"""The confirmations before anything is taken away, and what it says afterwards."""

from bot.base.games import rules_of
from bot.chat import actions
from bot.chat.cards import GREY, Look, Screen, card, confirmation, lines
from bot.features.admin.logic import ResetPlan, Undone
from bot.words import names
from bot.words.language import N_, _
from storage.brains import BrainRef


def confirm_reset(plan: ResetPlan) -> Screen:
    text = [
        _("**Start my {game} brain ({method}) from nothing?**", **_title(plan.current)),
        _("Generation {number} is put aside.", number=plan.current.generation),
        _holdings(plan.games, plan.people),
        _("{command} brings it back.", command=_restore(plan.current)),
    ]
    if plan.previous:
        doomed = N_("⚠️ Generation {number}, which is put aside now, will be deleted for good.")
        text += [_(doomed, number=plan.previous.generation), _holdings(plan.previous_games, plan.previous_people)]
    return confirmation(lines(*text), _("Reset"), actions.RESET_OVER.id(plan.current.id, *plan.stake))


def _holdings(games: int | None, people: int) -> str:
    age = (
        _("Its brain is damaged.")
        if games is None
        else _("It has played {n} game.", "It has played {n} games.", n=games)
    )
    return age + " " + _("It holds the points of {n} person.", "It holds the points of {n} people.", n=people)


def _restore(brain: BrainRef) -> str:
    return names.command("admin restore", rules_of(brain))


def was_reset(new: BrainRef) -> Screen:
    text = N_("**Generation {number} of my {game} brain ({method}) is born.** Tic-tac-what?")
    return card(_(text, number=new.generation, **_title(new)))


def restored(brain: BrainRef, replaced: BrainRef) -> Screen:
    text = N_(
        "**Generation {number} of my {game} brain ({method}) is back.** {command} again returns to generation {other}."
    )
    return card(_(text, number=brain.generation, command=_restore(brain), other=replaced.generation, **_title(brain)))


def confirm_undo(look: Look, teacher: int) -> Screen:
    question = N_(
        "**Take back what {who} taught me?**\nI take out their matches, lessons and duels, in every game, "
        "and they leave my list of bad influences. It can't be undone."
    )
    return confirmation(_(question, who=look.who(teacher)), _("Take it back"), actions.TAKE_BACK.id(teacher))


def undoing(look: Look, teacher: int) -> Screen:
    text = N_("⏳ I'm taking back the games of {who}. It can take a few minutes, and matches go on meanwhile.")
    return card(_(text, who=look.who(teacher)), colour=GREY)


def undone(look: Look, teacher: int, result: Undone) -> Screen:
    (games, habits, stuck, delisted, traces), who, text = result, look.who(teacher), []
    if games:
        counted = N_(
            "I've taken back **{n} game** that {who} played.",
            "I've taken back **{n} games** that {who} played.",
        )
        text.append(_(counted, n=games, who=who))
    if not games and not delisted:
        text.append(_("Nothing has changed: I hold no game of {who} that I can take back.", who=who))
    else:
        text.append(_("That ended **{n} bad habit**.", "That ended **{n} bad habits**.", n=habits))
    if delisted:
        text.append(_("{who} is off my list of bad influences.", who=who))
    if traces:
        stays = N_("{games}: I'm too old to start over, so anything that I worked out from their games stays.")
        text.append(_(stays, games=names.listed([_title(brain)["game"] for brain in traces])))
    if stuck:
        counted = N_(
            "{n} game of theirs went to a method that can't unlearn. Only a reset removes it.",
            "{n} games of theirs went to a method that can't unlearn. Only a reset removes them.",
        )
        text.append(_(counted, n=stuck))
    return card(lines(*text))


def confirm_forget(person: int) -> Screen:
    return confirmation(
        _(
            "**Forget you?**\nYour ID goes for good, everywhere, with your records, ratings, streaks, "
            "credits, pupils, queued mysteries and open matches. Your moves and published games stay, under no name. "
            "If you have joined a running mystery, you can't guess until the next.\n"
            "-# Posted messages stay, and so does what you have used of any limit. Backups keep your ID until replaced."
        ),
        _("Forget me"),
        actions.FORGET.id(person),
    )


def forgotten() -> Screen:
    return card(_("Done. Have we met?"))


def cancelled() -> Screen:
    return card(_("Cancelled. Nothing has changed."))


def _title(brain: BrainRef) -> dict[str, str]:
    return {"game": names.game(rules_of(brain)), "method": brain.method}
