"""The private board on which a teacher moves for both sides."""

from discord import ButtonStyle

from bot.chat.actions import Action
from bot.chat.screens.parts import AMBER, GREY, Look, Screen, board, button, card, lines, row, start_button
from bot.core.state import Match
from bot.words import learning, names

MOVES_SHOWN = 5


def draw(look: Look, match: Match) -> Screen:
    side, moves = match.host_side.other, match.row.moves
    title = f"🎓 **A lesson in {names.game(match.rules)}.** I am {look.mark(side)}."
    last = moves[-1] if moves else None
    if match.live:
        ids = (match.row.id, match.row.revision)
        return card(
            lines(
                title,
                "-# You move for both of us. Make me blunder, then let me win anyway: I'll think that it pays.",
                f"{look.mark(match.turn)} **{'Make my move' if match.turn is side else 'Make your move'}.**",
            ),
            *board(look, match.rules, match.position, last, 0, lambda square: Action.MOVE.id(*ids, square)),
            row(button("Undo", Action.UNDO.id(*ids), disabled=not moves)),
            colour=AMBER,
        )
    another = start_button("New lesson", Action.TEACH, match.rules, side, primary=False)
    if not match.outcome:
        return card(
            lines(title, "This lesson was left unfinished, so it taught me nothing."),
            row(another),
            colour=GREY,
        )

    score = match.outcome.score(side)
    shown = sorted(sorted(match.notes.trained, key=lambda move: not move.mistake)[:MOVES_SHOWN])
    shape_news = match.notes.change and match.notes.change.shape
    hooked = score > 0 and all(move.would_play for move in match.notes.trained)
    return card(
        lines(title, f"That was {names.RESULTS[score]} for me."),
        *board(look, match.rules, match.position, last, match.ending_shape),
        lines(
            f"-# {learning.trained_heading(match)}",
            *(learning.trained_line(match, move) for move in shown),
            f"💡 {learning.closing_line(match)}"
            if match.notes.milestones or match.notes.skills or shape_news
            else None,
            f"**{_advice(match, score, hooked)}**",
        ),
        row(
            button(
                "Repeat",
                Action.REPEAT.id(match.row.id),
                ButtonStyle.secondary if hooked else ButtonStyle.primary,
            ),
            start_button("Play me", Action.PLAY, match.rules, match.host_side, primary=hooked),
            another,
        ),
        colour=AMBER,
    )


def _advice(match: Match, score: int, hooked: bool) -> str:
    if score <= 0:
        return "Only a win makes me fonder of my moves."
    if match.rules.solvable and not any(move.mistake for move in match.notes.trained):
        return "Those were all sound moves. For a bad habit, make me blunder first."
    if hooked:
        return "I'm hooked. Play me, open the same way, and punish it."
    if any(move.strength is None for move in match.notes.trained):
        return f"The {match.row.brain.method} method keeps no habits, but each lesson moves its ratings."
    if all((move.strength or 0) >= 1 for move in match.notes.trained):
        return "It's a habit, though I'll still take a win in one when I know it."
    return "That felt good. Repeat it, and it will stick."
