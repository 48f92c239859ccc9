"""A note as a page of the site: its stat blocks, encounters and directives, and its table of contents."""

from collections.abc import Callable
from html import escape
from typing import Any

from markdown.extensions.toc import nest_toc_tokens
from markupsafe import Markup

from rules_core.api.errors import RuleError

from ..collections.library import Found
from ..notes.linking import ROOT, Target
from ..notes.note import Note
from ..notes.notebook import Notebook
from ..notes.plugin_blocks import block_fields, foes_in
from ..notes.rendering import Held
from ..project import STAT_BLOCKS
from ..sources.directives import Directive
from .directives.meetings import entry_meeting_html, meeting_html
from .directives.writer import DIRECTIVES, PageWriter
from .html.findings import Finding, Place
from .templates import render

_NO_FIGHT = (
    "No encounter of a rules file can take these foes, so they are only listed. "
    f"Give the book one with foes: {STAT_BLOCKS}, and put its :: tracker on a page."
)
_NOT_YAML = "It is not YAML that can be read, so it is left out. Put quotes round any text that has a colon."


class NotePage:
    """`directed` gives the HTML of a directive's lines."""

    def __init__(self, notebook: Notebook, writer: PageWriter, directed: Callable[[str], str]) -> None:
        self._notebook, self._writer, self._directed = notebook, writer, directed
        self._note, self._library = notebook.pages[writer.path], writer.project.library
        self.html = notebook.html(writer.path, writer.root, self._filled)
        is_our_home = self._note.path == "index.md" and not self._note.file
        # Nothing in this can come alive, so it joins the page last.
        self.foot = self._catalogues() if is_our_home else notebook.foot(writer.path, writer.root)

    @property
    def findings(self) -> list[Finding]:
        remarks = self._notebook.remarks(self._note.path)
        return [Finding(kind, what, Place(what), cause, line) for kind, what, cause, line in remarks]

    @property
    def contents(self) -> Any:
        note = self._note
        headings = [each for each in note.headings if each is not note.own_title and each.title]
        top = min((each.level for each in headings), default=1)
        listed = [(each.level + 1, each.id, each.title) for each in headings if each.level <= top + 1]
        listed = [(1, note.own_title.id if note.own_title else "_top", note.title), *listed]
        return nest_toc_tokens([{"level": level, "id": id, "name": escape(name)} for level, id, name in listed])

    def _catalogues(self) -> str:
        """A home page of our making leads to these too."""
        addresses = (
            (each.title, self._writer.root + self._writer.pages.address(path))
            for name, each in self._library.collections.items()
            if (path := f"{name}/index.md") in self._writer.pages.paths
        )
        items = "".join(f'<li><a href="{escape(address)}">{escape(title)}</a></li>' for title, address in addresses)
        return f"<ul>{items}</ul>" if items else ""

    def _filled(self, held: Held, note: Note) -> str:
        if held.kind == "statblock":
            return self._stat_block(held.what)
        if held.kind == "encounter":
            return self._encounters(held.what, note)
        is_ours = held.what.split()[1] in DIRECTIVES and held.what.split()[1] != "chapters"
        return self._directed(held.what) if is_ours else f"<p>{escape(held.what)}</p>"

    def _stat_block(self, token: Any) -> str:
        bestiary, writer = self._notebook.bestiary, self._writer
        if (place := bestiary.shown.get(id(token))) is None:
            return ""
        collection = self._library.collections[STAT_BLOCKS]
        found = Found(collection, collection.entries[place])
        return render(
            "stat-block",
            name=found.entry.name,
            picture=bestiary.creatures[place].picture,
            body=Markup(self._library.html(found, writer.root, headings=False)),
            meeting=Markup(entry_meeting_html(writer.pages, writer.path, writer.root, STAT_BLOCKS, found.entry.id)),
        )

    def _encounters(self, token: Any, note: Note) -> str:
        linker, opening = self._notebook.linker(note), token.markup + token.info
        try:
            encounters = block_fields(token.content)
        except RuleError:
            linker.remark("block", "An encounter block", _NOT_YAML, opening)
            return ""
        html = ""
        for fields in encounters:
            foes = list(foes_in(fields))
            listed = [(count, name, self._address(name, note), changes) for count, name, changes in foes]
            try:
                lines = Directive("encounter", "", {}, tuple(f"{count} {name}" for count, name, _ in foes))
                start = meeting_html(self._writer.pages, self._writer.path, self._writer.root, lines, listed=False)
            except RuleError:
                linker.remark("block", "An encounter block", _NO_FIGHT, opening)
                start = ""
            html += render("foes", name=str(fields.get("name", "")), foes=listed, start=Markup(start))
        return html

    def _address(self, name: str, note: Note) -> str:
        try:
            return ROOT + self._library.address(self._library.find(name))
        except RuleError:
            target = self._notebook.linker(note).find(name, "")
            return target.address if isinstance(target, Target) and target.note else ""
