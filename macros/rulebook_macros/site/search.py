"""Teaches Material's search index about books, tables and catalogue rows."""

import json
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import NamedTuple


class Indexed(NamedTuple):
    """One page: the title of its book, if that needs saying, and its catalogue rows by id."""

    book: str
    rows: Mapping[str, list[str]]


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
