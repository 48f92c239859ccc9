"""Goes through a page for the tables and the lists that roll."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.api.words import slug
from rules_core.dice.prose.meanings import Meanings

from ..html.findings import Finding, PageMistake, Place
from ..html.tree import Node
from .fitting import Fit, Surroundings, declared_fit, guessed_fit
from .halves import in_wholes, joined
from .keys import read_key
from .layouts import Cell, Grid, Listing, Still, dice_named, numbered_in_order
from .lists import declared_list, guessed_list
from .written import NO, YES, Written, bare_title, place_in, written_on

Fitted = list[tuple[Listing, Fit]]
_TABLE = re.compile(r"\| *:?-|-:? *\||<table|--8<--|data-(?:roll|name)", re.IGNORECASE)
_NUMBERED = re.compile(r"(?m)^[ \t>]*[0-9]+[.)] |<ol")


def may_have_tables(source: str) -> bool:
    """Whether a page's Markdown is worth converting to find out."""
    return bool(_TABLE.search(source) or (_NUMBERED.search(source) and re.search("[dDwW][0-9%F]|[0-9][dD]", source)))


class RollTable(NamedTuple):
    """`names` are all that it answers to, and `sections` the headings above those."""

    path: str
    id: str
    names: list[str]
    sections: list[str]
    listings: Fitted
    grid: Grid
    node: Node
    is_unsearchable: bool

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def key(self) -> str:
        return f"{self.path}#{self.id}"

    @property
    def needs_modifier(self) -> bool:
        return any(fit.needs_modifier for _, fit in self.listings)


class TableFinder:
    """With `guess` off, only the tables that the author has declared will roll."""

    def __init__(self, page: Node, path: str, meanings: Meanings, *, guess: bool) -> None:
        self.tables: list[RollTable] = []
        self.findings: list[Finding] = []
        # Every table, whether it rolls or not, with the names that it answers to.
        self.grids: list[tuple[list[str], Grid]] = []
        self.path, self._guess, self._respelled = path, guess, meanings.respelled
        self._ids = Counter(node.attributes["id"] for node in page.walk() if "id" in node.attributes)
        self._rolling_lists: set[Node] = set()
        for words in (node.text for node in page.walk() if node.tag == "p"):
            if re.search(r"\| ?:?-{3,}:? ?\|", words) and dice_named(words):
                cause = "Markdown did not read it as a table. Put a blank line above it, and check its | marks."
                self.findings.append(Finding("table", "", Place(words[:60]), cause))
        wholes = list(in_wholes(written_on(page, self._respelled)))
        for halves, following in zip(wholes, [*wholes[1:], []], strict=False):
            self._consider(halves, _first_key(following))

    def _consider(self, halves: list[Written], next_key: float | None) -> None:
        first, titles = halves[0], halves[0].titles
        settings = {name: value for half in reversed(halves) for name, value in half.settings.items()}
        declared = settings.get("data-roll", "" if first.is_list and "data-name" in settings else None)
        if (first.node.tag == "ul" and declared is None) or self._rolling_lists.intersection(first.node.ancestors()):
            return
        for half in (each for each in halves if each.grid and not each.is_list):
            own = [half.settings["data-name"]] if half.settings.get("data-name") else half.titles[:1]
            names = [*own, *(f"{section} {name}" for name in own for section in half.titles[1:])]
            self.grids.append((names, half.grid))
        if not first.grid or (declared.lower() in NO if declared is not None else not self._guess):
            return
        grid, readings = joined(halves)
        # The dice in a heading are for the first list under it.
        above = titles if first.is_first_under_heading or not first.is_list else []
        around = Surroundings(self._respelled(first.lead), list(map(self._respelled, above)), next_key)
        notation = declared and ("" if declared.lower() in YES else self._respelled(declared))
        try:
            listings = _fitted(first, grid, readings, around, notation)
        except Still as still:
            # One that is rolled from elsewhere was not declared by its author.
            if declared is not None and "data-rolls" not in first.node.attributes:
                message = f"This {'list' if first.is_list else 'table'} cannot be rolled. {still}"
                raise PageMistake(message, place_in(grid, still.cell)) from None
            self.findings.append(Finding("table", "".join(titles[:1]), place_in(grid, still.cell), str(still)))
            return
        if listings:
            self._add(halves, grid, listings, settings)

    def _add(self, halves: list[Written], grid: Grid, listings: Fitted, settings: dict[str, str]) -> None:
        first, titles = halves[0], halves[0].titles
        columns = [name for listing, _ in listings for name in listing.columns]
        own = [settings["data-name"]] if settings.get("data-name") else titles[:1]
        names = [*filter(None, map(bare_title, own)), *own]
        if len(columns) == 1 and columns[0]:
            # Tables that share a heading are told apart by what stands over their results.
            shared = names and any(names[0] in other.names for other in self.tables)
            names = [*columns, *names] if shared else [*names, *columns]
        names = list(dict.fromkeys(names)) or ["Unnamed"]
        dom = first.settings.get("id") or self._unique(f"table-{slug(names[0]).replace('_', '-')}".rstrip("-"))
        sections = [spelling for title in titles for spelling in (bare_title(title), title)]
        is_kept = any(half.is_unsearchable for half in halves)
        self.tables.append(RollTable(self.path, dom, names, sections, listings, grid, first.node, is_kept))
        for half in halves[1:]:
            half.node.set("data-roll", listings[0][1].notation)
            half.node.set("data-continues", self.tables[-1].key)
        if first.is_list:
            self._rolling_lists.update(half.node for half in halves)
            _number_items(listings[0][0], first.node)
        dice = " and ".join(dict.fromkeys(each.notation for _, each in listings))
        self.findings.append(Finding("table", f"{names[0]} ({dice})", place_in(grid)))

    def _unique(self, name: str) -> str:
        self._ids[name] += 1
        return name if self._ids[name] == 1 else self._unique(f"{name}-{self._ids[name]}")


