"""Teaches the theme's search index about books, terms, catalogue rows and rollable tables."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from rules_core.api.language import tr

from ..markdown.pages import Pages
from ..markdown.tables.finding import RollTable

Entry = dict[str, Any]


class Indexed(NamedTuple):
    """One page: what its entries say of its book or its collection, and the entries that it adds."""

    book: Mapping[str, str]
    entries: list[Entry]


class StandIns:
    """Stands in for each tool while search reads a page: a plain table's words, and nothing for anything else."""

    def __init__(self) -> None:
        self._frames: list[str] = []

    def put_in(self, html: str) -> str:
        def stand_in(match: re.Match[str]) -> str:
            frame = match[0]
            is_table = html.startswith("<rule-table", html.rfind("<rule-", 0, match.start()))
            tables = re.findall("<table.*?</table>", frame) if is_table and "<rule-catalogue" not in frame else []
            self._frames.append(frame)
            return f"<rule-stand-in>{re.sub('<[^>]*>', ' ', ''.join(tables))}</rule-stand-in>"

        return re.sub("<rule-frame .*?</rule-frame>", stand_in, html, flags=re.DOTALL)

    def take_out(self, html: str) -> str:
        return re.sub("<rule-stand-in>[^<]*</rule-stand-in>", lambda _: self._frames.pop(0), html)


def as_one_hit(entry: str) -> str:
    """An entry's page as search should read it: its name, and then its words under no heading."""
    name, _, rest = entry.partition("</h1>")
    words = re.sub('<p class="rb-entry-list".*?</p>|<rule-frame .*?</rule-frame>|<[^>]*>', " ", rest, flags=re.DOTALL)
    return f"<h1>{re.sub('<[^>]*>', '', name).strip()}</h1><p>{' '.join(words.split())}</p>"


def indexed_pages(pages: Pages, tables: Mapping[str, Sequence[RollTable]]) -> dict[str, Indexed]:
    """By address. `tables` are each page's rollable ones, by its path."""
    added: dict[str, list[Entry]] = defaultdict(list)
    for kind, by_book in (("term", pages.terms), ("row", pages.rows)):
        for term in (term for terms in by_book.values() for term in terms):
            about = {
                "type": kind,
                "kind": tr("Term") if kind == "term" else term.kind,
                "names": term.spellings[1:],
                "facts": term.facts,
            }
            added[term.address.partition("#")[0]].append(
                _entry(term.address, term.spellings[0], term.definition, about)
            )
    indexed = {}
    for path in pages.paths:
        address, book_id, books = pages.address(path), pages.book_id(path), pages.project.books
        book = {"book": book_id, "bookTitle": pages.project.book(book_id).title} if book_id and len(books) > 1 else {}
        if found := pages.project.library.by_path.get(path):
            indexed[address] = Indexed({"kind": found.collection.title, "summary": found.summary}, [])
        elif not pages.keeps_its_words(path):
            indexed[address] = Indexed(book, [*added[address], *_table_entries(address, tables.get(path, ()))])
    return indexed


def _entry(location: str, title: str, text: str, about: Entry) -> Entry:
    return {"location": location, "title": escape(title), "text": escape(text), "rulebook": about}


def _table_entries(address: str, tables: Sequence[RollTable]) -> Iterator[Entry]:
    for table in (each for each in tables if not each.is_unsearchable):
        entries = (
            entry for listing, _ in table.listings for entry in sorted(listing.entries, key=lambda each: each.spans)
        )
        rows = (" ".join(cell.text for cell in (entry.key, *entry.results) if cell) for entry in entries)
        about = {
            "type": "table",
            "kind": tr("{dice} table", dice=table.listings[0][1].notation),
            "names": table.names[1:],
        }
        yield _entry(f"{address}#{table.id}", table.name, " · ".join(rows), about)


def _extend_zensicals(file: Path, pages: Mapping[str, Indexed]) -> None:
    """Zensical shows each hit under the `path` of its page."""
    index = json.loads(file.read_bytes()) if file.exists() else None
    if not (isinstance(index, dict) and "items" in index):
        return
    listed = {each["location"] for each in index["items"]}
    for item in [each for each in index["items"] if each["location"] in pages]:
        for entry in (each for each in pages[item["location"]].entries if each["location"] not in listed):
            own = {name: entry[name] for name in ("location", "title", "text")}
            index["items"].append({**item, **own, "level": 2})
    file.write_text(json.dumps(index, separators=(",", ":")), encoding="utf-8")


def extend_index(site: Path, pages: Mapping[str, Indexed]) -> None:
    """A page that is left out of the index keeps its rows out too."""
    _extend_zensicals(site / "search.json", pages)
    file = site / "search" / "search_index.json"
    if not file.exists():
        return
    index = json.loads(file.read_bytes())
    entries: list[Entry] = []
    # A site in several languages is built several times over, so this may have been done before.
    for entry in (each for each in index["docs"] if "type" not in each.get("rulebook", ())):
        page = pages.get(entry["location"].partition("#")[0], Indexed({}, []))
        for each in (entry, *(page.entries if "#" not in entry["location"] else ())):
            about = {**each.get("rulebook", {}), **page.book}
            entries.append({**each, "rulebook": about} if about else each)
    file.write_text(json.dumps({**index, "docs": entries}, separators=(",", ":")), encoding="utf-8")
