"""`rulebook new`: writes the starter book, or what publishes a folder of notes."""

import argparse
import json
import subprocess
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from rules_core.api.errors import RuleError

from ..compiler import compile_site
from ..errors import BuildError
from ..project import Project
from ..rules_files.schema import SCHEMA, schema_text
from ..site.browser_files import GENERATOR, Files, files_in
from ..verify.report import suggested_meanings
from .folders import config_for, notes_in, settings_text

DISTRIBUTION = "live-rulebook"


def run(options: argparse.Namespace) -> str:
    if options.source:
        return write_publisher(options.folder, options.source)
    return write_starter(options.folder, python=not options.no_python)


def write_publisher(folder: Path, notes: Path) -> str:
    """The settings and the workflow of the site that `rulebook build` makes of those notes."""
    found = notes_in(notes)
    if folder.resolve().is_relative_to(found.path):
        raise RuleError("The book must go outside the folder of notes, which is never changed. Try the one above it.")
    with config_for(notes) as config:
        meanings = suggested_meanings(compile_site(Project.from_config(config)).findings())
    settings, advice = settings_text(found, folder), ""
    if meanings:
        asked = ["If these are right for your game, take the # from before each, and they will roll.", "dice_meanings:"]
        settings += "".join(f"    # {line}\n" for line in (*asked, *(f"  {each}" for each in meanings)))
        advice += "\nmkdocs.yml ends with some meanings of dice for you to confirm."
    if not found.path.is_relative_to(folder.resolve()):
        advice += f"\nGitHub will need the notes too. Before you publish, move them into {folder} and correct docs_dir."
    # The site leaves out what is private, but a repository does not.
    advice += "\nAnyone who can read the repository can read every note in it. If some are private, keep it private."
    hidden = {name: data for name, data in files_in(GENERATOR / "starter", "").items() if name.startswith("_")}
    warning = _write(folder, {**hidden, "mkdocs.yml": settings.encode()})
    return f"Wrote the settings in {folder}. To see the site, go there and run: mkdocs serve{advice}{warning}"


def write_starter(folder: Path, *, python: bool = True) -> str:
    """Returns what to do next."""
    starter = files_in(GENERATOR / "starter", "", leave_out=["no-python"])
    if not python:
        shared = {name: data for name, data in starter.items() if not name.startswith("rules/")}
        starter = {name: data for name, data in shared.items() if b" lantern." not in data}
        starter |= {**files_in(GENERATOR / "starter/no-python", ""), SCHEMA: schema_text().encode()}
    return f"Wrote a small book in {folder}. To see it, go there and run: mkdocs serve{_write(folder, starter)}"


def _write(folder: Path, starter: Files) -> str:
    """Writes every file or none, with those that install the generator. Returns any warning."""
    installer, warning = _installer()
    # Hidden files are kept under other names, so that packaging leaves them in.
    files = {**{f".{name[1:]}" if name.startswith("_") else name: data for name, data in starter.items()}, **installer}
    paths = {folder / name for name in files}
    blocked = {parent for path in paths for parent in path.parents if parent.is_file()}
    if taken := sorted(blocked | {path for path in paths if path.exists() or path.is_symlink()}):
        raise BuildError(f"Nothing was written, because these are already there: {', '.join(map(str, taken))}")
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise BuildError(f"The book could not be written: {error}") from None
    return warning


def _installer() -> tuple[Files, str]:
    """The files that let a workflow install the generator from where this copy came, and any warning about them."""
    try:
        origin = json.loads(metadata.distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    url = origin.get("url", "")
    local = Path(url2pathname(urlsplit(url).path)) if url.startswith("file:") else None
    if local and local.suffix == ".whl" and local.is_file():
        return {f"wheels/{local.name}": local.read_bytes(), **_requirements(f"./wheels/{local.name}")}, ""
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    elif local and (clone := _clone_url(local)):
        url, local = clone, None
    if url and not local:
        return _requirements(f"{DISTRIBUTION} @ {url}"), ""
    warning = (
        "\nGitHub cannot reach the place that you installed Live Rulebook from. "
        "Before you publish, put its public git URL in requirements.txt."
    )
    return _requirements(f"{DISTRIBUTION} @ {url or 'git+https://example.invalid/put-its-address-here'}"), warning


def _requirements(line: str) -> Files:
    return {"requirements.txt": f"# The generator. The Pages workflow installs it from here.\n{line}\n".encode()}


def _clone_url(checkout: Path) -> str:
    """Where a checkout was cloned from, at its present commit, and without any password."""

    def git(*arguments: str) -> str:
        try:
            return subprocess.run(["git", "-C", checkout, *arguments], capture_output=True, text=True).stdout.strip()
        except OSError:
            return ""

    if not (checkout / ".git").exists():
        return ""
    remote = git("remote", "get-url", "origin")
    parts = urlsplit(f"https://{remote.replace(':', '/', 1)}" if remote.startswith("git@") else remote)
    if parts.scheme != "https":
        return ""
    return f"git+https://{parts.netloc.rpartition('@')[2]}{parts.path}@{git('rev-parse', 'HEAD')}"
