import pytest

from bot.core.limits import Recent


@pytest.mark.parametrize("capacity", [0, 10])
def test_an_entry_that_outweighs_the_cache_is_kept_until_the_next(capacity):
    cache = Recent(capacity)
    cache.put("small", 1)
    cache.put("huge", 2, 11)
    assert (cache.get("small"), cache.get("huge")) == (None, 2)
    cache.put("small", 3)
    assert (cache.get("small"), cache.get("huge")) == (3, None)
