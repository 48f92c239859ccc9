"""Finds the file that a link means, as Obsidian would or as a static site's address does."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable


def _key(path: str) -> str:
    return re.sub(r"\.(?:md|markdown|html)$", "", unicodedata.normalize("NFC", path).casefold().strip("/"))


class Names:
    """Those that are kept back are here too, so that a link to one never lands on a namesake instead."""

    def __init__(self, files: Iterable[str]) -> None:
        self._by_path: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._other_names: dict[str, str] = {}
        for file in sorted(files, key=lambda file: (file.endswith(".html"), file.count("/"), len(file))):
            self._by_path.setdefault(_key(file), file)
            self._by_name[_key(file).rpartition("/")[2]].append(file)

    def also(self, file: str, names: Iterable[str]) -> None:
        """Its aliases and permalinks."""
        for name in names:
            self._other_names.setdefault(_key(name), file)

    def find(self, name: str, origin: str, *, is_address: bool) -> str | None:
        folder, key = posixpath.dirname(origin), _key(name)
        beside = _key(posixpath.normpath(posixpath.join(folder, name))) if not name.startswith("/") else key
        for path in (beside, key) if is_address or name.startswith(".") else (key, beside):
            if found := self._at("" if path == "." else path, is_address=is_address):
                return found
        key = re.sub(r"^(?:\.\.?/)+", "", key)
        namesakes = [
            each for each in self._by_name.get(key.rpartition("/")[2], ()) if f"/{_key(each)}".endswith(f"/{key}")
        ]
        if namesakes:
            return next((each for each in namesakes if each.startswith(f"{folder}/")), namesakes[0])
        # The folder may be only a part of the vault or the site that the link starts from.
        shorter = (key.split("/", cut)[-1] for cut in range(1, key.count("/") + 1))
        found = self._other_names.get(key) or self._other_names.get(beside)
        return found or next(
            filter(None, (self._by_path.get(each) or self._other_names.get(each) for each in shorter)), None
        )

    def _at(self, path: str, *, is_address: bool) -> str | None:
        indexes = (posixpath.join(path, each) for each in ("index", "readme") if is_address)
        return next(filter(None, map(self._by_path.get, (path, *indexes))), None)
