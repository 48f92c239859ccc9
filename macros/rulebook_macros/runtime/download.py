"""Fetches the files of an npm package, checks each against its pinned hash, and caches them."""

import hashlib
import http.client
import os
import shutil
import ssl
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import certifi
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
        partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise BuildError(f"The cache cannot be written: {error}. Set RULEBOOK_CACHE to a folder that can.") from None


def fetch(package: Package, report: Report, *, folder: Path | None = None, cdn: str = CDN) -> Path:
    """The folder that holds the package's files: the one given, else the cache, filled by npm or from the CDN."""
    if folder:
        if faults := _faults(package, _read(package, folder)):
            raise BuildError(f"{folder} is not a copy of {package}: {faults}.")
        return folder
    cached = cache_folder() / f"{package.name}-{package.version}"
    if not _faults(package, _read(package, cached)):
        return cached
    sources: dict[str, Callable[[], dict[str, bytes]]] = {"the CDN": lambda: _from_cdn(package, cdn, report)}
    if npm := shutil.which("npm"):
        sources = {"npm": lambda: _from_npm(package, npm), **sources}
    failures = []
    for name, source in sources.items():
        report(f"Fetching {package} through {name}. This happens once.")
        try:
            files = source()
        except (OSError, EOFError, http.client.HTTPException, subprocess.SubprocessError, tarfile.TarError) as error:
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


def _from_npm(package: Package, npm: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        packed = subprocess.run([npm, "pack", str(package)], cwd=scratch, capture_output=True, text=True, timeout=600)
        if packed.returncode:
            raise OSError(next(iter(packed.stderr.strip().splitlines()), f"status {packed.returncode}"))
        files = {}
        for archive in Path(scratch).glob("*.tgz"):
            with tarfile.open(archive) as tar:
                for member in tar:
                    name = member.name.removeprefix("package/")
                    if name in package.hashes and (content := tar.extractfile(member)):
                        files[name] = content.read()
        return files


def _from_cdn(package: Package, cdn: str, report: Report) -> dict[str, bytes]:
    # python.org's Python for macOS comes with no certificates of its own.
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())
    files = {}
    for number, name in enumerate(package.hashes, 1):
        report(f"  {name} ({number} of {len(package.hashes)})")
        with urllib.request.urlopen(f"{cdn}/{package}/{name}", timeout=60, context=trusted) as response:
            files[name] = response.read()
    return files
