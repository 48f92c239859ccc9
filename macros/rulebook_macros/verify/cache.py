"""Remembers which books have passed their checks, and their answers, so that a rebuild works only on what changed."""

import contextlib
import json
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from rules_core.api.data.collections import FOLDER as COLLECTIONS

from ..answers import Answers
from ..project import Project
from ..runtime.download import cache_folder, write_whole
from ..site.browser_files import GENERATOR, Files, core_files, digest, files_in, formula_files, package_files

# The file, line and heading of each link that a book's steps of working make.
Linked = list[tuple[str, int, str]]
Check = Callable[[str, Files], Linked]


class PassedBooks:
    def __init__(self, project: Project, check: Check) -> None:
        self._project, self._check = project, check
        self._folder = cache_folder() / "passed" / digest({"": bytes(project.rules_folder)})
        ours = files_in(GENERATOR, "", leave_out=["static", "starter"])
        generator = digest(core_files(), formula_files(), package_files(project), ours)
        self._setting = {"": f"{generator} {sys.version} {project.books} {project.bundled}".encode()}

    def load_or_check(self, book_id: str, files: Files) -> Linked:
        """Import a book that has passed with exactly these files. Check any other."""
        folder = self._folder / book_id / digest(self._setting, files)
        try:
            linked: Linked = json.loads((folder / "links.json").read_bytes())
        except (OSError, ValueError):
            shutil.rmtree(folder.parent, ignore_errors=True)
            linked = self._check(book_id, files)
            write_whole(folder / "links.json", json.dumps(linked).encode())
        # Only a rule that really runs shows which fields of a collection the browser needs.
        if not any(name.startswith(COLLECTIONS) for name in files):
            self._project.answers[book_id] = Answers(folder / "answers")
        with _bytecode_in(folder):
            self._project.book(book_id)
        return linked


@contextlib.contextmanager
def _bytecode_in(folder: Path) -> Iterator[None]:
    """Bytecode is safe here, since any edit leads to another folder."""
    before = sys.pycache_prefix, sys.dont_write_bytecode
    sys.pycache_prefix, sys.dont_write_bytecode = str(folder), False
    try:
        yield
    finally:
        sys.pycache_prefix, sys.dont_write_bytecode = before
