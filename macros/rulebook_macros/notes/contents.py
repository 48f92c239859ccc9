"""The order of the chapters, and the pages that list them."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from rules_core.api.language import tr
from rules_core.api.words import folded

from .note import Note, as_words
from .syntax.tokens import words_of

# Every page carries the menu, so any more than this in one place are listed on a page of their own.
MOST_IN_MENU = 40
_ORDERS = ("nav_order", "order", "weight", "sidebar_position")


class Chapter(NamedTuple):
    title: str
    path: str
    within: list["Chapter"]


def _naturally(name: str) -> list[Any]:
    return [int(part[:18]) if place % 2 else part for place, part in enumerate(re.split(r"([0-9]+)", folded(name)))]


def _place(note: Note) -> tuple[float, list[Any]]:
    given = (str(note.fields.get(name)) for name in _ORDERS)
    order = next((float(each) for each in given if re.fullmatch(r"-?\d+(\.\d+)?", each)), float("inf"))
    return order, _naturally(posixpath.basename(note.path)[:-3])


def by_folders(notes: Iterable[Note], above: str = "") -> list[Chapter]:
    """A folder's own note stands at its head, and gives it its place."""
    folders: dict[str, list[Note]] = defaultdict(list)
    placed: list[tuple[tuple[float, list[Any]], Chapter]] = []
    for note in notes:
        name, slash, _ = note.path.removeprefix(above).partition("/")
        if slash:
            folders[name].append(note)
        else:
            placed.append((_place(note), Chapter(note.title, note.path, [])))
    for name, inside in folders.items():
        heads = (f"{above}{name}/{stem}.md" for stem in ("index", "README", name))
        head = next((note for path in heads for note in inside if note.path == path), None)
        title = head.title if head else name if inside[0].dialect.is_vault else as_words(name)
        within = by_folders((each for each in inside if each is not head), f"{above}{name}/")
        order = _place(head)[0] if head else float("inf")
        placed.append(((order, _naturally(name)), Chapter(title, head.path if head else "", within)))
    return [chapter for _, chapter in sorted(placed, key=lambda each: each[0])]


def by_summary(summary: Note, find: Callable[[str], str | None]) -> list[Chapter]:
    """Its links in their lists, under any headings but a first."""
    top: list[Chapter] = []
    levels = [top]
    for place, token in enumerate(summary.tokens):
        if token.type.endswith("_list_open"):
            is_nested = token.level and levels[-1]
            levels.append(levels[-1][-1].within if is_nested else levels[-1])
        elif token.type.endswith("_list_close"):
            levels.pop()
        elif token.type == "inline" and summary.tokens[place - 1].type != "heading_open":
            levels[-1] += _linked(token, find) or ([Chapter(words_of(token), "", [])] if token.level > 1 else [])
        elif token.type == "inline" and place > 1 and len(levels) == 1:
            top.append(part := Chapter(words_of(token), "", []))
            levels = [part.within]
    return _without_empties(top)


def _linked(inline: Any, find: Callable[[str], str | None]) -> list[Chapter]:
    chapters = []
    for place, token in enumerate(children := inline.children):
        if token.type == "wikilink":
            chapters.append(Chapter(token.meta["label"], find(token.meta["note"]) or "", []))
        elif token.type == "link_open":
            end = next(at for at in range(place, len(children)) if children[at].type == "link_close")
            title, address = words_of(inline.copy(children=children[place:end])), token.attrs["href"].partition("#")[0]
            chapters.append(Chapter(title, (address and find(unquote(address))) or "", []))
    return chapters


def _without_empties(chapters: list[Chapter]) -> list[Chapter]:
    """A chapter that is unwritten or kept back leaves no title behind."""
    filled = (each._replace(within=_without_empties(each.within)) for each in chapters)
    return [each for each in filled if each.path or each.within]


def paths_in(chapters: Iterable[Chapter]) -> Iterator[str]:
    for chapter in chapters:
        yield from filter(None, [chapter.path])
        yield from paths_in(chapter.within)


def link_to(title: str, path: str) -> str:
    words = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", title)
    return f"[{words}](/{quote(path)})" if path else words


def list_of(chapters: Iterable[Chapter], indent: str = "") -> str:
    return "".join(
        f"{indent}- {link_to(title, path)}\n{list_of(within, f'{indent}  ')}" for title, path, within in chapters
    )


def fitted(chapters: list[Chapter], title: str, make: Callable[[str, str], str]) -> list[Chapter]:
    """The chapters as a menu can hold them. `make` takes a title and a text, and gives the path of that new page."""
    if len(chapters) > MOST_IN_MENU:
        sections = [each for each in chapters if each.within]
        kept = sections if len(sections) < MOST_IN_MENU else []
        name = tr("All of {title}", title=title)
        chapters = [
            Chapter(name, make(name, list_of(each for each in chapters if not (kept and each.within))), []),
            *kept,
        ]
    return [each._replace(within=fitted(each.within, each.title, make)) for each in chapters]


def tags_text(tagged: Mapping[str, list[Note]]) -> str:
    """A tag such as monster/undead is listed under monster too."""
    return "".join(
        f"## {link_to(tag, '')} {{#{tag_id(tag)}}}\n\n{list_of(Chapter(each.title, each.path, []) for each in notes)}\n"
        for tag, notes in sorted(tagged.items())
    )


def tag_id(tag: str) -> str:
    return "tag-" + re.sub(r"[^\w-]", lambda sign: f"-{ord(sign[0]):x}-", tag.lower())
