"""`rulebook build`: makes a site of a folder."""

import argparse
from pathlib import Path

from rules_core.api.errors import RuleError, quoted

from ..project import Project
from ..site.bundle import LOADER
from .folders import config_for, run_mkdocs


def run(options: argparse.Namespace) -> str:
    out: Path = options.out.resolve()
    with config_for(options.folder) as config:
        pages, given = Project.from_config(config).docs_folder.resolve(), options.folder.resolve()
        is_own_book = config.parent.resolve() == given
        if given.is_relative_to(out) or out.is_relative_to(pages if is_own_book else given):
            raise RuleError("The site must go outside the folder, which is never changed.", "--out")
        # A build empties the place that it writes to.
        is_spare = not out.exists() or (out.is_dir() and not any(out.glob("[!.]*")))
        if not (is_spare or (out / LOADER).is_file()):
            raise RuleError(f"{quoted(str(options.out))} holds other files, which a build would delete.", "--out")
        run_mkdocs("build", "--config-file", config, "--site-dir", out)
    return f"Built the site in {options.out}. To see what came alive, run: rulebook check {options.folder}"
