"""The PDFs that a site publishes beside its pages, and the links to them."""

import os
from collections import defaultdict
from collections.abc import Container, Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from rules_core.api.errors import quoted
from rules_core.api.language import tr

from ..errors import BuildError
from ..markdown.pages import Pages
from ..runtime.download import Report
from .manuscript import Manuscript, is_for_paper
from .paper import PAPERS

VARIABLE = "RULEBOOK_PDF"


class Download(NamedTuple):
    """A book's PDF is beside its front page."""

    book: str
    folder: str
    name: str


def _downloads(pages: Pages) -> Iterator[tuple[str, Download]]:
    """One for each book, or else one for the site, with the path of its front page."""
    paths: dict[str, list[str]] = defaultdict(list)
    for path in pages.paths:
        if path not in pages.project.library.by_path and is_for_paper(pages, path):
            paths[pages.book_id(path)].append(path)
    for book in sorted(paths.keys() - {""} or paths):
        front = min(paths[book], key=lambda path: (path.count("/"), Path(path).stem not in ("index", "README"), path))
        folder = "".join(pages.address(front).rpartition("/")[:2])
        yield front, Download(book, unquote(folder), f"{book or 'book'}.pdf")


class Downloads:
    """A build makes them if the variable names a paper. One that is among the site's `files` already is kept."""

    def __init__(self, pages: Pages, files: Container[str]) -> None:
        self._paper = os.environ.get(VARIABLE, "").lower()
        if self._paper and self._paper not in PAPERS:
            raise BuildError(f"{VARIABLE} is {quoted(self._paper)}. Choose from: {', '.join(PAPERS)}.")
        self._linked = {
            front: each for front, each in _downloads(pages) if self._paper or each.folder + each.name in files
        }
        self._wanted = [each for each in self._linked.values() if each.folder + each.name not in files]
        self.are_made = bool(self._wanted)

    def with_link(self, path: str, html: str) -> str:
        if not (download := self._linked.get(path)):
            return html
        words = escape(tr("Download the book as a PDF"))
        link = f'<p class="rb-download" data-search-exclude><a href="{download.name}" download>{words}</a></p>'
        return html.replace("</h1>", f"</h1>{link}", 1) if "</h1>" in html else link + html

    def write(self, manuscript: Manuscript, site: Path, report: Report) -> None:
        from .book import typeset  # Few builds need it.

        for book, folder, name in self._wanted:
            made = typeset(manuscript, book, PAPERS[self._paper])
            (site / folder / name).write_bytes(made.pdf)
            for line in (f"Typeset {folder}{name}, of {made.pages} pages.", *made.faults):
                report(line)
