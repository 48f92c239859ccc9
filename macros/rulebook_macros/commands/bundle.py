"""`rulebook bundle`: adds the browser's files to a site that another builder made."""

import argparse
import sys
from functools import partial

from ..errors import BuildError
from ..site.bundle import Bundle
from ..site.offline import write_offline
from ..verify.books import check_books
from .projects import required_project


def run(options: argparse.Namespace) -> str:
    project = required_project()
    site = options.folder or project.root / project.site
    if not (site / "index.html").is_file():
        raise BuildError(f"There is no built site in {site}. Build it first, then run this.")
    report = partial(print, file=sys.stderr)
    check_books(project)
    bundle = Bundle(project, report)
    bundle.join_words_to_loader()
    bundle.write(site)
    write_offline(site, project.name, report)
    return f"Added the browser's files to {site}."
