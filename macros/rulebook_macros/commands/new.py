"""`rulebook new`: writes the starter book."""

import argparse
import json
import subprocess
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ..errors import BuildError
from ..rules_files.schema import SCHEMA, schema_text
from ..site.browser_files import GENERATOR, Files, files_in

DISTRIBUTION = "live-rulebook"


def run(options: argparse.Namespace) -> str:
    return write_starter(options.folder, python=not options.no_python)


def write_starter(folder: Path, *, python: bool = True) -> str:
    """Write every file or none. Returns what to do next."""
    # Hidden files are kept under other names, so that packaging leaves them in.
    starter = files_in(GENERATOR / "starter", "", leave_out=["no-python"])
    if not python:
        shared = {name: data for name, data in starter.items() if not name.startswith("rules/")}
        starter = {name: data for name, data in shared.items() if b" lantern." not in data}
        starter |= {**files_in(GENERATOR / "starter/no-python", ""), SCHEMA: schema_text().encode()}
    installer, warning = _installer()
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
    return f"Wrote a small book in {folder}. To see it, go there and run: mkdocs serve{warning}"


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
