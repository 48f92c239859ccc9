"""The settings that make a site of a plain folder, and MkDocs run with them."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from rules_core.api.errors import AuthorError, RuleError, quoted

from ..collections.model import Collection
from ..errors import BuildError
from ..notes.folder import BREW, NOTES, Folder
from ..notes.note import as_words
from ..project import read_config, uses_rulebook
from ..site.browser_files import GENERATOR
from ..sources.files import text_of

_DATA = (".json", ".yaml", ".yml", ".csv", ".tsv")
_RULES = re.compile(r"(?m)^(?:calculators|sheets|encounters):")
_FEATURES = ["navigation.instant", "navigation.prune", "navigation.indexes", "navigation.footer", "search.suggest"]


def notes_in(given: Path) -> Folder:
    """mdBook and MkDocs keep their pages in a folder of their own."""
    if not given.is_dir():
        raise RuleError(f"There is no folder {quoted(str(given))}.")
    folder = Folder(given)
    if (given / "book.toml").is_file():
        folder = Folder(given / str(folder.mdbook.get("book", {}).get("src", "src")))
    elif (given / "mkdocs.yml").is_file():
        folder = Folder(given / (read_config(given / "mkdocs.yml").get("docs_dir") or "docs"))
    if not any(file.lower().endswith((*NOTES, BREW, *_DATA)) for file in folder.files):
        raise RuleError(f"There is no Markdown in {quoted(str(given))}, and no data either.")
    return folder


def settings_text(folder: Folder, beside: Path) -> str:
    """Those of an mkdocs.yml that is to be `beside` some path."""

    def path(file: str) -> str:
        try:
            return Path(os.path.relpath(folder.path / file, beside.resolve())).as_posix()
        except ValueError:  # On Windows, it may be on another drive.
            return (folder.path / file).as_posix()

    named = {**folder.jekyll, **folder.mdbook.get("book", {})}
    name = folder.path.parent.name if folder.path.name in ("src", "docs") else folder.path.name
    # BaseLoader passes over the starter's !ENV, and would read its `font: false` as a word.
    theme = yaml.load(text_of(GENERATOR / "starter/mkdocs.yml"), yaml.BaseLoader)["theme"] | {"font": False}
    language = str(named.get("language") or named.get("lang") or "")
    is_spoken = language != "en" and (GENERATOR / f"language/locale/{language}.po").is_file()
    rules = [file for file in folder.files if _is_rules_file(folder, file)]
    own: dict[str, Any] = {"notes": True}
    own |= {"rules_files": list(map(path, rules))} if rules else {}
    if collections := {name: path(file) for name, file in _lists_in(folder) if file not in rules}:
        own["collections"] = collections
    top = {"site_name": str(named.get("title") or as_words(name)), "docs_dir": path(".")}
    rest = {"theme": theme | {"features": _FEATURES} | ({"language": language} if is_spoken else {})}
    parts = (top, rest, {"plugins": ["search", {"rulebook": own}]})
    texts = (yaml.safe_dump(each, sort_keys=False, allow_unicode=True) for each in parts)
    return "# The Pages workflow fills this in.\nsite_url: !ENV SITE_URL\n" + "\n".join(texts)


def _is_rules_file(folder: Folder, file: str) -> bool:
    try:
        is_named = re.fullmatch(r"(?i:rules)/[a-z_][a-z0-9_]*\.ya?ml", file)
        return bool(is_named and _RULES.search(text_of(folder.path / file)))
    except AuthorError:
        return False


def _lists_in(folder: Folder) -> Iterator[tuple[str, str]]:
    """Each data file that is plainly a list of named things. In a vault or a site, they are somebody's settings."""
    taken = {file.partition("/")[0].lower().removesuffix(".md") for file in folder.files}
    for file in () if folder.has_obsidian or folder.jekyll or folder.mdbook else folder.files:
        if file.lower().endswith(_DATA) and not (folder.keeps_back(file) or re.search("(?:^|/)_", file)):
            words = re.findall(r"[^\W_]+", Path(file).stem.lower()) or ["list"]
            name = next((each for each in (words[-1], "-".join(words)) if each not in taken), f"{'-'.join(words)}-list")
            try:
                collection = Collection(name, file, folder.path, lambda *_: True)
            except (AuthorError, RuleError):
                continue
            if len(collection.entries) > 1 and collection.name_field.lower() in ("name", "title"):
                taken.add(name)
                yield name, file


@contextmanager
def config_for(given: Path) -> Iterator[Path]:
    """A book's own mkdocs.yml, or else one that lasts while it is used, and is not in the folder."""
    if (own := given / "mkdocs.yml").is_file() and uses_rulebook(own):
        yield own
        return
    folder = notes_in(given)
    with tempfile.TemporaryDirectory(prefix="rulebook-") as scratch:
        (config := Path(scratch) / "mkdocs.yml").write_text(settings_text(folder, Path(scratch)), "utf-8")
        yield config


def run_mkdocs(*arguments: str | Path) -> None:
    environment = {**os.environ, "NO_MKDOCS_2_WARNING": "1"}
    if subprocess.run([sys.executable, "-P", "-m", "mkdocs", *arguments], env=environment).returncode:
        raise BuildError("The site was not built.")
