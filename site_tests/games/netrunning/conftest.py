import gc
from functools import lru_cache

import pytest

from site_tests.support import drivers

_REMEMBERING = {name: lru_cache(maxsize=300)(getattr(drivers, name)) for name in ("handle", "parse_html")}


@pytest.fixture(autouse=True)
def shared_set_up(monkeypatch):
    """Most tests open with the same few taps. A request holds its seed and its saves, so its answer is reused."""
    for name, function in _REMEMBERING.items():
        monkeypatch.setattr(drivers, name, function)


@pytest.fixture(autouse=True)
def fewer_collections():
    """Parsed pages are large, and the collector would spend a third of the time walking them."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    yield
    gc.set_threshold(*usual)
