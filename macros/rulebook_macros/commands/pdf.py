"""`rulebook pdf`: typesets a site, or one of its books."""

import argparse
import os
import sys
from contextlib import nullcontext
from pathlib import Path

from rules_core.api.errors import RuleError, quoted
from rules_core.api.words import counted

from ..pdf.book import is_local, typeset
from ..pdf.paper import PAPERS
from ..pdf.typesetter import require
from ..project import Project
from .folders import config_for
from .projects import config_file, nearest_config


def run(options: argparse.Namespace) -> str:
    out: Path = options.out
    if out.suffix.lower() != ".pdf" or out.is_dir():
        raise RuleError("Give the name of a file that ends in .pdf.", "--out")
    require()
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    from ..plugin import read_manuscript  # MkDocs prints its notice as it is imported.

    book, own = options.book or "", nearest_config()
    is_folder = bool(book) and Path(book).is_dir() and not (own and book in Project.from_config(own).books)
    with config_for(Path(book)) if is_folder else nullcontext(config_file()) as config:
        manuscript = read_manuscript(config)
        made = typeset(manuscript, "" if is_folder else book, PAPERS[options.paper], as_written=options.as_written)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(made.pdf)
    except OSError as error:
        raise RuleError(f"{quoted(str(out))} cannot be written: {error.strerror}.", "--out") from None
    for fault in made.faults:
        print(f"rulebook: {fault}", file=sys.stderr)
    is_unreachable = manuscript.pages.project.books and is_local(manuscript.url)
    advice = "\nFor QR codes that lead to the live tools, set site_url to the site's public address." * bool(
        is_unreachable
    )
    return f"Wrote {counted(made.pages, 'page')} to {out}.{advice}"
