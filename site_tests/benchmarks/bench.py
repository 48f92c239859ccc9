"""What the measures share."""

from contextlib import contextmanager
from functools import cached_property

from site_tests.support.drivers import tools_of_kind
from site_tests.support.hosting import ROOT
from site_tests.support.reading import Reader


class Bench:
    def __init__(self, browser, host, scratch, books, *, smallest):
        self.browser, self.host, self.scratch, self.books = browser, host, scratch, books
        self.smallest = smallest

    def times(self, usual):
        return 1 if self.smallest else usual

    def size(self, usual):
        return max(usual // 100, 3) if self.smallest else usual

    def some(self, *kinds):
        """The ids of the shipped tools of these kinds."""
        return [tool_id for tool_id, _ in tools_of_kind(*kinds)][: self.times(None)]

    @cached_property
    def site(self):
        return self.host.publish(ROOT, self.scratch / "site")

    @contextmanager
    def reader(self, site=None, **options):
        reader = Reader(self.browser, site or self.site, search=True, **options)
        yield reader
        reader.context.close()
