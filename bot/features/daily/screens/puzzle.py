"""The daily puzzle: the private board, and the result that may be shared."""

from functools import partial

from discord import ButtonStyle

from bot.chat import actions
from bot.chat.boards import board
from bot.chat.cards import AMBER, GREEN, GREY, Look, Screen, button, card, lines, row
from bot.chat.glossary import Topic, explain, explains
from bot.chat.stepping import last_move, stepper
from bot.features.daily.posing import RULES, moves_left, position_in
from bot.features.daily.puzzles import TRIES, Sitting
from bot.features.play.screens import next_steps
from bot.words import names
from bot.words.language import N_, _
from bot.words.markup import moment
from learner.games.board import mover
from storage.puzzles import Puzzle, Source

SOURCES = {
    Source.BRAIN_MISSED: N_("-# I missed this one {when}."),
    Source.MEMBER_MISSED: N_("-# Someone here missed this one {when}."),
    Source.PLAYED: N_("-# It came up in a game here {when}."),
}
TASK = N_("You are {mark}. **Win in {n} move.**", "You are {mark}. **Win in {n} moves.**")
RULES_TEXT = N_(
    "Marks fall, and a line of four wins. Force that win in time, however I defend. "
    "Any move that still does so is right, and any other costs one of your {tries} tries.\n"
    "Everyone here has the same puzzle, and they get harder from Monday to Sunday. I get one try, and learn nothing."
)


def title(number: int) -> str:
    return "### 🧩 " + _("Puzzle {number}", number=number)


def task(look: Look, puzzle: Puzzle, line: bytes = b"") -> str:
    return _(TASK, n=moves_left(puzzle, line), mark=look.mark(RULES, mover(position_in(puzzle))))


def source(puzzle: Puzzle) -> str | None:
    return _(SOURCES[puzzle.source], when=moment(puzzle.played_at)) if puzzle.played_at else None


def draw(look: Look, sitting: Sitting) -> Screen:
    puzzle, line, number = sitting.puzzle, sitting.attempt.line, sitting.day.number
    if sitting.over:
        return _result(look, sitting)
    remark = _("That works. I answer {square}.", square=names.square(RULES, line[-1])) if line else None
    move_id = partial(actions.PUZZLE_MOVE.id, number, sitting.step)
    return card(
        lines(title(number), source(puzzle), _wrong(sitting), remark, task(look, puzzle, line)),
        *board(look, RULES, position_in(puzzle, line), (puzzle.moves + line)[-1], move_id=move_id),
        lines(
            _own_streak(sitting),
            _("-# This is try {number} of {total}.", number=sitting.attempt.failed + 1, total=TRIES),
        ),
        row(explain(Topic.PUZZLE)),
        colour=AMBER,
    )


def _wrong(sitting: Sitting) -> str | None:
    if not (moves := sitting.attempt.wrong):
        return None
    text = N_("❌ Your try failed on move {move}: playing {square} then forced no win in time.")
    text = text if moves[1:] else N_("❌ Playing {square} forces no win in time.")
    again = f" {_('Here is the start again.')}" if moves[1:] and not sitting.over else ""
    return _(text, move=len(moves) // 2 + 1, square=names.square(RULES, moves[-1])) + again


def _result(look: Look, sitting: Sitting) -> Screen:
    line, position = sitting.attempt.line, position_in(sitting.puzzle, sitting.attempt.line)
    columns = " → ".join(str(RULES.grid.column(square)) for square in line[::2])
    verdict = (
        _("**Solved!**")
        if sitting.solved
        else _("**No tries are left.** These columns win: {columns}.", columns=columns)
    )
    share = button(_("Share"), actions.PUZZLE_SHARE.id(sitting.day.number), ButtonStyle.primary)
    return card(
        lines(title(sitting.day.number), _wrong(sitting), f"{_tries(sitting)} {verdict}"),
        *board(look, RULES, position, line[-1], RULES.ending_squares(position)),
        lines(
            _own_streak(sitting),
            brain(sitting.puzzle, sitting.brain_record),
            _("-# The next one comes {when}.", when=moment(sitting.day.ends_at)),
        ),
        row(
            None if sitting.attempt.shared else share,
            button(_("Solution"), actions.PUZZLE_STEP.id(sitting.day.number, 1)),
        ),
        row(next_steps.four_button()),
        colour=GREEN if sitting.solved else GREY,
    )


def solution(look: Look, sitting: Sitting, shown: int) -> Screen:
    """So many of its moves, with the replies."""
    start, line, number = sitting.puzzle.moves, sitting.attempt.line, sitting.day.number
    shown = min(shown, len(line))
    return card(
        lines(title(number), last_move(look, RULES, start + line[:shown])),
        *stepper(look, RULES, start, line, shown, partial(actions.PUZZLE_STEP.id, number)),
        row(button(_("My result"), actions.PUZZLE.id())),
        colour=AMBER,
    )


def brain(puzzle: Puzzle, record: tuple[int, int]) -> str | None:
    if puzzle.solved is None:
        return None
    today = _("I solved this one.") if puzzle.solved else _("This one beat me.")
    lately = _("I have solved {solved} of the last {sat}.", solved=record[0], sat=record[1]) if record[1] > 1 else ""
    return f"🤖 {today} {lately}".strip()


def shared(look: Look, sitting: Sitting) -> Screen:
    """It shows no move."""
    text = (
        N_("{who} **solved puzzle {number}.**") if sitting.solved else N_("{who} **was stumped by puzzle {number}.**")
    )
    told = _(text, who=look.who(sitting.attempt.person), number=sitting.day.number)
    return card(
        lines(f"🧩 {told}", _tries(sitting), _streak(sitting)),
        row(next_steps.puzzle_button(ButtonStyle.primary)),
        colour=GREEN if sitting.solved else GREY,
    )


def _tries(sitting: Sitting) -> str:
    return "❌" * sitting.attempt.failed + "✅" * sitting.solved


def _streak(sitting: Sitting) -> str | None:
    return streak(sitting.attempt.streak) if sitting.attempt.streak > 1 else None


def _own_streak(sitting: Sitting) -> str | None:
    """For their eyes alone: as it stands, or that it is over."""
    if sitting.solved:
        return _streak(sitting)
    if sitting.streak and not sitting.over:
        return streak(sitting.streak)
    ended = N_("Your streak of {n} day has ended.", "Your streak of {n} days has ended.")
    return _(ended, n=sitting.former_streak) if sitting.former_streak > 1 else None


def streak(days: int) -> str:
    return _("🔥 Puzzle streak: **{n} day**.", "🔥 Puzzle streak: **{n} days**.", n=days)


@explains(Topic.PUZZLE)
def _explain_puzzle(look: Look) -> list[str]:
    return [_(RULES_TEXT, tries=TRIES)]
