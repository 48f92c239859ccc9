"""A save grows with play, so a request names one that this worker has seen by its fingerprint, and leaves it out."""

from zlib import crc32

REMEMBERED = 32
# A save's snapshot and its history.
Lines = tuple[str, str]
_recent: dict[Lines, int] = {}


def fingerprint_of(lines: Lines) -> int:
    _recent[lines] = fingerprint = _recent.pop(lines, None) or _worked_out("\n".join(lines))
    if len(_recent) > REMEMBERED:
        del _recent[next(iter(_recent))]
    return fingerprint


def _worked_out(text: str) -> int:
    # JavaScript holds whole numbers exactly up to 53 bits.
    return len(text) % 2**21 << 32 | crc32(text.encode(errors="surrogatepass"))


def recalled(fingerprint: int) -> Lines | None:
    return next((lines for lines, own in _recent.items() if own == fingerprint), None)
