"""Teaches Material's search index about books and catalogue rows."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import NamedTuple


class Indexed(NamedTuple):
    """One page: the title of its book, if that needs saying, and its catalogue rows by id."""

    book: str
    rows: Mapping[str, list[str]]


def extend_index(site: Path, pages: Mapping[str, Indexed]) -> None:
    """`pages` are by address. A page that is left out of the index keeps its rows out too."""
    file = site / "search" / "search_index.json"
    if not file.exists():
        return
    index = json.loads(file.read_bytes())
    entries = []
    for entry in index["docs"]:
        entries.append(entry)
        if page := pages.get(entry["location"]):
            book = f" · {escape(page.book)}" if page.book else ""
            if page.book not in entry["title"]:
                entry["title"] += book
            for row_id, (name, *cells) in page.rows.items():
                text = escape(" · ".join(cell for cell in cells if cell not in ("", "—")))
                entries.append(
                    {"location": f"{entry['location']}#{row_id}", "title": escape(name) + book, "text": text}
                )
    file.write_text(json.dumps({**index, "docs": entries}, separators=(",", ":")), encoding="utf-8")
