import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from site_tests.authoring import write_lab
from site_tests.hosting import ROOT, Host, launch_chromium
from site_tests.reading import Reader

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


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
    """Makes readers of any site. None of them may meet a script error, or send a request anywhere else."""
    readers = []

    def visit(site, **options):
        readers.append(Reader(chromium, site, **options))
        return readers[-1]

    yield visit
    host.faults.clear()
    for reader in readers:
        reader.context.close()
    assert [problem for reader in readers for problem in reader.problems] == []


@pytest.fixture
def reader(visit, site):
    """A first-time reader of our site, on a phone 360 pixels wide."""
    return visit(site)


@pytest.fixture(scope="session")
def lab(host, tmp_path_factory):
    """The address of a small site of sample and faulty rules, on the same host as ours."""
    folder = tmp_path_factory.mktemp("lab")
    return host.publish(write_lab(folder), folder / "site", "/lab/")


@pytest.fixture
def climber(visit, lab):
    """A first-time reader of that site."""
    return visit(lab)
