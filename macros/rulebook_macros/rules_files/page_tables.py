"""The pages' tables that a rules file names in double square brackets."""

from collections.abc import Iterable
from typing import Any

from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.words import slug
from rules_core.dice.plans import plan_of

from ..markdown.html.findings import Lines, PageMistake
from ..markdown.page_sources import PageSources
from ..markdown.tables.compiling import Compiler, Part
from ..markdown.tables.index import Unknown
from ..markdown.text import index_tables
from .reading import spans_of


class PageTables:
    """`tables` are by their names as written. `live` has each cell that rolls something, with that in braces."""

    def __init__(self, pages: PageSources, book_id: str, names: Iterable[str]) -> None:
        self._index, self._near = index_tables(pages), f"{book_id}/"
        self._compiler = Compiler(self._index.find, pages.meanings, lambda _: [])
        self.tables: dict[str, Any] = {}
        self.live: dict[str, str] = {}
        for name in names:
            try:
                self.tables[name] = self._named(name)
            except PageMistake as mistake:
                line = Lines(pages.source(mistake.path)).of(mistake.place)
                raise AuthorError(str(mistake), pages.where(mistake.path, line)) from None
            except RuleError as error:
                self.tables[name] = {"problem": str(error)}

    def _named(self, name: str) -> dict[str, Any]:
        try:
            target, *others = self._index.find(name, self._near)
        except Unknown:
            return self._still(name)
        if others:
            raise RuleError("A formula rolls one table at a time. Choose between them with if(d2 = 1, …).")
        self._compiler.want(target.table)
        self._compiler.finish()
        return self._rolling(target.table.key, target.column)

    def _rolling(self, key: str, column: int | None) -> dict[str, Any]:
        listings = self._compiler.plans[key]["listings"]
        places = [(listing, place) for listing in listings for place in range(len(listing["columns"]))]
        if column is None and len(listings) > 1:
            example = f"[[{self._compiler.plans[key]['name']}: {listings[0]['columns'][0]}]]"
            raise RuleError(f"That table has several rolls. Name the column that you want, as in {example}.")
        listing, only = (listings[0], None) if column is None else places[column]
        kept = slice(None) if only is None else slice(only, only + 1)
        return {
            "dice": "" if listing["adds"] else listing["dice"],
            "columns": listing["columns"][kept],
            "keys": [[row["totals"]] for row in listing["rows"]],
            "rows": [list(map(self._cell, row["results"][kept])) for row in listing["rows"]],
        }

    def _cell(self, parts: list[Part]) -> str:
        words = "".join(each if isinstance(each, str) else each["name"] for each in parts)
        if (live := "".join(map(self._live, parts))) != words and "{" not in words:
            self.live[words] = live
        return words

    def _live(self, part: Part) -> str:
        if isinstance(part, str) or part.get("waits"):
            return part if isinstance(part, str) else str(part["name"])
        if "tables" not in part:
            return f"{{{part['name']}}}" if _means_what_it_says(part) else str(part["name"])
        names = [f"{key.replace('[', '').replace(']', '')} {column}" for key, column in part["tables"]]
        for name, (key, column) in zip(names, part["tables"], strict=True):
            if name not in self.tables:
                self.tables[name] = {}
                self.tables[name] = self._rolling(key, column)
        tests = (f"d{len(names) - place} = 1, [[{name}]], " for place, name in enumerate(names[:-1]))
        return f"[[{names[0]}]]" if len(names) == 1 else f"{{if({''.join(tests)}[[{names[-1]}]])}}"

    def _still(self, name: str) -> dict[str, Any]:
        """One that does not roll is looked up by its first columns."""
        every = [(names, grid, page.path) for page in self._index.surveyed for names, grid in page.grids]
        found = [(grid, path) for names, grid, path in every if slug(name) in map(slug, names)]
        if not found:
            offer = did_you_mean(name, sorted({names[0] for names, _, _ in every if names}))
            raise RuleError(f"No published page has a table named {quoted(name)}. {offer}")
        if len(found) > 1:
            where = ", ".join(dict.fromkeys(path for _, path in found))
            raise RuleError(f"{len(found)} tables answer to {quoted(name)}, in {where}. Give one a data-name.")
        heading, *rows = ([cell.text for cell in row] for row in found[0][0] if any(cell.text for cell in row))
        keys = [[spans_of(cell) or cell for cell in row] for row in rows]
        return {"dice": "", "columns": heading, "keys": keys, "rows": rows}


def _means_what_it_says(part: dict[str, Any]) -> bool:
    try:
        return bool(plan_of(part["name"]) == part["plan"])
    except RuleError:
        return False
