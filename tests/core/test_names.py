"""Names in any script: which are kept, which are the same, and how they sit in a line."""

import pytest

from bot.base.naming import checked_name, roughly, same
from bot.base.refusals import Refusal
from bot.words.markup import as_text

ISIK, DOTLESS = "I\u015f\u0131k", "\u0131"


@pytest.mark.parametrize("name", ["किला", "ไม้", "می\u200cخواهم", "שָׁלוֹם", ISIK, "Año 2", "L 👨\u200d👩\u200d👧"])
def test_it_is_kept_as_typed(name):
    assert checked_name(name) == name


@pytest.mark.parametrize("name", ["\u3164", "\uffa0 \u115f\u1160", "\u2800", "\u200d\u200c", "\u0301", "?!"])
def test_one_that_shows_no_letter_is_refused(name):
    with pytest.raises(Refusal):
        checked_name(name)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        ("किला", "केला"),
        ("ไม้", "ไม่"),
        ("はし", "ばし"),
        ("año", "ano"),
        ("мой", "мои"),
        ("ilik", f"{DOTLESS}l{DOTLESS}k"),
    ],
)
def test_what_readers_tell_apart_is_two_names(name, other):
    assert not same(name, other)


@pytest.mark.parametrize(
    ("name", "other"),
    [
        (ISIK, f"{DOTLESS}ş{DOTLESS}k"),
        ("İkiz", "ikiz"),
        ("Straße", "STRASSE"),
        ("Big L", "big-l"),
        ("é", "e\u0301"),
        ("Rows", "Rows\u034f\U000e0100"),
    ],
)
def test_case_and_spacing_make_no_new_name(name, other):
    assert same(name, other)
    assert roughly(name) == roughly(other)


def test_a_hasty_search_drops_accents_but_no_vowel():
    assert roughly("οδός!") == roughly("ΟΔΟΣ")
    assert roughly("किला") != roughly("केला")


def test_a_right_to_left_name_is_isolated_and_cannot_break_out():
    assert as_text("שרה\u2069\u202e 7") == "\u2068שרה 7\u2069"
    assert as_text("Sara") == "Sara"


def test_a_member_whose_name_shows_nothing_is_someone():
    assert as_text("\u200c\u3164\u200d") == "someone"
