"""What a folder was written for, and which of its files its author means readers to have."""

import json
import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from rules_core.api.errors import AuthorError

from ..sources.files import text_of
from ..sources.front_matter import fields_in
from ..sources.privacy import PRIVATE_TAG, is_locked, is_withheld
from .note import listed, tags_in

NOTES = (".md", ".markdown")
# Homebrewery downloads a brew under this name.
BREW = ".txt"
LARGEST_NOTE = 5_000_000
_NEVER = {"node_modules", "_site", "_drafts", "__pycache__", "private", "_private"}
_TEMPLATE_SETTINGS = (
    ("templates.json", "folder"),
    ("plugins/templater-obsidian/data.json", "templates_folder"),
    ("daily-notes.json", "template"),
)
_TEMPLATES = re.compile(r"(?:z+[\W_]|[^a-z/])*templates?/", re.IGNORECASE)
_BLANKS = re.compile(r"<%|\{\{\s*(?:title|date|time|VALUE)\b", re.IGNORECASE)


class Folder:
    """`rewritten` has the text to read in place of some files, such as one whose entries are a collection."""

    def __init__(self, path: Path, rewritten: Mapping[str, str] | None = None) -> None:
        self.path, self._rewritten = path.resolve(), rewritten or {}
        # A folder may be just one part of its vault.
        settings = (each / ".obsidian" for each in (self.path, *self.path.parents))
        self._obsidian = next(filter(Path.is_dir, settings), None)
        self.jekyll = _settings(self.path / "_config.yml")
        self.mdbook = _settings(self.path / "book.toml") or _settings(self.path.parent / "book.toml")
        self.is_mdbook = bool(self.mdbook) and (self.path / "SUMMARY.md").is_file()

    @property
    def has_obsidian(self) -> bool:
        return bool(self._obsidian)

    def obsidian(self, name: str) -> Mapping[str, Any]:
        return _settings(self._obsidian / name) if self._obsidian else {}

    @cached_property
    def files(self) -> list[str]:
        """Every file that is not hidden. A link that leads out of the folder is not followed."""
        return sorted(self._walk(self.path))

    def _walk(self, folder: Path) -> Iterator[str]:
        with suppress(OSError):
            for entry in os.scandir(folder):
                path = Path(entry)
                if entry.name.startswith(".") or entry.name in ("node_modules", "__pycache__"):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    yield from self._walk(path)
                elif not entry.is_symlink() or (path.is_file() and self._holds(path)):
                    yield path.relative_to(self.path).as_posix()

    def _holds(self, link: Path) -> bool:
        target = link.resolve()
        parts = target.relative_to(self.path).parts if target.is_relative_to(self.path) else (".",)
        return not any(part.startswith(".") or part.lower() in _NEVER for part in parts)

    @cached_property
    def _left_out(self) -> list[str]:
        named = (self.obsidian(file).get(key) for file, key in _TEMPLATE_SETTINGS)
        vault = self._obsidian.parent if self._obsidian else self.path
        templates = (os.path.relpath(vault / str(each).strip("/"), self.path) for each in named if each)
        return [Path(each).as_posix().lower() for each in (*templates, *listed(self.jekyll.get("exclude")))]

    def keeps_back(self, file: str) -> bool:
        """By its place alone."""
        path = PurePosixPath(file.lower())
        if not _NEVER.isdisjoint(path.parent.parts) or _TEMPLATES.match(file):
            return True
        places = map(str, (path, path.with_suffix(""), *path.parents[:-1]))
        return any(fnmatchcase(place, pattern) for place in places for pattern in self._left_out)

    def is_page(self, file: str, text: str, fields: Mapping[str, Any]) -> bool:
        """Whether a note is one to publish, and not a secret, a template or a drawing."""
        path = PurePosixPath(file)
        is_marked = fields.get("dg-publish") is False or fields.get("share") is False or is_locked(fields)
        is_tagged = "private" in map(str.lower, tags_in(fields)) or PRIVATE_TAG.search(text)
        # Deeper in a folder, a template may be a kind of monster, so only one with blanks to fill is left out.
        is_template = any("template" in part.lower() for part in path.parent.parts) and _BLANKS.search(text)
        published = {"_posts", *(f"_{name}" for name in self.jekyll.get("collections") or ())}
        is_jekylls = self.jekyll and any(part.startswith("_") and part not in published for part in path.parts)
        is_drawing = "excalidraw-plugin" in fields
        return not (is_withheld(fields) or is_marked or is_tagged or is_template or is_jekylls or is_drawing)

    def read(self, file: str) -> str:
        """An AuthorError says why it cannot be read."""
        try:
            file.encode()
            if (self.path / file).stat().st_size > LARGEST_NOTE:
                raise AuthorError(f"It is past the limit of {LARGEST_NOTE // 10**6} MB.")
            text = self._rewritten.get(file) or text_of(self.path / file)
        except (OSError, UnicodeError) as error:
            raise AuthorError(str(error)) from None
        if "\0" in text:
            raise AuthorError("It is not text.")
        # The last of these are marks of our own.
        return re.sub("[\ufeff\x02\x03\ufffc\ue000-\ue002]", "", text.replace("\r\n", "\n").replace("\r", "\n"))


def _settings(file: Path) -> dict[str, Any]:
    readers: dict[str, Any] = {".json": json.loads, ".toml": tomllib.loads, ".yml": fields_in}
    try:
        settings = readers[file.suffix](text_of(file))
    except (OSError, ValueError, AuthorError):
        return {}
    return settings if isinstance(settings, dict) else {}
