"""Makes a finished site installable, and lists its files for the service worker."""

import hashlib
import json
import struct
import zlib
from math import isqrt
from pathlib import Path

from ..runtime.download import Report
from .browser_files import STATIC
from .bundle import FOLDER

WEB_MANIFEST = f"{FOLDER}/site.webmanifest"
ICON = f"{FOLDER}/icon.png"
WORKER = "rulebook-offline.js"
LARGEST_FILE, MOST_BYTES = 10_000_000, 50_000_000
_ICON_SIZE = 512
_INK = (38, 42, 51)


def write_offline(site: Path, name: str, report: Report) -> None:
    """Run this last: the service worker only accepts files that are exactly as they are now."""
    icon = {"src": Path(ICON).name, "sizes": f"{_ICON_SIZE}x{_ICON_SIZE}", "type": "image/png"}
    manifest = {"name": name, "start_url": "../", "scope": "../", "display": "standalone", "icons": [icon]}
    (site / WEB_MANIFEST).write_text(json.dumps(manifest), encoding="utf-8")
    (site / ICON).write_bytes(_die_png())
    needed = [path for path in sorted(site.rglob("*")) if path.is_file() and _is_needed(path.relative_to(site))]
    left_out = _too_large(site, needed)
    if left_out:
        names = ", ".join(path.relative_to(site).as_posix() for path in left_out[:5])
        report(f"The offline copy leaves out {len(left_out)} large files, so they need the network: {names}")
    files = {
        path.relative_to(site).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        for path in sorted({*needed} - {*left_out})
    }
    script = (STATIC / "service-worker.js").read_text(encoding="utf-8")
    (site / WORKER).write_text(f"const FILES = {json.dumps(files, indent=0)};\n{script}", encoding="utf-8")


def _is_needed(path: Path) -> bool:
    # Hosts hold back hidden files and CNAME.
    unserved = any(part.startswith(".") for part in path.parts) or path.name == "CNAME"
    return not unserved and path.suffix not in (".map", ".gz") and path != Path(WORKER)


def _too_large(site: Path, paths: list[Path]) -> list[Path]:
    """Pictures, sound and downloads past the limits, the largest first. Pages and their scripts are always kept."""
    sizes = {
        path: path.stat().st_size
        for path in paths
        if path.suffix not in (".html", ".js", ".css") and path.relative_to(site).parts[0] not in (FOLDER, "search")
    }
    total, left_out = sum(sizes.values()), []
    for path in sorted(sizes, key=sizes.__getitem__, reverse=True):
        if sizes[path] > LARGEST_FILE or total > MOST_BYTES:
            left_out.append(path)
            total -= sizes[path]
    return left_out


def _die_png() -> bytes:
    """A die's five, in white on ink."""
    rows = [bytearray(1 + _ICON_SIZE) for _ in range(_ICON_SIZE)]
    radius = 44
    for x, y in ((156, 156), (356, 156), (256, 256), (156, 356), (356, 356)):
        for rise in range(-radius, radius + 1):
            half = isqrt(radius**2 - rise**2)
            rows[y + rise][1 + x - half : 1 + x + half] = b"\1" * (2 * half)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", _ICON_SIZE, _ICON_SIZE, 8, 3, 0, 0, 0),
        b"PLTE": bytes([*_INK, 255, 255, 255]),
        b"IDAT": zlib.compress(b"".join(rows)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
