"""`rulebook bundle`: finishes a site that Zensical has built."""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from urllib.parse import unquote

from ..compiler import Site, compile_site, is_finished
from ..errors import BuildError
from .projects import config_file, required_project


def run(options: argparse.Namespace) -> str:
    project = required_project()
    folder = options.folder or project.root / project.site
    if not (folder / "index.html").is_file():
        raise BuildError(f"There is no built site in {folder}. Build it first, then run this.")
    site = compile_site(project, report=partial(print, file=sys.stderr))
    site.findings()
    home = (folder / "index.html").read_text("utf-8")
    if 'name="generator" content="zensical' in home and not is_finished(home):
        _build_again(site, folder)
    for address in map(site.pages.address, site.pages.paths):
        page = _file_at(folder, address)
        if page.is_file() and not is_finished(html := page.read_text("utf-8")):
            page.write_text(site.finished_page(html, address), "utf-8")
    site.bundle.join_words_to_loader()
    site.bundle.write(folder)
    site.finish(folder, site.search_entries())
    return f"Added the browser's files to {folder}."


def _file_at(folder: Path, address: str) -> Path:
    return folder / unquote(f"{address}index.html" if address.endswith("/") or not address else address)


def _build_again(site: Site, folder: Path) -> None:
    """Zensical cannot be handed a page or told to leave one out, so it is given a folder that holds the right ones."""
    project, docs = site.project, site.project.docs_folder
    # It takes only folders that are beside its settings, or below them.
    with tempfile.TemporaryDirectory(dir=project.root, prefix=".rulebook-") as name:
        scratch, settings = Path(name), Path(f"{name}.yml")

        for file in filter(Path.is_file, docs.rglob("*")):
            path = file.relative_to(docs).as_posix()
            if site.withholds(path, file):
                built = _file_at(folder, site.pages.address(path)) if file.suffix == ".md" else folder / path
                built.unlink(missing_ok=True)
            else:
                (scratch / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, scratch / "docs" / path)
        for path, text in site.made.items():
            (scratch / "docs" / path).parent.mkdir(parents=True, exist_ok=True)
            (scratch / "docs" / path).write_text(text, "utf-8")
        folders = {"docs_dir": f"{scratch.name}/docs", "site_dir": f"{scratch.name}/site"}
        settings.write_text(json.dumps({"INHERIT": config_file().name, **folders}), "utf-8")
        try:
            command = [sys.executable, "-m", "zensical", "build", "--clean", "--config-file", settings.name]
            done = subprocess.run(command, cwd=project.root, capture_output=True, encoding="utf-8")
        finally:
            settings.unlink()
        if done.returncode:
            raise BuildError(f"Zensical could not build the site with its entry pages. {done.stderr}")
        shutil.copytree(scratch / "site", folder, dirs_exist_ok=True)
