"""Gets the files of an npm package over the network, through npm or from a CDN."""

import http.client
import ssl
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Collection
from pathlib import Path

import certifi

FAILURES = (OSError, EOFError, http.client.HTTPException, subprocess.SubprocessError, tarfile.TarError)


def from_npm(package: str, names: Collection[str], npm: str) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        packed = subprocess.run([npm, "pack", package], cwd=scratch, capture_output=True, text=True, timeout=600)
        if packed.returncode:
            raise OSError(next(iter(packed.stderr.strip().splitlines()), f"status {packed.returncode}"))
        files = {}
        for archive in Path(scratch).glob("*.tgz"):
            with tarfile.open(archive) as tar:
                for member in tar:
                    name = member.name.removeprefix("package/")
                    if name in names and (content := tar.extractfile(member)):
                        files[name] = content.read()
        return files


def from_cdn(package: str, names: Collection[str], cdn: str, report: Callable[[str], None]) -> dict[str, bytes]:
    # python.org's Python for macOS comes with no certificates of its own.
    trusted = ssl.create_default_context()
    trusted.load_verify_locations(certifi.where())
    files = {}
    for number, name in enumerate(names, 1):
        report(f"  {name} ({number} of {len(names)})")
        with urllib.request.urlopen(f"{cdn}/{package}/{name}", timeout=60, context=trusted) as response:
            files[name] = response.read()
    return files
