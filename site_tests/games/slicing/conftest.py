import pytest

from site_tests.games.slicing.scenes import Scene


@pytest.fixture
def inside():
    """Vex is in, and no program runs."""
    return Scene().overrule("Vex", access="in").overrule("customs house", programs=0)
