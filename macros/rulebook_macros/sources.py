"""The files that go to the browser, and the id that ties a page to them."""

import hashlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from .project import CORE, Project

Files = dict[str, bytes]
STATIC = Path(__file__).with_name("static")


def files_in(folder: Path, under: str, *, leave_out: Iterable[str] = ()) -> Files:
    """Every file of a folder that is not hidden, a cache or an editor's lock, by the name it has in the browser."""
    skipped = set(leave_out)
    files = {}
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        if (
            path.is_file()
            and parts[0] not in skipped
            and not any(p.startswith((".", "~$", "__pycache__")) for p in parts)
        ):
            files["/".join(filter(None, (under, *parts)))] = path.read_bytes()
    return files


def core_files() -> Files:
    """The rules core without its games, and the module that the worker calls."""
    worker = Path(__file__).with_name("in_browser.py")
    return {**files_in(CORE, CORE.name, leave_out=["games"]), worker.name: worker.read_bytes()}


def book_files(project: Project, book_id: str) -> Files:
    """A book, with whatever lies loose in the rules folder for books to share."""
    under = Path(project.rules).as_posix()
    return files_in(project.rules_folder, under, leave_out=set(project.books) - {book_id})


def digest(*groups: Mapping[str, bytes]) -> str:
    hashed = hashlib.sha256()
    for files in groups:
        for name, data in files.items():
            hashed.update(f"{name}\0{len(data)}\0".encode() + data)
    return hashed.hexdigest()[:12]


def build_id(project: Project) -> str:
    return digest(core_files(), files_in(STATIC, ""), files_in(project.rules_folder, ""))


def stamp(project: Project) -> tuple[object, ...]:
    """Changes whenever a rule or a page does."""
    files = (*project.rules_folder.rglob("*"), *project.docs_folder.rglob("*.md"))
    return tuple((file, status.st_mtime_ns, status.st_size) for file in files for status in [file.stat()])
