"""Where one note's links lead. It keeps a record of them, and of whatever could not be shown."""

import re
from collections.abc import Mapping
from html import escape
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from ..sources.addresses import usual_address
from .note import Note, Part
from .reading import Reading

# Stands for the way to the site's root, which depends on the page that a note is shown in.
ROOT = "\ue002"
REMOTE = re.compile(r"\s*(?:[a-zA-Z][a-zA-Z0-9+.-]*:|[/\\]{2})")
MISSING = "No note or file has that name, so it stays quiet text. Write that note, or correct the link."
NO_PART = "That note has no such heading or block, so it leads to the top of the note. Correct what follows the #."
KEPT_BACK = "That note or file is not published, so nothing of it is shown. Publish it, or take the link out."
ELSEWHERE = "It is on another host, so it is a link and not a picture. Copy the file into the folder."


class Remark(NamedTuple):
    """With no `cause`, it worked."""

    kind: Literal["link", "block", "note"]
    what: str
    cause: str
    line: int | None


class Target(NamedTuple):
    """A note, or a part of one, or else an attached `file`."""

    address: str
    note: Note | None = None
    part: Part | None = None
    file: str = ""
    is_lost: bool = False


class Linker:
    def __init__(self, reading: Reading, note: Note, by_path: Mapping[str, Note], *, directory_urls: bool) -> None:
        self._reading, self._note, self._by_path, self._directory_urls = reading, note, by_path, directory_urls
        self.remarks: dict[Remark, None] = {}
        self.linked: dict[str, Note] = {}
        self.attached: set[str] = set()

    def remark(self, kind: Literal["link", "block"], written: str, cause: str = "", sought: str = "") -> None:
        if self._note.file:
            line = self._note.line_of(sought or written) if cause else 1
            self.remarks[Remark(kind, written.partition("\n")[0][:80], cause, line)] = None

    def address(self, note: Note, part: Part | None = None) -> str:
        page = ROOT + usual_address(note.path, directory_urls=self._directory_urls)
        return f"{page}#{quote(part.id)}" if part and part.id else page

    def find(self, name: str, fragment: str, *, is_address: bool = False) -> Target | str:
        """Or why there is none."""
        note: Note | None = self._note
        if not self._note.file and name.lstrip("/") in self._by_path:
            note = self._by_path[name.lstrip("/")]
        elif name:
            file = self._reading.names.find(name, self._note.file, is_address=is_address)
            if not file and is_address and name == "/":
                return Target(ROOT)
            if not (note := self._reading.notes.get(file or "")):
                is_attached = file and self._reading.may_attach(file)
                return Target(ROOT + quote(file), file=file) if file and is_attached else KEPT_BACK if file else MISSING
        assert note
        part = note.part(fragment) if fragment else None
        return Target(self.address(note, part), note, part, is_lost=bool(fragment and not part))

    def follow(self, written: str, name: str, fragment: str, *, is_address: bool = False) -> Target | str:
        """As `find`, for a link that is shown."""
        target = self.find(name, fragment, is_address=is_address)
        self.remark("link", written, target if isinstance(target, str) else NO_PART * target.is_lost)
        if isinstance(target, Target) and target.note and target.note is not self._note:
            self.linked[target.note.path] = target.note
        if isinstance(target, Target) and target.file:
            self.attached.add(target.file)
        return target

    def follow_address(self, address: str) -> Target | str:
        name, _, fragment = address.partition("#")
        return self.follow(unquote(address), unquote(name.partition("?")[0]), unquote(fragment), is_address=True)

    def in_html(self, attribute: str, address: str) -> str | None:
        """What an address in the author's own HTML becomes."""
        if address.startswith((ROOT, "#")):
            return address
        if REMOTE.match(address):
            is_data = address.lstrip().lower().startswith("data:")
            if attribute == "src" and not is_data:
                self.remark("link", address, ELSEWHERE.replace("a link and not a picture", "left out"))
            return address if is_data == (attribute == "src") else None
        target = self.follow_address(address)
        return None if isinstance(target, str) else target.address


def anchor(target: Target, *, previews: bool = True, is_alone: bool = False) -> str:
    """A tap on a link in a sentence shows its preview first. One that stands alone is simply followed."""
    words = target.note.preview(target.part) if target.note and previews else ""
    if not (target.note and words):
        return f'<a href="{escape(target.address)}">'
    term = (target.part and target.part.title) or target.note.title
    kind = "" if is_alone else ' class="rb-reference"'
    return f'<a{kind} href="{escape(target.address)}" data-term="{escape(term)}" data-meaning="{escape(words)}">'
