"""Finds the table that a [[name]] means, on any page."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.words import slug

from ..page_sources import PageSources
from .finding import RollTable, TableFinder
from .written import bare_title


class Target(NamedTuple):
    """A table, or just one column of its results, counted across all its listings."""

    table: RollTable
    column: int | None = None


# By each spelling, what answers to it: first as a table's name, then as a column's.
Names = dict[str, tuple[list[Target], list[Target]]]


class Unknown(RuleError):
    """No table that rolls has the name. Most such names are something else's, so the cause is only sought if shown."""

    def __init__(self, name: str, pages: Sequence[TableFinder]) -> None:
        super().__init__(name)
        self._name, self._pages = name, pages

    def __str__(self) -> str:
        for page in self._pages:
            for still in page.findings:
                if still.cause and slug(self._name) in (slug(still.what), slug(bare_title(still.what))):
                    return f"The table {quoted(self._name)} in {page.path} does not roll. {still.cause}"
        known = {table.name for page in self._pages for table in page.tables}
        return f"No rollable table is named {quoted(self._name)}. {did_you_mean(self._name, sorted(known))}"


class TableIndex:
    """Other pages are only read when a name is not found on its own page."""

    def __init__(self, pages: PageSources, survey: Callable[[], Iterable[TableFinder]]) -> None:
        self._pages, self._survey = pages, survey
        self._own: dict[str, Names] = {}

    def add_page(self, path: str, tables: Sequence[RollTable]) -> None:
        self._own[path] = _names(tables)

    @cached_property
    def surveyed(self) -> list[TableFinder]:
        return list(self._survey())

    @cached_property
    def _everywhere(self) -> Names:
        return _names(table for page in self.surveyed for table in page.tables)

    def find(self, name: str, path: str) -> list[Target]:
        """The table, or the tables to choose among for "this or that". A RuleError says why there is none."""
        try:
            return [self._one(name, path)]
        except Unknown:
            if " or " not in name:
                raise
        return [self._one(each, path) for each in name.split(" or ")]

    def _one(self, name: str, path: str) -> Target:
        """The nearest wins: on the same page, then in the same book, then anywhere."""
        book_of = self._pages.book_id
        found = self._own.get(path, {}).get(slug(name)) or self._everywhere.get(slug(name))
        for targets in filter(None, found or ()):
            on_page = [each for each in targets if each.table.path == path]
            in_book = [each for each in targets if book_of(each.table.path) == book_of(path)]
            nearest = on_page or in_book or targets
            # A table keeps its name when a list under the same heading rolls too.
            first, *others = [each for each in nearest if each.table.node.tag == "table"] or nearest
            if others:
                where = ", ".join(dict.fromkeys(each.table.path for each in (first, *others)))
                section = next((each for each in first.table.sections if slug(name) not in slug(each)), "Its section")
                raise RuleError(
                    f"{len(others) + 1} tables answer to {quoted(name)}, in {where}. "
                    f"Put a heading from above it first, as in [[{section}: {name}]], or give one a data-name."
                )
            return first
        raise Unknown(name, self.surveyed)


def _names(tables: Iterable[RollTable]) -> Names:
    names: Names = defaultdict(lambda: ([], []))
    for table in tables:
        within = [f"{section} {name}" for section in table.sections for name in table.names]
        for spelling in {slug(each) for each in (*table.names, *within, table.id)}:
            names[spelling][0].append(Target(table))
        columns = [column for listing, _ in table.listings for column in listing.columns]
        for index, column in enumerate(columns if len(columns) > 1 else ()):
            for spelling in {slug(f"{name} {column}") for name in ("", *table.names) if column}:
                names[spelling][1].append(Target(table, index))
    names.pop("", None)
    return dict(names)
