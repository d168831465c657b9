from typing import get_args

from bot.base.refusals import Cause, Choice, Limit, Reason, Refusal
from bot.words.refusals import TEXTS, explain


def test_a_refusal_with_a_blank_has_a_type_for_what_fills_it():
    typed = {reason for group in (Limit, Choice, Cause) for reason in get_args(group)}
    assert {reason for reason in Reason if "{" in TEXTS[reason]} == typed | {Reason.DAMAGED}


def test_a_plain_refusal_still_takes_a_detail():
    assert "in 3 s" in explain(Refusal(Reason.TOO_FAST, 3))