def _first_key(halves: list[Written]) -> float | None:
    cells = (row[0].text for half in halves[:1] if not half.is_list for row in half.grid[:2])
    return next((min(key)[0] for key in map(read_key, cells) if key), None)


def _number_items(listing: Listing, node: Node) -> None:
    """Each item of a numbered list shows the total that finds it."""
    start = node.attributes.get("start", "1")
    for place, entry in enumerate(listing.entries if node.tag == "ol" else ()):
        total = int(entry.spans[0][0])
        if str(total - place) != start:
            entry.results[0].node.set("value", str(total))


def _fitted(
    first: Written, grid: Grid, readings: list[list[Listing] | Still], around: Surroundings, declared: str | None
) -> Fitted:
    """Empty for a table that is plainly not a random one. `declared` is the author's dice, or "" for its own."""
    if declared is not None:
        readings = readings or [numbered_in_order(grid) or Still("It has no rows.")]
    if readings and any(map(_spans_its_neighbours, (cell for row in grid for cell in row))):
        raise Still("Some of its cells span several rows or columns.")
    causes = list[Still]()
    for listings in readings:
        try:
            if isinstance(listings, Still):
                raise listings
            return list(_each_fitted(first, listings, around, declared))
        except Still as still:
            causes.append(still)
    if causes:
        raise causes[0]
    return []


def _spans_its_neighbours(cell: Cell) -> bool:
    """A title or a note across a whole row shifts nothing."""
    if not cell.node.attributes:
        return False
    alone = cell.node.parent and [node.tag for node in cell.node.parent.children if node.tag] == [cell.node.tag]
    return any(cell.node.attributes.get(span, "1") != "1" for span in ["rowspan"] + ["colspan"] * (not alone))


def _each_fitted(
    first: Written, listings: list[Listing], around: Surroundings, declared: str | None
) -> Iterator[tuple[Listing, Fit]]:
    for listing in listings:
        if not first.is_list:
            yield listing, guessed_fit(listing, around) if declared is None else declared_fit(listing, declared, around)
        elif found := guessed_list(listing, around) if declared is None else declared_list(listing, declared):
            yield found
