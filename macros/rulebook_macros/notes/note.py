"""One note: its settings, its tokens, and the headings and blocks that a link can name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from markdown_it.token import Token

from rules_core.api.words import capitalised, slug

from .syntax.parser import Dialect, parsed
from .syntax.tokens import every, partner, words_of

_PREVIEW = 220
_OWN_ID = re.compile(r"""\s(?:id|name)=["']?([^\s"'>]+)""")


class Part(NamedTuple):
    """A heading with its section, or a block: its tokens, and its id on the page."""

    id: str
    start: int
    end: int
    level: int = 0
    title: str = ""


def listed(value: object) -> list[str]:
    """A property that may be a list, or words with commas between them."""
    items = value if isinstance(value, list) else str(value or "").split(",")
    return [text for each in items if each is not None and (text := str(each).strip())]


def tags_in(fields: Mapping[str, Any]) -> list[str]:
    words = (word for name in ("tags", "tag") for each in listed(fields.get(name)) for word in each.split())
    return [word.lstrip("#") for word in words if word.lstrip("#")]


class Note:
    """`path` is its place in the site, and `file` its place in the folder. We wrote one that has no file."""

    def __init__(self, path: str, file: str, text: str, body: str, fields: Mapping[str, Any], dialect: Dialect) -> None:
        self.path, self.file, self.text, self.fields, self.dialect = path, file, text, fields, dialect
        self.tokens = parsed(body, dialect)
        self.headings = self._headings()

    def _headings(self) -> list[Part]:
        """Ids are made as GitHub, Jekyll and mdBook make them, so that links written for those still land."""
        places = [place for place, token in enumerate(self.tokens) if token.type == "heading_open"]
        taken, headings, ends = Counter[str](), [], dict[int, int]()
        for place in reversed(places):
            token = self.tokens[place]
            level, end = int(token.tag[1]), len(self.tokens)
            if token.level:
                end = next(at for at in range(place, end) if self.tokens[at].level < token.level)
            end = min([end, *(at for other, at in ends.items() if other <= level and at > place)])
            headings.append(Part("", place, end, level, words_of(self.tokens[place + 1])))
            ends |= {} if token.level else {level: place}
        for number, heading in enumerate(headings := headings[::-1]):
            token = self.tokens[heading.start]
            stem = str(token.attrGet("id") or re.sub(r"[^\w -]", "", heading.title.lower()).replace(" ", "-") or "part")
            while taken[id := f"{stem}-{taken[stem]}" if taken[stem] else stem]:
                taken[stem] += 1
            taken.update({stem, id})
            token.attrSet("id", id)
            headings[number] = heading._replace(id=id)
        return headings

    @cached_property
    def own_title(self) -> Part | None:
        """A heading that stands over the whole note."""
        tops = [each for each in self.headings if each.level == 1]
        is_first = tops and not any(token.type == "inline" for token in self.tokens[: tops[0].start])
        return tops[0] if is_first and len(tops) == 1 and tops[0].title else None

    @cached_property
    def title(self) -> str:
        name = PurePosixPath(self.file or self.path)
        is_index = name.stem.lower() in ("index", "readme")
        stem = name.parent.name or name.stem if is_index else name.stem
        if isinstance(given := self.fields.get("title"), str | int) and str(given).strip():
            return " ".join(str(given).split())
        if self.own_title and (is_index or not self.dialect.is_vault):
            return self.own_title.title
        return stem if self.dialect.is_vault else as_words(stem)

    @cached_property
    def tags(self) -> list[str]:
        own = (token.content for token in every(self.tokens) if token.type == "tag")
        return list({tag.lower(): tag for tag in (*tags_in(self.fields), *own)}.values())

    @cached_property
    def _blocks(self) -> dict[str, Part]:
        named = ((place, token) for place, token in enumerate(self.tokens) if "block" in token.meta)
        return {
            token.meta["block"]: Part(str(token.attrGet("id")), place, partner(self.tokens, place) + 1)
            for place, token in named
        }

    @cached_property
    def _own_ids(self) -> set[str]:
        written = (_OWN_ID.findall(token.content) for token in every(self.tokens) if token.type.startswith("html"))
        return {*(id for ids in written for id in ids), *(str(each.attrs.get("id")) for each in self.tokens)}

    @cached_property
    def _by_name(self) -> dict[str, list[Part]]:
        names: dict[str, list[Part]] = {}
        for heading in self.headings:
            for name in dict.fromkeys((f"#{heading.id}", _squeezed(heading.title))):
                names.setdefault(name, []).append(heading)
        return names

    def part(self, fragment: str) -> Part | None:
        """By a block's ^id, a heading's id, or the words of headings one within another."""
        if fragment.startswith("^"):
            return self._blocks.get(fragment[1:].lower())
        if found := self._by_name.get(f"#{fragment}"):
            return found[0]
        part: Part | None = Part("", -1, len(self.tokens))
        for words in filter(None, fragment.split("#")):
            named = self._by_name.get(_squeezed(words), ())
            part = part and next((each for each in named if part.start < each.start < part.end), None)
        return part or (Part(fragment, 0, 0) if fragment in self._own_ids else None)

    def preview(self, part: Part | None) -> str:
        tokens: Sequence[Token] = self.tokens[part.start : part.end] if part else self.tokens
        words = ""
        for before, token in pairwise(tokens):
            # What is folded away may be a spoiler.
            if len(words) > _PREVIEW or before.tag == "details":
                break
            if before.type == "paragraph_open" and token.type == "inline":
                words = f"{words} {words_of(token)}".strip()
        return words if len(words) <= _PREVIEW else f"{words[:_PREVIEW].rsplit(' ', 1)[0]}…"

    def line_of(self, written: str) -> int | None:
        found = self.text.find(written.strip().partition("\n")[0])
        return self.text.count("\n", 0, found) + 1 if found >= 0 else None


def _squeezed(words: str) -> str:
    return slug(words).replace("_", "") or words.strip()


def as_words(name: str) -> str:
    """A file's name such as 03-make-a-mouse as a title."""
    return capitalised(re.sub("[-_]+", " ", re.sub(r"^\d+[-_. ]+(?=\D)", "", name)).strip()) or name
