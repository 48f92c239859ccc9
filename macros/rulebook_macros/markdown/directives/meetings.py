"""A line of foes in the text, or on a monster's page, that brings them into the reader's fight."""

from typing import Any

from rules_core import rules_files
from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.words import slug
from rules_core.engine.saves.links import MEET, Link

from ...sources.directives import Directive
from ..pages import Pages
from ..templates import render


def _fights(pages: Pages, path: str) -> dict[str, Any]:
    """The rules of each encounter by its tool's id, those of the page's own book first."""
    books = sorted(pages.project.rules_paths, key=lambda each: each != pages.book_id(path))
    declared = ((book, rules_files.declared_in(rules_files.source[-1](book))[0]) for book in books)
    return {f"{book}.{name}": each.rules for book, own in declared for name, each in own.encounters.items()}


def meeting_html(pages: Pages, path: str, root: str, directive: Directive, *, listed: bool = True) -> str:
    """Its subject may start with the id of the encounter, where a book has several."""
    fights = _fights(pages, path)
    if not fights:
        raise RuleError("No rules file has an encounter for these foes to join.")
    first, _, rest = directive.subject.partition(" ")
    if first not in fights and first.partition(".")[0] in pages.project.books and "." in first:
        raise RuleError(f"There is no encounter {quoted(first)}. {did_you_mean(first, fights)}")
    tool_id, foes = (first, rest) if first in fights else (next(iter(fights)), directive.subject)
    if not (groups := list(fights[tool_id].groups(", ".join([foes, *directive.sentences])))):
        raise RuleError("Say who is met, as in :: encounter 3 Goblin, 1d4 Wolf")
    if tool_id not in pages.homes and not pages.is_unpublished(rf":: *tracker +{tool_id}\b"):
        raise RuleError(f"This fight has nowhere to open. No page has this line, spelt so: :: tracker {tool_id}")
    rows = ((count, fights[tool_id].kinds[kind]) for count, kind in groups)
    shown = [(count, row.name, root + row.entry._address if row.entry else "") for count, row in rows]
    return _html(pages, root, tool_id, groups, shown if listed else [])


def entry_meeting_html(pages: Pages, path: str, root: str, collection: str, id: str) -> str:
    for tool_id, rules in _fights(pages, path).items():
        if tool_id in pages.homes and slug(rules.place["foes"].text()) == slug(collection) and id in rules.kinds:
            return _html(pages, root, tool_id, [("1", id)], [])
    return ""


def _html(pages: Pages, root: str, tool_id: str, groups: list[tuple[str, str]], shown: list[Any]) -> str:
    fragment = Link({MEET: "".join(f"{count} {kind};" for count, kind in groups)}, {}, {}).fragment(tool_id)
    home = root + pages.homes[tool_id] if tool_id in pages.homes else None
    return render("encounter", groups=shown, tool_id=tool_id, home=home, fragment=fragment)
