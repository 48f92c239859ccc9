"""Goes through a page for the tables that roll."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown.extensions.attr_list import get_attrs_and_remainder

from rules_core.api.errors import did_you_mean, quoted
from rules_core.api.words import slug
from rules_core.dice.prose.meanings import Meanings

from ..html.findings import Finding, PageMistake, Place
from ..html.runs import is_left_alone
from ..html.tree import HEADINGS, Node
from .fitting import Fit, Surroundings, declared_fit, guessed_fit
from .keys import read_key
from .layouts import Cell, Grid, Listing, Still, dice_named, layouts, numbered_in_order

MOST_CELLS = 50_000
_ATTRIBUTES = re.compile(r"\{:?\s*([^{}]*\b(?:data-)?(?:roll|name)\b[^{}]*)\}")
_NO, _YES = ("no", "false", "off", "none"), ("", "yes", "true", "on", "data-roll")


class RollTable(NamedTuple):
    """`names` are all that it answers to, and `sections` the headings above those."""

    path: str
    id: str
    names: list[str]
    sections: list[str]
    listings: list[tuple[Listing, Fit]]
    grid: Grid
    node: Node
    is_unsearchable: bool

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def key(self) -> str:
        return f"{self.path}#{self.id}"


def place_in(grid: Grid, cell: Cell | None = None) -> Place:
    rows = [" ".join(each.text for each in row) for row in grid]
    if cell:
        return Place(rows[cell.row], " ".join(rows[max(cell.row - 3, 0) : cell.row]))
    return Place(" ".join(rows[:4]))


class TableFinder:
    """With `guess` off, only the tables that the author has declared will roll."""

    def __init__(self, page: Node, path: str, meanings: Meanings, *, guess: bool) -> None:
        self.tables: list[RollTable] = []
        self.findings: list[Finding] = []
        # Every table, whether it rolls or not, with the names that it answers to.
        self.grids: list[tuple[list[str], Grid]] = []
        self.path, self._guess, self._respelled = path, guess, meanings.respelled
        tables = [node for node in page.walk() if node.tag == "table"]
        self._following = dict(pairwise(tables))
        self._ids = Counter(node.attributes["id"] for node in page.walk() if "id" in node.attributes)
        self._headings: list[Node] = []
        self._lead: Node | None = None
        for node in list(page.walk()):
            if node.tag in HEADINGS:
                self._headings, self._lead = [*(each for each in self._headings if each.tag < node.tag), node], None
            elif node.tag == "table" and not any(map(is_left_alone, node.ancestors())):
                self._consider(node)
                self._lead = None
            elif node.tag == "p" and node.text and not _ATTRIBUTES.fullmatch(node.text):
                self._lead = node
                if re.search(r"\| ?:?-{3,}:? ?\|", node.text) and dice_named(node.text):
                    cause = "Markdown did not read it as a table. Put a blank line above it, and check its | marks."
                    self.findings.append(Finding("table", "", Place(node.text[:60]), cause))

    def _consider(self, table: Node) -> None:
        settings = self._settings(table)
        declared = settings.get("data-roll")
        table.set("data-roll", None)
        grid = _grid(table)
        captions = [node.text for node in table.children if node.tag == "caption"]
        lead = self._lead.text if self._lead else ""
        if self._lead and [node.tag for node in self._lead.children if node.text] in (["strong"], ["b"]):
            captions, lead = [*captions, lead], ""
        titles = [*captions, *(heading.text for heading in reversed(self._headings))]
        own = [settings["data-name"]] if settings.get("data-name") else titles[:1]
        names = [*own, *(f"{section} {name}" for name in own for section in titles[1:])]
        self.grids += [(names, grid)] * bool(grid)
        if not grid or (declared.lower() in _NO if declared is not None else not self._guess):
            return
        try:
            around = Surroundings(self._respelled(lead), list(map(self._respelled, titles)), self._next_key(table))
            top = [cell._replace(text=self._respelled(cell.text)) for cell in grid[0]]
            listings = _fitted(table, [top, *grid[1:]], around, declared and self._respelled(declared))
        except Still as still:
            if declared is not None:
                raise PageMistake(f"This table cannot be rolled. {still}", place_in(grid, still.cell)) from None
            self.findings.append(Finding("table", "".join(titles[:1]), place_in(grid, still.cell), str(still)))
            return
        if listings:
            self._add(table, grid, listings, settings, titles)

    def _next_key(self, table: Node) -> float | None:
        rows = _rows(self._following[table])[:2] if table in self._following else []
        cells = (next((node.text for node in row.children if node.tag in ("td", "th")), "") for row in rows)
        return next((min(key)[0] for key in map(read_key, cells) if key), None)

    def _add(
        self, table: Node, grid: Grid, listings: list[tuple[Listing, Fit]], settings: dict[str, str], titles: list[str]
    ) -> None:
        columns = [name for listing, _ in listings for name in listing.columns]
        own = [settings["data-name"]] if settings.get("data-name") else titles[:1]
        names = [*filter(None, map(bare_title, own)), *own]
        if len(columns) == 1 and columns[0]:
            # Tables that share a heading are told apart by what stands over their results.
            shared = names and any(names[0] in other.names for other in self.tables)
            names = [*columns, *names] if shared else [*names, *columns]
        names = list(dict.fromkeys(names)) or ["Unnamed"]
        dom = settings.get("id") or self._unique(f"table-{slug(names[0]).replace('_', '-')}".rstrip("-"))
        sections = [spelling for title in titles for spelling in (bare_title(title), title)]
        is_kept = any("data-search-exclude" in each.attributes for each in (table, *table.ancestors(), *self._headings))
        self.tables.append(RollTable(self.path, dom, names, sections, listings, grid, table, is_kept))
        dice = " and ".join(dict.fromkeys(each.notation for _, each in listings))
        self.findings.append(Finding("table", f"{names[0]} ({dice})", place_in(grid)))

    def _unique(self, name: str) -> str:
        self._ids[name] += 1
        return name if self._ids[name] == 1 else self._unique(f"{name}-{self._ids[name]}")

    def _settings(self, table: Node) -> dict[str, str]:
        """Markdown has no attributes for a table, so they may be in braces beneath it, or on what holds or heads it."""
        first_cell = next((node for node in table.walk() if node.tag in ("th", "td")), table)
        heading = self._headings[-1:] if self._headings and table.beside(-1) in (self._headings[-1], self._lead) else []
        settings: dict[str, str] = {}
        for holder in (*heading, *reversed(list(table.ancestors())), first_cell, table):
            settings.update(
                {name: holder.attributes[name] for name in ("data-roll", "data-name") if name in holder.attributes}
            )
        settings.update({"id": table.attributes["id"]} if "id" in table.attributes else {})
        for node in (*_rows(table)[-1:], table.beside(1)):
            if node and node.tag in ("tr", "p") and (match := _ATTRIBUTES.fullmatch(node.text)):
                node.replace_with()
                for name, value in get_attrs_and_remainder(re.sub("[“”„]", '"', match[1]))[0]:
                    if name not in (known := ("data-roll", "data-name", "id")):
                        offer = did_you_mean(name, known)
                        raise PageMistake(f"A table has no attribute {quoted(name)}. {offer}", place_in(_grid(table)))
                    settings[name] = value or ""
        return settings


def bare_title(title: str) -> str:
    """A heading without its dice: "Spellbooks (d100)" is "Spellbooks"."""
    for found in reversed(dice_named(title)):
        title = title[: found.start] + title[found.end :]
    return " ".join(re.sub(r"\([^)]*\)\s*$|\[\s*\]", "", title).split()).strip(" :-–—,.")


def _rows(table: Node) -> list[Node]:
    groups = [[node] if node.tag == "tr" else node.children for node in table.children]
    return [node for group in groups for node in group if node.tag == "tr"]


def _grid(table: Node) -> Grid:
    rows = [[node for node in row.children if node.tag in ("td", "th")] for row in _rows(table)]
    width = max(map(len, rows), default=0)
    padded = ([*row, *(Node("td") for _ in range(width - len(row)))] for row in rows)
    return [
        [Cell(node.text, down, across, node) for across, node in enumerate(row)]
        for down, row in enumerate(padded)
        if width
    ]


def _fitted(table: Node, grid: Grid, around: Surroundings, declared: str | None) -> list[tuple[Listing, Fit]]:
    """Empty for a table that is plainly not a random one."""
    if len(grid) * len(grid[0]) > MOST_CELLS:
        raise Still(f"It is past the limit of {MOST_CELLS:,} cells.")
    readings = list(layouts(grid))
    if declared is not None:
        readings = readings or [numbered_in_order(grid) or Still("It has no rows.")]
    if readings and any(map(_spans_its_neighbours, (cell for row in grid for cell in row))):
        raise Still("Some of its cells span several rows or columns.")
    causes = list[Still]()
    for listings in readings:
        try:
            if isinstance(listings, Still):
                raise listings
            return list(_each_fitted(listings, around, declared))
        except Still as still:
            causes.append(still)
    if causes:
        raise causes[0]
    return []


def _spans_its_neighbours(cell: Cell) -> bool:
    """A title or a note across a whole row shifts nothing."""
    alone = cell.node.parent and [node.tag for node in cell.node.parent.children if node.tag] == [cell.node.tag]
    return any(cell.node.attributes.get(span, "1") != "1" for span in ["rowspan"] + ["colspan"] * (not alone))


def _each_fitted(listings: list[Listing], around: Surroundings, declared: str | None) -> Iterator[tuple[Listing, Fit]]:
    for listing in listings:
        if declared is None:
            yield listing, guessed_fit(listing, around)
        else:
            yield listing, declared_fit(listing, "" if declared.lower() in _YES else declared, around)
