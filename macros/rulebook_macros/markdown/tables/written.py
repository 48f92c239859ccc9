"""A page's tables and lists as their author wrote them, with the attributes and the words that go with each."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from markdown.extensions.attr_list import get_attrs_and_remainder

from rules_core.api.errors import did_you_mean, quoted

from ..html.findings import PageMistake, Place
from ..html.runs import is_left_alone
from ..html.tree import HEADINGS, Node
from .layouts import Cell, Grid, Listing, Still, dice_named, layouts, numbered_from

MOST_CELLS = 50_000
LISTS = ("ol", "ul")
NO, YES = ("no", "false", "off", "none"), ("", "yes", "true", "on", "data-roll")
CONTINUED = re.compile(r"\W*\b(?:continued|cont['’]?d|cont\.|fortsetzung|suite|continuación)\W*", re.IGNORECASE)
_OURS = ("data-roll", "data-name")
_ATTRIBUTES = re.compile(r"\{:?\s*([^{}]*\b(?:data-)?(?:roll|name)\b[^{}]*)\}")
# Such as \page, or the fence of a block that Markdown did not know.
_LAYOUT_MARK = re.compile(r"(?:\\\w+|\{\{[\w,]*|\W)*")
_LONGEST_CAPTION = 80


@dataclass
class Written:
    """`lead` is the paragraph that leads to it, and `titles` are its caption and headings, the nearest first."""

    node: Node
    settings: dict[str, str]
    lead: str
    titles: list[str]
    respelled: Callable[[str], str]
    is_unsearchable: bool
    # Whether words of the author's stand between it and the table or list before it.
    is_apart: bool
    is_first_under_heading: bool

    @property
    def is_list(self) -> bool:
        return self.node.tag in LISTS

    @cached_property
    def grid(self) -> Grid:
        if self.is_list:
            return [[Cell(item.text, row, 0, item)] for row, item in enumerate(_items(self.node))]
        return _grid(self.node)

    @cached_property
    def readings(self) -> list[list[Listing] | Still]:
        """Each way to read it as a random table, or to nearly read it so."""
        if not self.grid:
            return []
        if len(self.grid) * len(self.grid[0]) > MOST_CELLS:
            return [Still(f"It is past the limit of {MOST_CELLS:,} cells.")]
        if self.is_list:
            return [[numbered_from(self.node.attributes.get("start", ""), [row[0] for row in self.grid])]]
        top = [cell._replace(text=self.respelled(cell.text)) for cell in self.grid[0]]
        return list(layouts([top, *self.grid[1:]]))


def written_on(page: Node, respelled: Callable[[str], str]) -> Iterator[Written]:
    headings: list[Node] = []
    lead: Node | None = None
    last: Node | None = None
    is_apart = is_first = True
    nodes = list(page.walk())
    # Bullets only roll if the author says so, and most pages say nothing of the kind.
    declares = any("data-" in node.own_text or not node.attributes.keys().isdisjoint(_OURS) for node in nodes)
    for node in nodes:
        if node.tag in HEADINGS:
            is_repeat = CONTINUED.search(node.text) or (headings and headings[-1].text == node.text)
            headings = [*(each for each in headings if each.tag < node.tag), node]
            lead, is_first, is_apart = None, True, is_apart or not is_repeat
        elif node.tag == "p" and node.text and not _ATTRIBUTES.fullmatch(node.text):
            is_mark = _LAYOUT_MARK.fullmatch(node.text) or (len(node.text) < 60 and CONTINUED.search(node.text))
            lead, is_apart = node, is_apart or not (is_mark or last in set(node.ancestors()))
        elif node.tag == "ul" and not declares:
            is_apart, is_first = is_apart or last not in set(node.ancestors()), False
        elif node.tag in ("table", *LISTS) and not any(_keeps_still(each, node) for each in node.ancestors()):
            captions, words = _table_captions(node, lead) if node.tag == "table" else _list_captions(node)
            settings = _settings(node, headings[-1:] if node.beside(-1) in (*headings[-1:], lead) else [])
            titles = [*captions, *(heading.text for heading in reversed(headings))]
            is_kept = any("data-search-exclude" in each.attributes for each in (node, *node.ancestors(), *headings))
            yield Written(node, settings, words, titles, respelled, is_kept, is_apart, is_first)
            lead, last, is_apart, is_first = None if node.tag == "table" else lead, node, False, False


def place_in(grid: Grid, cell: Cell | None = None) -> Place:
    rows = [" ".join(each.text for each in row) for row in grid]
    if cell:
        return Place(rows[cell.row], " ".join(rows[max(cell.row - 3, 0) : cell.row]))
    return Place(" ".join(rows[:4]))


def bare_title(title: str) -> str:
    """A heading without its dice: "Spellbooks (d100)" is "Spellbooks"."""
    for found in reversed(dice_named(title)):
        title = title[: found.start] + title[found.end :]
    return " ".join(re.sub(r"\([^)]*\)\W*$|\[\s*\]", "", title).split()).strip(" :-–—,.")


def _keeps_still(above: Node, node: Node) -> bool:
    return is_left_alone(above) or (
        node.tag in LISTS and (above.tag in ("table", "nav") or above.has_class("footnote"))
    )


def _is_bold(paragraph: Node) -> bool:
    return [node.tag for node in paragraph.children if node.text] in (["strong"], ["b"])


def _table_captions(table: Node, lead: Node | None) -> tuple[list[str], str]:
    captions = [node.text for node in table.children if node.tag == "caption"]
    return ([*captions, lead.text], "") if lead and _is_bold(lead) else (captions, lead.text if lead else "")


def _list_captions(node: Node) -> tuple[list[str], str]:
    """Only the words straight above a list lead to it. A few with no order to roll, such as "d6 rumours", name it."""
    while not (before := node.beside(-1)) and node.parent and node.parent.tag in ("div", "blockquote", "section"):
        node = node.parent
    if node.parent and node.parent.tag == "li":
        own = takewhile(lambda each: each is not node, node.parent.children)
        words = " ".join(filter(None, (each.text for each in own if each.tag not in LISTS)))
    else:
        words = before.text if before and before.tag in ("p", "summary") else ""
    if len(words) > _LONGEST_CAPTION or re.search(r"(?i)\b(?:roll|throw)|\.( |$)", words):
        return [], words
    is_caption = (before and _is_bold(before)) or (node.tag == "ol" and dice_named(words))
    return [words] if is_caption and bare_title(words) else [], words


def _settings(node: Node, heading: list[Node]) -> dict[str, str]:
    """Markdown has no attributes for a table or a list, so they may be beneath it, or on what holds or heads it."""
    above = [*heading, *reversed(list(node.ancestors()))]
    if node.tag == "table":
        holders = [*above, next((each for each in node.walk() if each.tag in ("th", "td")), node), node]
    else:
        # Markdown gives braces on the line beneath a list to its last item.
        last = [each for item in _items(node)[-1:] for each in (item, *item.children) if each.tag in ("li", "p")]
        holders = [*(each for each in above if _speaks_for_list(each, node)), *last, node]
    settings = {name: each.attributes[name] for each in holders for name in _OURS if name in each.attributes}
    settings.update({"id": node.attributes["id"]} if "id" in node.attributes else {})
    for each in (node,) if node.tag == "table" else (*last, node):
        each.set("data-roll", None)
    for each in filter(None, (*_rows(node)[-1:], node.beside(1))):
        match = each.tag in ("tr", "p") and _ATTRIBUTES.fullmatch(each.text)
        if match and (node.tag == "table" or "data-" in match[1]):
            each.replace_with()
            settings |= _in_braces(match[1], node)
    return settings


def _speaks_for_list(holder: Node, node: Node) -> bool:
    """What heads or holds a list may be meant for a table beside it, or for a list that this one is in."""
    if holder.attributes.get("data-roll", "").lower() in NO:
        return True
    if not holder.attributes.keys() & _OURS:
        return False
    if holder.tag in HEADINGS:
        return node.beside(-1) is holder
    return node.parent is holder and holder.tag != "li" and not any(each.tag == "table" for each in holder.walk())


def _in_braces(text: str, node: Node) -> dict[str, str]:
    settings = {name: value or "" for name, value in get_attrs_and_remainder(re.sub("[“”„]", '"', text))[0]}
    for name in settings.keys() - (known := (*_OURS, "id")):
        place = place_in(_grid(node)) if node.tag == "table" else Place(node.text[:60])
        raise PageMistake(f"A table has no attribute {quoted(name)}. {did_you_mean(name, known)}", place)
    return settings


def _items(node: Node) -> list[Node]:
    return [each for each in node.children if each.tag == "li"]


def _rows(table: Node) -> list[Node]:
    groups = [[node] if node.tag == "tr" else node.children for node in table.children]
    return [node for group in groups for node in group if node.tag == "tr"]


def _grid(table: Node) -> Grid:
    rows = [[node for node in row.children if node.tag in ("td", "th")] for row in _rows(table)]
    width = max(map(len, rows), default=0)
    padded = ([*row, *(Node("td") for _ in range(width - len(row)))] for row in rows)
    return [
        [Cell(node.text, down, across, node) for across, node in enumerate(row)]
        for down, row in enumerate(padded)
        if width
    ]
