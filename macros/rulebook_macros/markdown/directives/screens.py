"""The ready GM screens that an author lists beneath `:: screen`."""

import re
from collections import Counter
from posixpath import dirname, join, normpath
from typing import NamedTuple

from markdown.extensions.toc import slugify

from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.words import distinct_slugs
from rules_core.dice.plans import compact

from ...sources.directives import Directive, subjects_of, without_code
from ..pages import Pages, numbered, plain_text

_HEADING = re.compile(r"^#{1,6} +(.*?)(?:\{:? *#([\w-]+)[^}]*\})?[ #]*$", re.MULTILINE)
Pin = dict[str, object]


class ReadyScreen(NamedTuple):
    id: str
    title: str
    pins: str


def ready_screens(pages: Pages, path: str, directive: Directive) -> list[ReadyScreen]:
    """Each is a name and a colon, and then what it pins, on as many lines as that takes."""
    screens: dict[str, list[Pin | None]] = {}
    for line in directive.sentences:
        title, colon, wanted = line.rpartition(":")
        if title in screens:
            raise RuleError(f"{quoted(title)} is given twice.", title)
        if not (title if colon else screens):
            raise RuleError("Start a ready screen with its name, as in Fights: combat.md#attacks, mine.fight", line)
        pins = screens.setdefault(title if colon else list(screens)[-1], [])
        try:
            pins += [_pin(pages, path, name) for name in map(str.strip, wanted.split(",")) if name]
        except RuleError as error:
            raise RuleError(str(error), title or line) from None
    return [
        ReadyScreen(f"ready-{id}".replace("_", "-"), title, compact(list(filter(None, pins))))
        for id, (title, pins) in zip(distinct_slugs(list(screens)), screens.items(), strict=True)
        if any(pins)
    ]


def _pin(pages: Pages, path: str, name: str) -> Pin | None:
    """Whatever is on a page that the site leaves out, or locks, is left off the screen."""
    file, _, anchor = name.partition("#")
    if not file.endswith(".md"):
        return _tool_pin(pages, name)
    page = normpath(join(dirname(path), file))
    if not (pages.is_published(page) or (pages.project.docs_folder / page).is_file()):
        raise RuleError(f"There is no page {quoted(file)}. {did_you_mean(page, pages.paths)}")
    if not pages.is_published(page) or pages.is_locked(page):
        return None
    titles = _titles(pages, page)
    if (anchor := anchor or next(iter(titles), "")) not in titles:
        raise RuleError(f"{quoted(file)} has no heading or table {quoted(anchor)}. {did_you_mean(anchor, titles)}")
    return {"address": f"{pages.address(page)}#{anchor}", "title": titles[anchor]}


def _titles(pages: Pages, page: str) -> dict[str, str]:
    """Of a page's headings and then its generated tables, by their ids."""
    source, seen = pages.body(page), Counter[str]()
    headings = ((plain_text(text), id) for text, id in _HEADING.findall(without_code(source)))
    titles = {id or slugify(title, "-"): title for title, id in headings}
    for tool_id in subjects_of(source, "table"):
        seen[tool_id] += 1
        titles[numbered(tool_id, seen[tool_id])] = pages.project.book_with(tool_id).tool(tool_id).title
    return titles


def _tool_pin(pages: Pages, tool_id: str) -> Pin | None:
    book = pages.project.book_with(tool_id)
    tool = book.tool(tool_id)
    home = pages.homes.get(tool_id, pages.tables.get(tool_id))
    if home is None and tool.kind == "calculator":
        home = pages.homes.get(book.id)
    if home is None and not pages.is_unpublished(rf":: *({tool.kind} +{tool_id}|tools +{book.id})\b"):
        raise RuleError(f"A screen can pin only what is on a page. None has this line: :: {tool.kind} {tool_id}")
    if home is None or any(pages.address(page) == home and pages.is_locked(page) for page in pages.paths):
        return None
    return {"address": f"{home}#{tool_id}", "title": tool.title, "wide": tool.kind == "tracker"}
