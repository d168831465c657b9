import csv
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learner import exam
from learner.games.board import EMPTY, Outcome, after, legal_moves, squares_in, to_text
from learner.games.rules import Rules, RulesError, built_in, from_key, parse
from tests.learner.training import CLASSIC, rules_of

ENDGAMES = Path(__file__).resolve().parents[3] / "shared" / "data" / "endgames.csv"
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def test_classic_has_the_known_numbers_of_positions_and_games() -> None:
    @cache
    def games(position: int) -> int:
        if CLASSIC.outcome(position):
            return 1
        return sum(games(after(position, square)) for square in legal_moves(position, 9))

    values, finished = exam.solve(CLASSIC)
    assert (len(values), len(finished), games(EMPTY), values[EMPTY]) == (5478, 958, 255_168, 0)


def test_misere_is_a_draw_only_by_opening_in_the_centre() -> None:
    results = [exam.verdict(built_in("misere"), EMPTY, square)[1] for square in range(9)]
    assert results == [-1, -1, -1, -1, 0, -1, -1, -1, -1]


@pytest.mark.skipif(not ENDGAMES.exists(), reason="the UCI Tic-Tac-Toe Endgame data is not in this clone")
def test_every_finished_board_agrees_with_the_endgame_data() -> None:
    rows = csv.reader(ENDGAMES.read_text().split())
    expected = {CLASSIC.position("".join(cells).replace("b", ".")): x == "positive" for *cells, x in rows}
    assert expected == {p: CLASSIC.outcome(p) is Outcome.X_WINS for p in exam.solve(CLASSIC).finished}


@pytest.mark.parametrize(("name", "shapes"), [("classic", 8), ("misere", 8), ("4x4", 19), ("5x5", 28)])
def test_built_in_rules_survive_their_key(name: str, shapes: int) -> None:
    rules = built_in(name)
    assert (rules.name, len(rules.shapes), from_key(rules.key)) == (name, shapes, rules)


def test_exactly_the_possible_positions_can_be_read() -> None:
    read = {}
    for text in map("".join, product("XO.", repeat=9)):
        with suppress(RulesError):
            read[CLASSIC.position(text)] = text
    assert read == {position: to_text(position, 9) for position in exam.solve(CLASSIC).values}


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([0, 3, 1, 4], "not finished"),
        ([0, 3, 1, 4, 2, 5], "over after move 5"),
        ([0, 0], "already taken"),
        ([9], "off the board"),
        ([-1], "off the board"),
    ],
)
def test_moves_that_are_not_one_whole_game_are_refused(moves: list[int], cause: str) -> None:
    with pytest.raises(RulesError, match=cause):
        CLASSIC.game(moves)


@seeded
@given(st.sampled_from(sorted(exam.solve(CLASSIC).values)), st.data())
def test_a_position_may_be_written_loosely(position: int, data: st.DataObject) -> None:
    gap, quote = st.sampled_from(["", " ", "\t", "/", " | "]), data.draw(st.sampled_from(["", "'", '"']))
    cells = [data.draw(st.sampled_from([c, c.lower()])) + data.draw(gap) for c in to_text(position, 9)]
    assert CLASSIC.position(f" {quote}{''.join(cells)}{quote}\r\n") == position


@seeded
@given(st.text() | st.text("XOxo. ", min_size=8, max_size=11))
def test_any_text_is_a_possible_position_or_a_rules_error(text: str) -> None:
    with suppress(RulesError):
        assert CLASSIC.position(text) in exam.solve(CLASSIC).values


@st.composite
def any_rules(draw: st.DrawFn) -> Rules:
    rows, columns = draw(st.integers(1, 5)), draw(st.integers(1, 5))
    shape = st.lists(st.integers(0, rows * columns - 1), min_size=1, max_size=6)
    return rules_of(rows, columns, draw(st.lists(shape, min_size=1, max_size=6)), draw(st.booleans()))


@seeded
@given(any_rules(), st.data())
def test_a_rules_file_may_be_written_loosely(rules: Rules, data: st.DataObject) -> None:
    def loosely(word: object, quotes: tuple[str, ...] = ("", "'", '"')) -> str:
        case = data.draw(st.sampled_from([str.lower, str.upper, str.title]))
        quote, space = data.draw(st.sampled_from(quotes)), data.draw(st.sampled_from(["", "  "]))
        return f"{quote}{space}{case(str(word))}{space}{quote}"

    shapes = [list(data.draw(st.permutations(squares_in(shape)))) for shape in rules.shapes * 2]
    lines = [
        f"{loosely('rows')}={loosely(rules.rows)}",
        f"{loosely('columns')} = {loosely(rules.columns)}  # a comment",
        f"{loosely('shapes')} = {shapes}",
        f"{loosely('completing')} = " + loosely("wins" if rules.completing_wins else "loses", ("'", '"')),
        'author = "someone"',
    ]
    assert parse("\n".join(data.draw(st.permutations(lines)))) == rules


VALUES = ["3", "0", "-1", "8", "2.5", "true", '"wins"', '"²"', "[]", "[[]]", "[[0, 1]]", "[[0, 0]]", "[[99]]"]
VALUES += ["[0, 1]", "[[[0]]]", "{a = 1}", "1979-05-27", "nan", "0x" + "f" * 5000, "[" * 2000]


@seeded
@given(st.text() | st.lists(st.sampled_from(VALUES), min_size=4, max_size=4))
def test_any_text_is_rules_or_a_rules_error(garbage: str | list[str]) -> None:
    template = "rows = {}\ncolumns = {}\nshapes = {}\ncompleting = {}"
    with suppress(RulesError):
        rules = parse(garbage if isinstance(garbage, str) else template.format(*garbage))
        assert from_key(rules.key) == rules


@pytest.mark.parametrize("key", ["rows", "columns", "shapes", "completing"])
def test_one_bad_value_is_a_rules_error_that_names_its_key(key: str) -> None:
    good = {"rows": "3", "columns": "3", "shapes": "[[0, 1]]", "completing": '"wins"'}
    for value in set(VALUES) - {good[key]}:
        with pytest.raises(RulesError, match=f"{key[:-1]}|TOML"):
            parse("\n".join(f"{name} = {text}" for name, text in {**good, key: value}.items()))
    with pytest.raises(RulesError, match=f"`{key}` is missing"):
        parse("\n".join(f"{name} = {text}" for name, text in good.items() if name != key))
