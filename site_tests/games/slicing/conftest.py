from copy import deepcopy

import pytest

from site_tests.games.slicing.scenes import Scene


@pytest.fixture(scope="session")
def entered():
    return Scene().overrule("Vex", access="in").overrule("customs house", programs=0)


@pytest.fixture
def inside(entered):
    """Vex is in, and no program runs."""
    return deepcopy(entered)
