"""An author's files as text."""

import contextlib
from pathlib import Path

from rules_core.api.errors import AuthorError


def text_of(path: Path, encoding: str = "") -> str:
    """In the `encoding` that the author names, or else in the one that it seems to be in."""
    data = path.read_bytes()
    try:
        return data.decode(encoding or _encoding_of(data))
    except (LookupError, UnicodeError) as error:
        raise AuthorError(f"It cannot be read as text ({error}). Save it as UTF-8.", str(path)) from None


def _encoding_of(data: bytes) -> str:
    # UTF-16 has zero bytes and ISO-2022 has escapes, and either may pass for UTF-8.
    with contextlib.suppress(UnicodeError):
        if not {"\0", "\x1b"} & set(data.decode()):
            return "utf-8-sig"
    import chardet  # Most sites never pay for this import.

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"
