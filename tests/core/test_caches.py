import pytest

from bot.base.limits import weighed


@pytest.mark.parametrize("capacity", [1, 10])
def test_an_entry_that_outweighs_the_cache_is_kept_until_the_next(capacity):
    cache = weighed(capacity, len)
    cache["small"] = "s"
    cache["huge"] = "h" * 11
    assert (cache.get("small"), cache.get("huge")) == (None, "h" * 11)
    cache["small"] = "t"
    assert (cache.get("small"), cache.get("huge")) == ("t", None)
