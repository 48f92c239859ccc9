"""The address that MkDocs gives a page."""

from functools import lru_cache
from pathlib import PurePosixPath
from urllib.parse import quote


@lru_cache(maxsize=20_000)
def usual_address(path: str, *, directory_urls: bool) -> str:
    page = PurePosixPath(path).with_suffix("")
    if page.name == "README":
        page = page.with_name("index")
    if not directory_urls:
        return quote(f"{page}.html")
    folder = page.parent if page.name == "index" else page
    return "" if folder == PurePosixPath() else quote(f"{folder}/")


def root_from(address: str) -> str:
    """The way from a page back to the site's root."""
    return "../" * address.removeprefix("./").count("/") or "./"
