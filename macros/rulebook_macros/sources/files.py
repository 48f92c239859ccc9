"""An author's files as text."""

from pathlib import Path

from rules_core.api.errors import AuthorError


def text_of(path: Path, encoding: str = "") -> str:
    """In the `encoding` that the author names, or else in the one that chardet finds."""
    import chardet  # A site with no data files never pays for this import.

    data = path.read_bytes()
    try:
        found = (
            encoding
            or chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)["encoding"]
        )
        return data.decode(found or "utf-8")
    except (LookupError, UnicodeError) as error:
        raise AuthorError(f"It cannot be read as text ({error}). Save it as UTF-8.", str(path)) from None
