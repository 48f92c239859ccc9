from functools import lru_cache

import pytest

from site_tests.support import drivers

_REMEMBERED = {"handle": lru_cache(1000)(drivers.handle), "parse_html": lru_cache(40)(drivers.parse_html)}


@pytest.fixture(autouse=True)
def shared_set_up(monkeypatch):
    """Most tests open with the same few taps. A request holds its seed and its saves, so its answer can be reused."""
    if not drivers.THOROUGH:
        for name, function in _REMEMBERED.items():
            monkeypatch.setattr(drivers, name, function)
