"""What the measures share."""

from contextlib import contextmanager
from functools import cached_property

from site_tests.support.hosting import ROOT
from site_tests.support.reading import Reader


class Bench:
    def __init__(self, browser, host, scratch, books):
        self.browser, self.host, self.scratch, self.books = browser, host, scratch, books

    @cached_property
    def site(self):
        return self.host.publish(ROOT, self.scratch / "site")

    @contextmanager
    def reader(self, site=None, **options):
        reader = Reader(self.browser, site or self.site, search=True, **options)
        yield reader
        reader.context.close()
