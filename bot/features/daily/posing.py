"""Finding a puzzle, marking a move in it, and letting a brain sit it. All but marking is for a worker."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.school.saving import Stored
from learner.games.board import Position, after, trace
from learner.games.forcing import Search
from learner.games.opponents import casual
from learner.games.rules import built_in, play
from storage.puzzles import Played, Puzzle, Source

RULES = built_in("7x6")
LENGTHS = (2, 2, 3, 3, 3, 4, 4)
"""From Monday to Sunday."""
MOST_ANSWERS = 2
"""With more, three tries at seven columns would mostly find one by luck."""
RECENT_GAMES, SEEDED_GAMES = 12, 60
"""No more are searched, which bounds the time."""
SURE_SEED = "0"
"""Its games hold a puzzle of every length."""


def find(length: int, recent: Sequence[Played], seed: str) -> Puzzle:
    found = [
        Puzzle(game.moves[:turn], length, _source(game, turn, answers), game.at)
        for game in recent
        for turn, answers in _puzzles_in(game.moves, length)
    ]
    if found:
        return min(found, key=lambda puzzle: list(Source).index(puzzle.source))
    player = casual(RULES)
    games = (
        play(RULES, player, player, rng).moves for rng in map(Random, (seed, SURE_SEED)) for _ in range(SEEDED_GAMES)
    )
    return next(Puzzle(bytes(moves[:turn]), length) for moves in games for turn, _ in _puzzles_in(moves, length))


def _puzzles_in(moves: Sequence[int], length: int) -> Iterator[tuple[int, list[int]]]:
    """The turns that make one, each with its answers. A move that only blocks would be no find."""
    search = Search(RULES)
    for turn, position in enumerate(trace(moves)[:-1]):
        if search.shortest_win(position, length) == length:
            answers = search.winning_moves(position, length)
            others = (after(position, square) for square in RULES.legal_moves(position) if square not in answers)
            if len(answers) <= MOST_ANSWERS and sum(not search.shortest_win(then, 1) for then in others) > 1:
                yield turn, answers


def _source(game: Played, turn: int, answers: Sequence[int]) -> Source:
    if game.moves[turn] in answers:
        return Source.PLAYED
    return Source.BRAIN_MISSED if turn % 2 == game.brain_side else Source.MEMBER_MISSED


def position_in(puzzle: Puzzle, line: bytes = b"") -> Position:
    return trace(puzzle.moves + line)[-1]


def moves_left(puzzle: Puzzle, line: bytes) -> int:
    return puzzle.length - len(line) // 2


def continued(puzzle: Puzzle, line: bytes, square: int) -> bytes | None:
    """The line with that move and the longest defence to it. None if the move forces no win in time."""
    position, left, search = position_in(puzzle, line), moves_left(puzzle, line), Search(RULES)
    if square not in search.winning_moves(position, left):
        return None
    then = after(position, square)
    return line + bytes([square] if RULES.outcome(then) else [square, search.longest_defence(then, left - 1)])


def solution(puzzle: Puzzle) -> bytes:
    return bytes(Search(RULES).winning_line(position_in(puzzle), puzzle.length))


def solved_by(stored: Stored, puzzle: Puzzle, seed: str) -> bool:
    """It has one try, as it would in a match. This is a copy of the brain, and is told nothing."""
    learner, rng, line = stored.open().learner, Random(seed), b""
    while not RULES.outcome(position := position_in(puzzle, line)):
        if not (line := continued(puzzle, line, learner.choose(position, rng)) or b""):
            return False
    return True
