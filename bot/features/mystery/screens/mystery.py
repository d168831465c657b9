"""What everyone sees of a mystery: its card, its news, its answer and the hall of fame."""

from discord import ButtonStyle, ui

from bot.base.refusals import Reason
from bot.chat import actions
from bot.chat.cards import GREEN, GREY, MEDALS, Look, Screen, button, card, lines, row
from bot.chat.drawings import pattern_of
from bot.chat.glossary import Topic, explain, explains
from bot.features.mystery.seasons import Fame, Season
from bot.features.mystery.sleuthing import MOST_GUESSES
from bot.words import budget, names, refusals
from bot.words.budget import Budget
from bot.words.language import N_, _
from bot.words.markup import as_text, moment
from storage.sleuths import Sleuth

PURPLE = 0x9B59B6
PREMISE = N_("One secret pattern of 3 or 4 squares ends this {board} game. **Play** me, and **Guess** it before I do.")
ANSWERS = {
    (True, "any way"): N_("This pattern won, also turned or mirrored:"),
    (True, "one way"): N_("This pattern won, but only this way up:"),
    (True, "symmetrical"): N_("This pattern won:"),
    (False, "any way"): N_("This pattern lost, also turned or mirrored:"),
    (False, "one way"): N_("This pattern lost, but only this way up:"),
    (False, "symmetrical"): N_("This pattern lost:"),
}
PODIUM_KEY = {
    "first": N_("⚡ solved it before I did."),
    "peeked": N_("👀 looked at my guesses, and so ranks behind the rest."),
}
RULES_TEXT = N_(
    "The pattern counts wherever it fits, perhaps turned or mirrored. "
    "Making it may win, or lose. I wasn't told either.\n"
    "Each finished match earns one guess, up to {most}. The fewest matches win, abandoned ones included."
)


def card_of(look: Look, running: Season | None, ended: Season | None) -> Screen:
    last, fame = ended and answer(look, ended), button(_("Hall of fame"), actions.FAME.id()) if ended else None
    if not running:
        return card(
            off := _(refusals.TEXTS[Reason.MYSTERIES_OFF]), Budget(budget.CARD, off).take(last), row(fame), colour=GREY
        )
    number = running.number
    text = lines(
        f"### 🔮 {names.game(running.rules)}",
        _(PREMISE, board=f"{running.rules.rows}×{running.rules.columns}"),
        f"🤖 {_rival(running)}",
        *_podium(look, running),
        _("-# The answer comes out {when}.", when=moment(running.ends_at)),
        _("-# {who} invented this one.", who=look.who(running.inventor)) if running.inventor else None,
    )
    last = Budget(budget.CARD, text).take(last, ended and revelation(look, ended))
    return card(
        text,
        row(
            button(_("Play"), actions.MYSTERY_MATCH.id(number), ButtonStyle.primary),
            button(_("Notebook"), actions.NOTEBOOK.id(number, 0, 0)),
            button(_("Guess"), actions.SKETCH.id(number, 0)),
        ),
        row(explain(Topic.MYSTERY), button(_("Peek"), actions.PEEK.id(number, False)), fame),
        ui.Separator() if last else None,
        last,
        colour=PURPLE,
    )


def _rival(season: Season) -> str:
    if season.solved_in is None:
        return _("I never solved it.") if season.answer else _("I haven't solved it yet.")
    return _("I solved it in {n} game.", "I solved it in {n} games.", n=season.solved_in)


def _podium(look: Look, season: Season) -> list[str]:
    needed = N_("{who} needed {n} match.", "{who} needed {n} matches.")
    places = [
        f"{medal} {_(needed, n=sleuth.matches or 0, who=look.who(sleuth.person))} {_signs(sleuth)}".strip()
        for medal, sleuth in zip(MEDALS, season.podium, strict=False)
    ]
    if others := season.solvers - len(places):
        places.append(_("One more person solved it.", "{n} more people solved it.", n=others))
    return places


def _signs(sleuth: Sleuth) -> str:
    return "⚡" * sleuth.first + "👀" * sleuth.peeked


def _pattern(look: Look, season: Season) -> list[str | None]:
    if not (rules := season.answer):
        return []
    credit = (
        _("-# {who} invented it, and called it {name}.", who=look.who(season.inventor), name=as_text(rules.title))
        if rules.title
        else None
    )
    return [_(ANSWERS[rules.completing_wins, names.lie(rules)]), pattern_of(rules), credit]


def revelation(look: Look, season: Season) -> str:
    return lines(_("**The answer to {game}**", game=names.game(season.rules)), *_pattern(look, season))


def answer(look: Look, season: Season) -> str:
    return lines(
        revelation(look, season),
        f"🤖 {_rival(season)}",
        *_podium(look, season) or [_("No member solved it.")],
    )


def solved(look: Look, season: Season, sleuth: Sleuth) -> Screen:
    counted = N_("🎉 {who} **has solved {game}** in {n} match.", "🎉 {who} **has solved {game}** in {n} matches.")
    text = _(counted, n=sleuth.matches or 0, who=look.who(sleuth.person), game=names.game(season.rules))
    return card(lines(text, _("That was before I did!") if sleuth.first else None), row(_open()), colour=GREEN)


def news(look: Look, season: Season, ended: Season | None = None) -> Screen:
    """What a posted card becomes."""
    if not season.answer:
        return card_of(look, season, ended)
    following = _open(_("The next mystery")) if look.settings.season_days else None
    return card(answer(look, season), row(following), colour=PURPLE)


def hall_of_fame(look: Look, fame: Fame) -> Screen:
    """With the first of its seasons."""
    counted = N_("{who} has won **{n} mystery**.", "{who} has won **{n} mysteries**.")
    champions = [_(counted, n=wins, who=look.who(person)) for person, wins in fame.champions]
    title, season = _("### 🏛️ Hall of fame"), fame.seasons[0] if fame.seasons else None
    room = Budget(budget.CARD, title, told := season and answer(look, season))
    return card(
        lines(title, *map(room.take, champions or [_("Nobody has won a mystery here yet.")])),
        told,
        row(
            _open(), button(_("Older"), actions.OLDER_FAME.id(season.number)) if season and season.number > 1 else None
        ),
        colour=PURPLE,
    )


def _open(label: str | None = None) -> ui.Button[ui.LayoutView]:
    return button(label or _("The mystery"), actions.MYSTERY.id())


def solves(solved: int, won: int) -> str | None:
    text = N_("🔮 They have solved {n} mystery, and won {won}.", "🔮 They have solved {n} mysteries, and won {won}.")
    return _(text, n=solved, won=won) if solved else None


@explains(Topic.MYSTERY)
def _explain_mystery(look: Look) -> list[str]:
    return [_(RULES_TEXT, most=MOST_GUESSES), *map(_, PODIUM_KEY.values())]
