"""The files that go to the browser, and the id that ties a page to them."""

import hashlib
import json
import os
import re
from collections.abc import Container, Mapping
from pathlib import Path

from rules_core import rules_files
from rules_core.api.data.collections import FOLDER as COLLECTIONS

from ..project import CORE, Project
from ..sources.files import text_of

Files = dict[str, bytes]
GENERATOR = Path(__file__).parent.parent
STATIC = GENERATOR / "static"
_FOR_RULES_FILES = ("declared", "formulas")


def files_in(folder: Path, under: str, *, leave_out: Container[str] = ()) -> Files:
    """Every file of a folder that is not hidden, a cache or an editor's lock, by the name it has in the browser."""
    files: Files = {}
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name not in leave_out and not entry.name.startswith((".", "~$", "__pycache__")):
            name = f"{under}/{entry.name}" if under else entry.name
            if entry.is_dir():
                files.update(files_in(Path(entry), name))
            elif entry.is_file():
                files[name] = Path(entry).read_bytes()
    return files


def core_files() -> Files:
    """The part of the rules core that every book needs, and the module that the worker calls."""
    worker = GENERATOR / "runtime/in_browser.py"
    return {**files_in(CORE, CORE.name, leave_out=["games", *_FOR_RULES_FILES]), worker.name: worker.read_bytes()}


def formula_files() -> Files:
    """The part that only a book with a rules file needs."""
    return {
        name: data for each in _FOR_RULES_FILES for name, data in files_in(CORE / each, f"{CORE.name}/{each}").items()
    }


def _declared(project: Project, book_id: str) -> Files:
    """A rules file goes as JSON, which leaves its comments behind."""
    is_declared = book_id in project.rules_paths
    return {f"{rules_files.FOLDER}/{book_id}.json": rules_files.source[-1](book_id).encode()} if is_declared else {}


def book_files(project: Project, book_id: str, *, for_browser: bool = False) -> Files:
    """A book, with whatever lies loose in the rules folder for books to share."""
    under = Path(project.rules).as_posix()
    others = {*project.books, *(path.name for path in project.rules_paths.values())} - {book_id}
    files = files_in(project.rules_folder, under, leave_out=others) if book_id in project.python_books else {}
    if for_browser:
        own = project.library.own_files
        files = {name: data for name, data in files.items() if not any(map((project.root / name).is_relative_to, own))}
        files |= {
            name: text_of(project.root / name).encode() for name in files if name.lower().endswith((".csv", ".tsv"))
        }
    return {**files, **_collections_in(files, project, for_browser=for_browser), **_declared(project, book_id)}


def _collections_in(files: Files, project: Project, *, for_browser: bool = False) -> Files:
    """The collections that some rules read. A name that they work out may be any."""
    sources = b"\n".join(data for name, data in files.items() if name.endswith(".py"))
    named = {each.decode() for each in re.findall(rb"""read_collection\(\s*(?:["']([^"']+)["']\s*,)?""", sources)}
    wanted = (name for name in project.library.collections if name in named or "" in named)
    return {
        f"{COLLECTIONS}/{name}.json": json.dumps(project.library.data(name, for_browser=for_browser)).encode()
        for name in wanted
    }


def package_files(project: Project) -> Files:
    return {name: path.read_bytes() for package in project.bundled for name, path in package.files.items()}


def digest(*groups: Mapping[str, bytes]) -> str:
    hashed = hashlib.sha256()
    for files in groups:
        for name, data in files.items():
            hashed.update(f"{name}\0{len(data)}\0".encode() + data)
    return hashed.hexdigest()[:12]


def python_rules(project: Project) -> Files:
    return files_in(project.rules_folder, project.rules) if project.python_books else {}


def build_id(project: Project, books: Files) -> str:
    if not project.books:
        return digest(files_in(STATIC, ""))
    for book_id in project.rules_paths:
        books = books | _declared(project, book_id) | formula_files()
    rules = core_files(), books, _collections_in(books, project), package_files(project)
    return digest(files_in(STATIC, ""), *rules)


def stamp(project: Project) -> tuple[object, ...]:
    """Changes whenever a rule or a page does."""
    files = (*project.rules_folder.rglob("*"), *project.rules_paths.values(), *project.docs_folder.rglob("*.md"))
    return tuple((file, status.st_mtime_ns, status.st_size) for file in files for status in [file.stat()])
