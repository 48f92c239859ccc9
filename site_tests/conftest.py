import gc
from collections import defaultdict

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from playwright.sync_api import sync_playwright

from site_tests.support.authoring import write_lab
from site_tests.support.drivers import THOROUGH
from site_tests.support.hosting import ROOT, Host, launch_chromium
from site_tests.support.reading import Reader

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Hypothesis also draws on the constants in whichever modules have been imported, which depends on the order of tests.
providers._get_local_constants = providers.Constants
# A parsed page is thousands of elements in cycles, which would set the collector off several times for each.
gc.set_threshold(100_000)


def pytest_runtest_setup(item):
    if item.get_closest_marker("thorough") and not THOROUGH:
        pytest.skip("A long sweep. Set RULEBOOK_THOROUGH to run it.")


@pytest.fixture(scope="session")
def chromium():
    """Fails, and never skips, when there is no browser."""
    with sync_playwright() as playwright:
        # A test is over before optimising Pyodide's code could pay off, and that would be half of its work.
        yield launch_chromium(playwright, "--js-flags=--liftoff-only")


@pytest.fixture(scope="session")
def host():
    with Host() as host:
        yield host


@pytest.fixture(scope="session")
def site(host, tmp_path_factory):
    """The address of this project's own site, under /some-repo/."""
    return host.publish(ROOT, tmp_path_factory.mktemp("site"))


@pytest.fixture
def visit(chromium, host):
    """Makes readers with empty caches. None of them may meet a script error, or send a request to another site."""
    readers = []

    def visit(site, **options):
        readers.append(Reader(chromium, site, **options))
        return readers[-1]

    yield visit
    host.faults.clear()
    for reader in readers:
        reader.context.close()
    assert [problem for reader in readers for problem in reader.problems] == []


@pytest.fixture(scope="session")
def idle_readers():
    return defaultdict(list)


@pytest.fixture
def revisit(chromium, host, idle_readers):
    """As `visit`, but these readers may have been there in an earlier test, so Python starts three times as fast."""
    readers = []

    def revisit(site, **options):
        idle = idle_readers[site, repr(options)]
        readers.append((idle.pop() if idle else Reader(chromium, site, **options), idle))
        return readers[-1][0]

    yield revisit
    host.faults.clear()
    problems = [problem for reader, _ in readers for problem in reader.problems]
    for reader, idle in reversed(readers):
        reader.start_afresh()
        idle.append(reader)
    assert problems == []


@pytest.fixture
def reader(revisit, site):
    """A reader of our site with nothing saved, on a phone 360 pixels wide."""
    return revisit(site)


@pytest.fixture(scope="session")
def lab(host, tmp_path_factory):
    """The address of a small site of sample and faulty rules, on the same host as ours."""
    folder = tmp_path_factory.mktemp("lab")
    return host.publish(write_lab(folder), folder / "site", "/lab/")


@pytest.fixture
def climber(revisit, lab):
    """Such a reader of that site."""
    return revisit(lab)


@pytest.fixture
def newcomer(visit, lab):
    """One who has downloaded nothing of it yet."""
    return visit(lab)
