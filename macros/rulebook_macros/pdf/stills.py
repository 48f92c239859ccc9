"""Turns what is live on a page into what paper needs, and takes away what only works on a screen."""

import json
import re
from collections.abc import Iterable
from html import escape
from itertools import takewhile

from rules_core.api.choices import literal_reading
from rules_core.api.language import tr

from ..markdown.html.tree import HEADINGS, Node, parse_html, replace_all
from ..markdown.pages import Pages

_TAGS = {
    *("script", "style", "noscript", "template", "select", "textarea", "progress", "annotation", "dialog"),
    *("rule-readings", "rule-rolls", "rule-saves", "rule-screen"),
}
_CLASSES = {
    *("screen-only", "headerlink", "footnote-backref", "linenos", "md-button"),
    *("rb-backlinks", "rb-bar", "rb-button", "rb-buttons-block", "rb-chance", "rb-chips", "rb-download"),
    *("rb-embed-source", "rb-entry-list", "rb-filter", "rb-foot", "rb-form", "rb-link", "rb-page-break"),
    *("rb-roller", "rb-ruled", "rb-zoom"),
}
_WORKING = ("rb-steps-block", "rb-table-block", "rb-facts-block", "rb-note-block", "rb-bars-block")
# In a tool's own summary, such a sentence can only be about the screen.
_GESTURE = re.compile(r"(?:^|(?<=\. ))(?:Tap|Click|Drag) [^.]*\.")
_FEW_WORDS = 30
# In letters.
_STAT, _LONGEST_STAT_BLOCK = 60, 3000


def having(node: Node, name: str) -> list[Node]:
    """The elements with this tag or class."""
    return [each for each in node.walk() if each.tag == name or each.has_class(name)]


def section(heading: Node) -> list[Node]:
    """A heading, and all that is under it."""
    assert heading.parent
    after = heading.parent.children[heading.parent.children.index(heading) + 1 :]
    end = next((index for index, each in enumerate(after) if each.tag in HEADINGS and each.tag <= heading.tag), None)
    return [heading, *after[:end]]


def remove(nodes: Iterable[Node]) -> None:
    replace_all({node: [] for node in nodes if node.parent})


def _made(html: str) -> list[Node]:
    return parse_html(html).children


def _is_for_screens(node: Node) -> bool:
    attributes = node.attributes
    return bool(
        node.tag in _TAGS
        or "hidden" in attributes
        or _CLASSES.intersection(attributes.get("class", "").split())
        or re.search(r"display: *none|visibility: *hidden", attributes.get("style", ""))
        or (node.has_class("rb-note") and "data-search-exclude" in attributes)
        or re.search(r"#(only-dark|gh-dark-mode-only)$", attributes.get("src", ""))
    )


def _is_stat_line(node: Node) -> bool:
    """Such as "**AC** 13 **HP** 51", or a box of statistics."""
    labels = [each for each in node.children if each.tag in ("b", "strong")]
    is_labelled = len(labels) > 1 and node.text.startswith(labels[0].text) and len(node.text) < _STAT * len(labels)
    return (node.has_class("rb-aside") or (node.tag == "p" and is_labelled)) and any(map(str.isdigit, node.text))


def _gather_stat_blocks(page: Node) -> None:
    """A creature or a spell that is written under a heading is wrapped up, so that it can stay whole."""
    blocks, page.children = [each for each in page.children if each.tag or each.own_text != "\n"], []
    start = 0
    while start < len(blocks):
        page.append(heading := blocks[start])
        start = end = start + 1
        if heading.tag in HEADINGS[1:] and any(map(_is_stat_line, takewhile(_is_prose, blocks[start : start + 2]))):
            while end < len(blocks) and not (blocks[end].tag in HEADINGS and blocks[end].tag <= heading.tag):
                end += 1
            held = blocks[start:end]
            if sum(len(each.text) + _STAT * len(having(each, "tr")) for each in held) < _LONGEST_STAT_BLOCK:
                page.append(Node("div", {"class": "paper-whole"}).append(*held))
                start = end


def _is_prose(node: Node) -> bool:
    return node.tag not in HEADINGS


