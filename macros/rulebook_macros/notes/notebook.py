"""A folder of notes as a site: its pages, their menu, and the files that they use."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from html import escape
from itertools import count

from rules_core.api.language import tr
from rules_core.api.words import folded, slug

from .bestiary import Bestiary
from .contents import Chapter, by_folders, by_summary, fitted, link_to, list_of, paths_in, tags_text
from .dice_roller import formula_in, table_roll
from .folder import Folder
from .linking import ROOT, Linker, Remark, Target, anchor
from .note import Note, Part, as_words, listed, tags_in
from .reading import SUMMARY, Reading
from .rendering import HELD, UNRUN, Held, Renderer, tag_html
from .syntax.parser import Dialect
from .syntax.tokens import every

# However notes embed each other, one page takes in no more than this. The rest are links.
DEEPEST, MOST_EMBEDDED = 5, 1_000_000
UNREADABLE = "It cannot be read, so it is left out. Save it as UTF-8 text of at most 5 MB."
# Gives the HTML of whatever needs the rest of the site, with the note that it stands in.
Fill = Callable[[Held, Note], str]


class Notebook:
    """`pages` are by their paths in the site."""

    def __init__(
        self,
        folder: Folder,
        title: str,
        publishes: Callable[[str], bool],
        report: Callable[[str], None],
        *,
        directory_urls: bool,
    ) -> None:
        self._title, self._directory_urls, self.report = title, directory_urls, report
        self._reading = reading = Reading(folder, publishes, report)
        self.pages: dict[str, Note] = {}
        self._linkers: dict[str, Linker] = {}
        self._held: list[Held] = []
        self._drawn: dict[tuple[str, Part | None, bool], str] = {}
        self._table_names: set[str] = set()
        chapters = self._chapters()
        for note in reading.notes.values():
            self._add(note)
            for written in reading.unrun[note.file]:
                self._linkers[note.path].remark("block", written, UNRUN)
        self._tags = self._make(tr("Tags"), tags_text(self._tagged), "tags.md") if self._tagged else ""
        self.menu = self._menu(chapters)
        self._rolls = {(note.path, formula): self._table_named(note, formula) for note, formula in self._formulas()}
        self.bestiary = Bestiary(list(reading.notes.values()), self._linkers)

    def _add(self, note: Note) -> None:
        self.pages[note.path] = note
        self._linkers[note.path] = Linker(self._reading, note, self.pages, directory_urls=self._directory_urls)

    def _make(self, title: str, text: str, path: str = "") -> str:
        path = self._reading.free_path(path or f"lists/{slug(title).replace('_', '-')}.md")
        self._add(Note(path, "", text, text, {"title": title}, Dialect()))
        return path

    def _chapters(self) -> list[Chapter]:
        """mdBook publishes only what its summary lists. Anywhere else, the other notes follow those."""
        reading = self._reading
        if not (summary := reading.notes.pop(SUMMARY, None)):
            return by_folders(reading.notes.values())

        def find(name: str) -> str | None:
            note = reading.notes.get(reading.names.find(name, SUMMARY, is_address=True) or "")
            return note.path if note else None

        chapters = by_summary(summary, find)
        named = set(paths_in(chapters))
        if reading.folder.is_mdbook:
            reading.notes = {file: note for file, note in reading.notes.items() if note.path in named}
        return [*chapters, *by_folders(note for note in reading.notes.values() if note.path not in named)]

    def _menu(self, chapters: list[Chapter]) -> list[Chapter]:
        home = next((path for path in ("index.md", "README.md") if path in self.pages), "")
        titles = (each.title for each in chapters if home and each.path == home)
        title = next((each for each in titles if folded(each) not in ("index", "readme", folded(self._title))), "")
        chapters = [each for each in chapters if each.path != home or each.within or not home]
        chapters = fitted(chapters, self._title, self._make)
        chapters += [Chapter(tr("Tags"), self._tags, [])] if self._tags else []
        if not home:
            names = {"home", "welcome", "start here", "index", "readme", folded(self._title)}
            tops = (note for note in self._reading.notes.values() if "/" not in note.file and len(note.text) < 20_000)
            front = next((n for n in tops if names & {*map(folded, [n.title, *listed(n.fields.get("aliases"))])}), None)
            lead = f"!{link_to('', front.path)}\n\n" if front else ""
            home = self._make(self._title, f"{lead}## {tr('Contents')}\n\n{list_of(chapters)}", "index.md")
        return chapters if home in paths_in(chapters) else [Chapter(title or tr("Home"), home, []), *chapters]

    @cached_property
    def _tagged(self) -> dict[str, list[Note]]:
        tagged: dict[str, dict[Note, None]] = defaultdict(dict)
        for note in self._reading.notes.values():
            for steps in (tag.lower().split("/") for tag in note.tags):
                for length in range(len(steps)):
                    tagged["/".join(steps[: length + 1])][note] = None
        return {tag: list(notes) for tag, notes in tagged.items()}

    def _formulas(self) -> Iterator[tuple[Note, str]]:
        for note in (each for each in self._reading.notes.values() if "dice" in each.text):
            codes = (token.content for token in every(note.tokens) if token.type == "code_inline")
            yield from ((note, formula) for formula in map(formula_in, codes) if formula and "[" in formula)

    def _table_named(self, origin: Note, formula: str) -> str | None:
        """The table or the list that Dice Roller would roll is declared as one that rolls, under a name of its own."""
        roll = table_roll(formula)
        target = self._linkers[origin.path].find(roll.note, roll.fragment) if roll else ""
        if not roll or isinstance(target, str) or not (target.note and target.part and target.part.end):
            return None
        note, token = target.note, target.note.tokens[target.part.start]
        if token.tag not in ("table", "ul", "ol"):
            return None
        if "data-name" not in token.attrs:
            above = (each for each in note.headings if each.start < target.part.start and each is not note.own_title)
            own = [as_words(roll.fragment.lstrip("^")), *(each.title for each in above)][-1]
            stem = re.sub(r"[][|{}]|\bor\b", "", f"{note.title}: {own}")
            names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
            name = next(each for each in names if folded(each) not in self._table_names)
            self._table_names.add(folded(name))
            token.attrs |= {"data-roll": "", "data-rolls": "", "data-name": name}
        return ", ".join([f"[[{token.attrs['data-name']}{f': {roll.column}' if roll.column else ''}]]"] * roll.times)

    def _draw(self, note: Note, part: Part | None = None, *, is_embedded: bool = False) -> str:
        if (key := (note.path, part, is_embedded)) not in self._drawn:
            linker = self._linkers[note.path]
            tags_at = linker.address(self.pages[self._tags]) if self._tags else ""
            renderer = Renderer(note, linker, self._held, lambda it: self._rolls.get((note.path, it)), tags_at)
            self._drawn[key] = renderer.html(part, is_embedded=is_embedded)
        return self._drawn[key]

    @cached_property
    def _backlinks(self) -> dict[str, list[Note]]:
        """Only a published note is ever drawn, so no other can leave a trace here."""
        backlinks = defaultdict(list)
        for note in self._reading.notes.values():
            self._draw(note)
            for path in self._linkers[note.path].linked:
                backlinks[path].append(note)
        return backlinks

    @cached_property
    def attachments(self) -> set[str]:
        """The files that some published note uses. No other is published."""
        self._backlinks  # noqa: B018  (finding those draws every note)
        return {file for linker in self._linkers.values() for file in linker.attached}

    @property
    def unreadable(self) -> list[str]:
        return list(self._reading.unreadable)

    def linker(self, note: Note) -> Linker:
        return self._linkers[note.path]

    def remarks(self, path: str) -> list[Remark]:
        """The home page speaks for the notes that have no page."""
        lost = self._reading.unreadable if path == self.menu[0].path else ()
        return [*self._linkers[path].remarks, *(Remark("note", file, UNREADABLE, None) for file in lost)]

    def own_html(self, path: str) -> str:
        """With nothing brought in from elsewhere, and no way to the root."""
        return HELD.sub("", self._draw(self.pages[path]))

    def html(self, path: str, root: str, fill: Fill) -> str:
        note, room = self.pages[path], MOST_EMBEDDED

        def filled(html: str, within: tuple[tuple[Note, Part | None], ...]) -> str:
            def one(mark: re.Match[str]) -> str:
                nonlocal room
                held = self._held[int(mark[1])]
                if held.kind != "embed":
                    return fill(held, within[-1][0])
                target = held.what
                title = (target.part and target.part.title) or target.note.title
                link = f"{anchor(target, previews=False)}{escape(title)}</a>"
                if (target.note, target.part) in within or len(within) > DEEPEST or room < 0:
                    return link
                room -= len(inner := self._draw(target.note, target.part, is_embedded=True)) + 200
                inner = filled(inner, (*within, (target.note, target.part)))
                source = f'<p class="rb-embed-source">{link}</p>'
                return f'<section class="rb-embed" data-search-exclude>{inner}{source}</section>'

            return HELD.sub(one, html)

        title = "" if note.own_title else f'<h1 id="_top">{escape(note.title)}</h1>'
        return f"{title}{filled(self._draw(note), ((note, None),))}".replace(ROOT, root)

    def foot(self, path: str, root: str) -> str:
        """A note's tags, and the notes that link to it."""
        note, address = self.pages[path], self._linkers[path].address
        tags = " ".join(tag_html(tag, address(self.pages[self._tags])) for tag in tags_in(note.fields))
        links = (f"{anchor(Target(address(each)))}{escape(each.title)}</a>" for each in self._backlinks.get(path, ()))
        backlinks = ", ".join(links)
        html = f"<p>{tags}</p>" * bool(tags) + f"<p><b>{tr('Linked from')}</b> {backlinks}</p>" * bool(backlinks)
        return html and f'<footer class="rb-backlinks" data-search-exclude>{html}</footer>'.replace(ROOT, root)
