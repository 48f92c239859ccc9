"""Fetches the files of an npm package, checks each against its pinned hash, and caches them."""

import hashlib
import os
import shutil
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from ..errors import BuildError

CDN = "https://cdn.jsdelivr.net/npm"
Report = Callable[[str], None]


class Package(NamedTuple):
    name: str
    version: str
    hashes: Mapping[str, str]

    def __str__(self) -> str:
        return f"{self.name}@{self.version}"


def cache_folder() -> Path:
    return Path(os.environ.get("RULEBOOK_CACHE") or user_cache_path("live-rulebook"))


def write_whole(path: Path, data: bytes) -> None:
    """Another build sees the whole file or none of it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.{os.getpid()}.partial")
        unfinished.write_bytes(data)
        unfinished.replace(path)
    except OSError as error:
        raise BuildError(f"The cache cannot be written: {error}. Set RULEBOOK_CACHE to a folder that can.") from None


def write_checked(path: Path, data: bytes) -> None:
    write_whole(path, hashlib.sha256(data).digest() + data)


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` wrote, unless that is missing or damaged."""
    stored = path.read_bytes() if path.is_file() else b""
    return stored[32:] if hashlib.sha256(stored[32:]).digest() == stored[:32] else None


def fetch(package: Package, report: Report, *, folder: Path | None = None, cdn: str = CDN) -> Path:
    """The folder that holds the package's files: the one given, else the cache, filled by npm or from the CDN."""
    if folder:
        if faults := _faults(package, _read(package, folder)):
            raise BuildError(f"{folder} is not a copy of {package}: {faults}.")
        return folder
    cached = cache_folder() / f"{package.name}-{package.version}"
    if not _faults(package, _read(package, cached)):
        return cached
    # Importing the network's modules would slow every build, and only the first needs them.
    from .suppliers import FAILURES, from_cdn, from_npm

    sources = {"the CDN": partial(from_cdn, str(package), package.hashes, cdn, report)}
    if npm := shutil.which("npm"):
        sources = {"npm": partial(from_npm, str(package), package.hashes, npm), **sources}
    failures = []
    for name, source in sources.items():
        report(f"Fetching {package} through {name}. This happens once.")
        try:
            files = source()
        except FAILURES as error:
            failures.append(f"{name}: {error}")
            continue
        if faults := _faults(package, files):
            failures.append(f"{name}: {faults}")
            continue
        for file, data in files.items():
            write_whole(cached / file, data)
        return cached
    raise BuildError(
        f"{package} could not be fetched ({'; '.join(failures)}). Nothing was cached. Check your connection and build "
        "again, or unpack that npm package yourself and name its folder in the plugin's “runtime” setting."
    )


def _read(package: Package, folder: Path) -> dict[str, bytes]:
    return {name: (folder / name).read_bytes() for name in package.hashes if (folder / name).is_file()}


def _faults(package: Package, files: Mapping[str, bytes]) -> str:
    return ", ".join(
        f"{name} is {'damaged' if name in files else 'missing'}"
        for name, expected in package.hashes.items()
        if name not in files or hashlib.sha256(files[name]).hexdigest() != expected
    )
