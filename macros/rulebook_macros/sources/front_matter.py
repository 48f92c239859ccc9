"""A page's settings: its own front matter, over the `.meta.yml` of each folder above it."""

import contextlib
import re
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
META = ".meta.yml"
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def fields_in(text: str | bytes) -> dict[str, Any]:
    try:
        fields = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError):
        # One bad line, such as a title with a colon in it, must not publish a page that another line withholds.
        lines = text.splitlines()
        return {name: value for line in lines if lines[1:] for name, value in fields_in(line).items()}
    return fields if isinstance(fields, dict) else {}


class FrontMatter:
    def __init__(self, docs: Path) -> None:
        self._docs = docs
        self._folders: dict[PurePosixPath, dict[str, Any]] = {}

    def of(self, path: str, source: str) -> dict[str, Any]:
        own = FRONT_MATTER.match(source)
        return {**self._inherited(PurePosixPath(path).parent), **(fields_in(own[1]) if own else {})}

    def _inherited(self, folder: PurePosixPath) -> dict[str, Any]:
        if folder not in self._folders:
            self._folders[folder] = dict(self._inherited(folder.parent)) if folder.name else {}
            with contextlib.suppress(OSError):
                self._folders[folder] |= fields_in((self._docs / folder / META).read_bytes())
        return self._folders[folder]
