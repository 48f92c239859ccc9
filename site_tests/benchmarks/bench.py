"""What the measures share."""

from contextlib import contextmanager

from site_tests.hosting import ROOT
from site_tests.reading import Reader


class Bench:
    def __init__(self, browser, host, scratch):
        self.browser, self.host, self.scratch = browser, host, scratch
        self.site = host.publish(ROOT, scratch / "site")

    @contextmanager
    def reader(self, **options):
        reader = Reader(self.browser, self.site, search=True, **options)
        yield reader
        reader.context.close()
