"""All of a site's collections: their pages, the names that lead to them, and their data for the books."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from html import escape
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from markdown import Markdown
from markupsafe import Markup

from rules_core.api.data.collections import paths_read
from rules_core.api.data.rows import AMOUNT
from rules_core.api.errors import AuthorError, RuleError, did_you_mean, quoted
from rules_core.api.words import Amount, folded

from ..sources.addresses import usual_address
from ..sources.directives import has_directive
from ..sources.privacy import without_comments
from .formats import DATA_SUFFIXES, MARKDOWN_SUFFIXES, Record, chapter_of
from .layout import Layout, summary
from .model import Collection, Listed
from .prose import Prose
from .showing import with_paths


class Found(NamedTuple):
    collection: Collection
    entry: Listed

    @property
    def reference(self) -> str:
        """A name that only this entry answers to."""
        return f"{self.collection.name}/{self.entry.slug}"

    @property
    def path(self) -> str:
        return f"{self.reference}.md"

    @property
    def summary(self) -> str:
        return summary(self.entry, self.collection)


class NoEntry(RuleError):
    """No entry has the name. The nearest is slow to find, so it is only sought if the message is shown."""

    def __init__(self, name: str, known: Iterable[Found]) -> None:
        super().__init__(name)
        self._name, self._known = name, known

    def __str__(self) -> str:
        names = dict.fromkeys(each.entry.name for each in self._known)
        return f"No entry is named {quoted(self._name)}. {did_you_mean(self._name, names)}"


class Library:
    def __init__(
        self,
        settings: Mapping[str, object],
        root: Path,
        docs: Path,
        *,
        directory_urls: bool,
        markdown: Callable[[], Markdown],
        publishes: Callable[[str], bool],
    ) -> None:
        self._docs, self._directory_urls = docs.resolve(), directory_urls
        self._in_hand: Found | None = None
        # The page of each entry that has none of its own.
        self._homes: dict[str, str] = {}

        def is_published(page: str, file: Path | None) -> bool:
            in_docs = file and file.resolve().is_relative_to(self._docs)
            return publishes(page) and not (
                file and in_docs and not publishes(file.resolve().relative_to(self._docs).as_posix())
            )

        self.collections = {
            str(name): Collection(str(name), each, root, is_published) for name, each in settings.items()
        }
        self._layouts = {name: self._layout(each, markdown) for name, each in self.collections.items()}

    def gather(self, name: str, title: str, entries: list[tuple[dict[str, Any], str]]) -> None:
        """Adds a collection whose entries stand in the author's pages. Each is its fields and that page's path."""
        records = [Record(fields, path) for fields, path in entries]
        # Its links start from the top of the pages.
        setting = {"path": f".{name}", "title": title, "name": "name"}
        self.collections[name] = collection = Collection(name, setting, self._docs, lambda *_: True, records)
        self._layouts[name] = Layout(collection, Prose(self._linked)).html
        pairs = zip(collection.entries, entries, strict=True)
        self._homes |= {Found(collection, entry).path: path for entry, (_, path) in pairs}

    def _layout(self, collection: Collection, markdown: Callable[[], Markdown]) -> Callable[[Listed], Markup]:
        if not collection.template:
            return Layout(collection, Prose(self._linked)).html
        from .templating import OwnLayout  # Most sites never pay for this import.

        layout = OwnLayout(collection, Prose(self._linked), markdown)
        collection.entries = [each._replace(shown=layout.shown(each)) for each in collection.entries]
        return layout.html

    @property
    def own_files(self) -> set[Path]:
        """Data files and templates. They hold all that their entries' pages leave out, so they are never published."""
        named = {path.resolve() for each in self.collections.values() for path in (each.file, each.template) if path}
        folders = (each.file for each in self.collections.values() if each.has_data_files)
        return named | {
            path.resolve() for each in folders for path in each.rglob("*") if path.suffix.lower() in DATA_SUFFIXES
        }

    def collection(self, name: str) -> Collection:
        if name not in self.collections:
            advice = (
                did_you_mean(name, self.collections) if self.collections else "Name it in the “collections” setting."
            )
            raise AuthorError(f"There is no collection {quoted(name)}. {advice}")
        return self.collections[name]

    @cached_property
    def by_path(self) -> dict[str, Found]:
        every = (Found(collection, entry) for collection in self.collections.values() for entry in collection.entries)
        return {found.path: found for found in every}

    def address(self, found: Found) -> str:
        return usual_address(self._homes.get(found.path, found.path), directory_urls=self._directory_urls)

    def pages(self, sources: Mapping[str, str]) -> Iterator[tuple[str, str]]:
        """The path and text of each page to make. `sources` has the author's own pages by their paths."""
        chapters = {path: text for path, text in self.chapters() if path in sources}
        yield from chapters.items()
        sources = {**sources, **chapters}
        for name, collection in self.collections.items():
            is_taken = {f"{name}.md", f"{name}/index.md", f"{name}/README.md"} & sources.keys()
            if not (is_taken or any(has_directive(source, f"collection +{name}") for source in sources.values())):
                yield f"{name}/index.md", f"---\nhide: [toc]\n---\n\n# {collection.title}\n\n:: collection {name}\n"
        for path, found in (each for each in self.by_path.items() if each[0] not in self._homes):
            # A theme prints a title as it stands, and another plugin may read it as a template.
            title = json.dumps(
                escape(found.entry.name, quote=False).replace("{", "&#123;").replace('"', "&quot;"), ensure_ascii=False
            )
            yield path, f"---\ntitle: {title}\nhide: [toc]\n---\n\n:: entry {found.reference}\n"

    def chapters(self) -> Iterator[tuple[str, str]]:
        """A page that is a collection's file keeps its other text, and has the table in place of the entries."""
        held: dict[str, list[Collection]] = defaultdict(list)
        for collection in self.collections.values():
            if (file := collection.file.resolve()).is_relative_to(
                self._docs
            ) and file.suffix.lower() in MARKDOWN_SUFFIXES:
                held[file.relative_to(self._docs).as_posix()].append(collection)
        for path in held:
            source = held[path][0].source
            lines = without_comments(source.text(source.path), keep_lines=True).split("\n")
            places = {each.name: chapter_of(each.source).taken_lines() for each in held[path]}
            for number in {number for _, taken in places.values() for number in taken}:
                lines[number] = ""
            for name, (start, _) in places.items():
                if not has_directive("\n".join(lines), f"collection +{name}"):
                    lines[start] = f"\n:: collection {name}\n\n{lines[start]}"
            yield path, "\n".join(lines)

    @cached_property
    def _names(self) -> dict[str, list[Found]]:
        names = defaultdict(list)
        for found in self.by_path.values():
            for name in (found.entry.name, f"{found.collection.name}: {found.entry.name}"):
                names[folded(name)].append(found)
        return names

    def find(self, name: str) -> Found:
        """By its name, by its collection and its name, or by its address. A RuleError lists the likely entries."""
        if found := self.by_path.get(f"{name}.md"):
            return found
        alike = self._names.get(folded(re.sub(r"\s*:\s*", ": ", name))) or self._names.get(folded(name), [])
        exact = [each for each in alike if each.entry.name.casefold() == name.casefold()] or alike
        if len(exact) > 1:
            options = " or ".join(f"[[{each.reference}]]" for each in exact[:6])
            raise RuleError(f"{len(exact)} entries are named {quoted(name)}. Write {options}.")
        if not exact:
            raise NoEntry(name, self.by_path.values())
        return exact[0]

    def html(self, found: Found, root: str, *, headings: bool = True) -> str:
        """An entry's layout, for a page from which `root` leads to the site's root.

        Without `headings`, its own are no part of that page's outline.
        """
        collection, self._in_hand = found.collection, found
        html = str(self._layouts[collection.name](found.entry)).replace('="\ufffc', f'="{root}')
        return html if headings else re.sub(r"<h[2-6].*?>(.*?)</h[2-6]>", r'<p class="rb-entry-heading">\1</p>', html)

    def _linked(self, link: str) -> str | None:
        """Where a link of the entry in hand leads: to a file of its own folder, or of the site's pages.

        A mark stands for the site's root.
        """
        assert self._in_hand
        (collection, entry), (name, mark, fragment) = self._in_hand, unquote(link).partition("#")
        target = PurePosixPath(name)
        # Entries that were headings of one file still link to each other as that.
        if name in ("", collection.file.name) and (headed := collection.by_slug.get(fragment)):
            return f"\ufffc{self.address(Found(collection, headed))}"
        other = collection.by_slug.get(re.sub("[ _]", "-", target.stem.lower()))
        file = ((entry.folder if entry.folder.is_relative_to(self._docs) else self._docs) / name).resolve()
        if other and target.suffix in ("", ".md", ".html") and (not file.is_file() or file.parent == other.folder):
            address = self.address(Found(collection, other))
        elif file.is_file() and file.is_relative_to(self._docs):
            path = file.relative_to(self._docs).as_posix()
            address = usual_address(path, directory_urls=self._directory_urls) if file.suffix == ".md" else quote(path)
        else:
            return None
        return f"\ufffc{address}{mark}{quote(fragment)}"

    def data(self, name: str, *, for_browser: bool = False) -> dict[str, Any]:
        """What `read_collection` is given. The browser gets only the fields that the build has seen a rule read."""
        collection = self.collection(name)

        def fields(entry: Listed) -> Any:
            if not for_browser:
                return entry.fields
            return with_paths(entry.fields, paths_read[name]) if name in paths_read else entry.shown

        entries = [
            {
                "id": entry.id,
                "name": entry.name,
                "_address": self.address(found),
                "_summary": found.summary,
                "_likeness": collection.likeness(entry),
                "fields": _as_json(fields(entry)),
            }
            for entry in collection.entries
            for found in [Found(collection, entry)]
        ]
        return {"file": collection.file.name, "entries": entries}


def _as_json(value: Any) -> Any:
    if isinstance(value, Amount):
        return {AMOUNT: [str(value), str(value.number)]}
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    return list(map(_as_json, value)) if isinstance(value, list) else value
