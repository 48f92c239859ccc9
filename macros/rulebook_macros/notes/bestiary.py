"""The creatures of a vault's stat blocks."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from rules_core.api.errors import RuleError
from rules_core.api.words import folded

from ..sources.privacy import is_withheld, without_comments
from .dice_roller import formula_in, notation_of, with_averages
from .linking import REMOTE, Linker, Target
from .note import Note
from .plugin_blocks import ACTIONS, bases_of, block_fields, creature, extended, plain
from .syntax.obsidian import WIKILINK, link_parts

NOT_YAML = "It is not YAML that can be read, so it is left out. Put quotes round any text that has a colon or a star."
NO_BASE = "It builds on a creature that no published note has, so only its own fields show. Add that stat block."
_LINK = re.compile(rf"{WIKILINK.pattern}|(!?)\[([^][]*)\]\(<?([^)>]*)>?\)|`([^`]+)`")


class Creature(NamedTuple):
    """`note` is the first that shows it."""

    fields: dict[str, Any]
    note: Note
    picture: str


class Bestiary:
    """`shown` has the place among the `creatures` of each stat block's, by the identity of its token."""

    def __init__(self, notes: list[Note], linkers: Mapping[str, Linker]) -> None:
        self.creatures: list[Creature] = []
        self.shown: dict[int, int] = {}
        self._known: dict[str, Mapping[str, Any]] = {}
        blocks = [(note, *each) for note in notes for each in self._blocks(note, linkers[note.path])]
        for note in (each for each in notes if str(each.fields.get("statblock")).lower() == "true"):
            with suppress(RuleError):
                fields = {"name": note.title, **plain(dict(note.fields))}
                self._known[folded(str(fields["name"]))] = fields
        for _, _, fields in blocks:
            self._known.setdefault(folded(str(fields.get("name", ""))), fields)
        places: dict[str, int] = {}
        for note, token, own in sorted(blocks, key=lambda block: _is_borrowed(block[0], block[2])):
            linker = linkers[note.path]
            if any(folded(each) not in self._known for each in bases_of(own)):
                linker.remark("block", f"The stat block of {bases_of(own)[0]}", NO_BASE, token.markup + token.info)
            fields = {"name": next(iter(bases_of(own)), note.title), **self._whole(own, 0)}
            picture = self._picture(str(fields.pop("image", "")), linker)
            entry = creature(fields, partial(_words, linker=linker))
            entry["name"] = str(entry.get("name") or note.title)
            if places.setdefault(repr(entry), len(self.creatures)) == len(self.creatures):
                self.creatures.append(Creature(entry, note, picture))
            self.shown[id(token)] = places[repr(entry)]

    def _blocks(self, note: Note, linker: Linker) -> Iterator[tuple[Any, dict[str, Any]]]:
        for token in note.tokens:
            if token.type == "fence" and token.info.lower().split()[:1] == ["statblock"]:
                try:
                    fields = block_fields(token.content)[0]
                    yield from [(token, fields)] * (not is_withheld(fields))
                except RuleError:
                    linker.remark("block", "A statblock block", NOT_YAML, token.markup + token.info)

    def _whole(self, own: Mapping[str, Any], depth: int) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for base in (self._known.get(folded(name)) for name in bases_of(own)[:3]):
            fields |= self._whole(base, depth + 1) if base and base is not own and depth < 4 else {}
        return extended(fields, own)

    def _picture(self, written: str, linker: Linker) -> str:
        if not written or REMOTE.match(written):
            return ""
        link = WIKILINK.fullmatch(written)
        target = linker.follow(written, link_parts(link[2])["note"] if link else unquote(written), "")
        return target.address if isinstance(target, Target) and target.file else ""


def _is_borrowed(note: Note, fields: Mapping[str, Any]) -> bool:
    """A creature's home is its own note, before any that only borrows it."""
    bases = list(map(folded, bases_of(fields)))
    return bool(bases) and folded(note.title) not in bases


def _words(text: str, linker: Linker) -> str:
    """A field's text as plain Markdown, whose links start from the top of the folder."""

    def written(match: re.Match[str]) -> str:
        _, wikilink, is_picture, label, address, code = match.groups()
        if code:
            formula = formula_in(code)
            return ACTIONS.get(code, match[0]) if formula is None else notation_of(formula) or formula
        if not wikilink and REMOTE.match(address):
            return match[0]
        if is_picture:
            return ""
        if wikilink:
            parts = link_parts(wikilink)
            target, label = linker.follow(match[0], parts["note"], parts["fragment"]), parts["label"]
        else:
            target = linker.follow_address(address)
        if isinstance(target, str) or not target.note:
            return str(label)
        return f"[{label}]({quote(target.note.file)}{f'#{quote(target.part.id)}' if target.part else ''})"

    return _LINK.sub(written, re.sub(r"\s*<br ?/?>\s*", "\n\n", with_averages(without_comments(text))))