class Stills:
    def __init__(self, pages: Pages, *, as_written: bool) -> None:
        self._pages, self._project = pages, pages.project
        books = map(self._project.book, self._project.books if as_written else ())
        self._literal = {
            f"{book.id}.{name}": reading.id
            for book in books
            for name, ruling in book.rulings.items()
            if (reading := literal_reading(ruling))
        }

    def page(self, html: str) -> Node | None:
        """None if the page was only there to hold what paper cannot show."""
        page = parse_html(html)
        if re.search("<rule-|rb-chapter|rb-adventure", html):
            # These gather what has been printed in its own place.
            gathered = [
                *filter(self._is_repeated, having(page, "rb-folded")),
                *(each for name in ("rb-chapter", "rule-screen", "rule-saves") for each in having(page, name)),
            ]
            remove(gathered)
            if gathered and not having(page, "rule-widget") and len(page.text.split()) < _FEW_WORDS:
                return None
            self._still(page)
        unwanted = [node for node in page.walk() if node.tag and _is_for_screens(node)]
        remove(each for node in unwanted for each in (section(node) if node.tag in HEADINGS else [node]))
        _gather_stat_blocks(page)
        return page

    def _is_repeated(self, fold: Node) -> bool:
        return bool(having(fold, "h2")) and having(fold, "rule-widget")[0].attributes["tool"] in self._pages.homes

    def _still(self, page: Node) -> None:
        worked = {
            link.attributes.get("data-try") for each in having(page, "rule-example") for link in having(each, "a")
        }
        for node in list(page.walk()):
            if node.tag in ("rule-table", "rule-widget"):
                self._rework(node)
            if node.tag == "rule-widget":
                self._card(node, is_worked=node.attributes["tool"] in worked)
            elif node.tag == "rule-switch":
                self._ruling(node)
            elif node.tag == "rule-example":
                self._example(node)
            elif node.tag == "rule-generator" and node.has_class("rb-inline"):
                node.replace_with(Node("i").append(*node.children))
            elif node.has_class("rb-adventure"):
                # The link that holds a whole scene is too long for a QR code, so this one leads to the page.
                attributes = {"id": "adventure", "title": having(node, "a")[0].text, "label": tr("Tracker")}
                node.replace_with(Node("paper-card", attributes))

    def _rework(self, tool: Node) -> None:
        """The site has each answer under the default rulings."""
        known = tool.attributes
        if known["data-kind"] in ("table", "calculator") and self._literal.keys() & known["data-rulings"].split():
            preset, meanings = json.loads(known["data-preset"]), json.loads(known["data-meanings"])
            with self._project.explained():
                answer = self._project.ask(
                    "widget",
                    tool=known["tool"],
                    dom=known["id"],
                    preset=preset,
                    meanings=meanings,
                    rulings=self._literal,
                )
            having(tool, "rb-body")[0].replace_with(*_made(answer["html"]))

    def _card(self, widget: Node, *, is_worked: bool) -> None:
        """A calculator shows one case and its working, unless the page has worked one already. A scene shows none."""
        kind, shown = widget.attributes["data-kind"], having(widget, "rb-summary")
        for words in (each for summary in shown for each in summary.children):
            words.own_text = _GESTURE.sub("", words.own_text)
        if kind == "calculator" and not is_worked:
            working = [each for result in having(widget, "rb-result") for each in result.children]
            shown += [*having(widget, "rb-printed"), *having(widget, "rb-headline")[:1]]
            shown += [each for each in working if any(map(each.has_class, _WORKING))]
        label = {"calculator": tr("Calculator"), "sheet": tr("Sheet"), "tracker": tr("Tracker")}[kind]
        attributes = {"id": widget.attributes["id"], "title": widget.attributes["aria-label"], "label": label}
        fold = next((each for each in widget.ancestors() if each.has_class("rb-folded")), widget)
        fold.replace_with(Node("paper-card", attributes).append(*shown))

    def _ruling(self, switch: Node) -> None:
        """Beside its rule, a ruling gives the reading in force. The list of rulings has the others too."""
        readings = [each for each in switch.walk() if "data-reading" in each.attributes]
        wanted = self._literal.get(switch.attributes["ruling"])
        chosen = next((each for each in readings if each.attributes["data-reading"] == wanted), readings[0])
        fold = next((each for each in switch.ancestors() if each.has_class("rb-ruling")), None)
        asked = having(fold, "summary")[0] if fold else having(switch, "legend")[0]
        question = asked.text.removeprefix(tr("Ruling")).strip()
        box = Node("div", {"class": "admonition ruling" if fold else "paper-readings", "id": switch.attributes["id"]})
        if fold:
            box.append(*_made(f'<p class="admonition-title">{escape(tr("Ruling"))}</p>'))
            box.append(Node("p").append(*_made(f"<em>{escape(question)}</em> "), *chosen.children))
        else:
            options = (
                Node("li").append(*_made(f"<input type=checkbox {'checked' * (each is chosen)}>"), *each.children)
                for each in readings
            )
            box.append(*_made(f'<p class="rb-caption">{escape(question)}</p>'), Node("ul").append(*options))
        (fold or switch).replace_with(box)

    def _example(self, example: Node) -> None:
        """Its words were written for the readings that it names, so it says where those are not in force."""
        for reading in json.loads(example.attributes["data-readings"]):
            if reading["used"] != self._literal.get(reading["ruling"], reading["usual"]):
                note = tr("This example follows another reading: {said}", said=reading["said"])
                example.append(*_made(f"<p><em>{escape(note)}</em></p>"))
