"""What each directive puts on a page."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator

from markupsafe import Markup

from rules_core.api.books import Contents
from rules_core.api.choices import default_reading, explanation, literal_reading, question
from rules_core.api.errors import RuleError, did_you_mean, quoted
from rules_core.api.language import tr
from rules_core.api.tools import Tool, Tracker
from rules_core.dice.plans import compact
from rules_core.render.rich_text import Page
from rules_core.render.rolls import dice_button

from ...collections.library import Found
from ...collections.listing import listing_html
from ...sources.directives import Directive, without_code
from ..pages import Pages, numbered
from ..tables.index import TableIndex
from ..templates import render
from ..text import PageText
from .examples import answered, as_inputs, checked_example
from .meetings import entry_meeting_html, meeting_html
from .screens import ready_screens
from .steps import Walkthrough

_TRAY = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")


class PageWriter:
    """Writes one page's directives, keeping its ids apart."""

    def __init__(self, pages: Pages, tables: TableIndex, path: str, build: str, root: str) -> None:
        """`root` leads to the site's root from wherever the page is shown."""
        self.pages, self.project, self.path, self.build = pages, pages.project, path, build
        self.root = root
        self._books: dict[str, bool] = {}
        self.text = PageText(pages, tables, path, self.root)
        self.examples = 0
        self.joins_pages = False
        self._walkthroughs: dict[str, Walkthrough] = {}
        self._ids: Counter[str] = Counter()

    def write(self, directive: Directive) -> Iterator[tuple[str, str]]:
        """Pairs of a title and HTML. What has a title is folded away under it."""
        if directive.kind == "tools":
            book = self._book(directive)
            for tool in book.tools.values():
                if tool.kind == "calculator":
                    yield tool.title, self._widget(Directive(tool.kind, book.id_of(tool), {}), titled=False)
        elif directive.folded:
            yield self._tool(directive, "calculator").title, self._widget(directive, titled=False)
        elif directive.kind in _WRITERS:
            yield "", _WRITERS[directive.kind](self, directive)
        else:
            offer = did_you_mean(directive.kind, DIRECTIVES)
            raise RuleError(f"There is no directive {quoted(directive.kind)}. {offer}")

    def book_details(self) -> str:
        """What the page's tools need of their books: where each heading is, and for a scene, the rows to preview."""
        details = {
            book_id: {
                "links": self.pages.links[book_id],
                "rows": [
                    [row.spellings[0], row.definition, row.address]
                    for row in self.pages.previews(book_id)
                    if row.kind != "Term" and in_play
                ],
            }
            for book_id, in_play in self._books.items()
        }
        return render("book-details", details=compact(details)) if details else ""

    def _unique(self, name: str) -> str:
        self._ids[name] += 1
        return numbered(name, self._ids[name])

    def _tool(self, directive: Directive, kind: str) -> Tool:
        tool = self.project.book_with(directive.subject).tool(directive.subject)
        if tool.kind != kind:
            raise RuleError(f"{quoted(directive.subject)} is a {tool.kind}. Write :: {tool.kind} {directive.subject}")
        return tool

    def _book(self, directive: Directive) -> Contents:
        _no_lines(directive)
        return self.project.book(directive.subject)

    def _widget(self, directive: Directive, *, titled: bool = True) -> str:
        tool, tool_id = self._tool(directive, directive.kind), directive.subject
        preset = as_inputs(tool, directive.values)
        # A tool's own defaults were tried when its book was checked.
        if preset:
            answered(self.project, tool_id, preset, {})
        dom = self._unique(tool_id)
        links = {name: self.root + address for name, address in self.pages.links[tool_id.partition(".")[0]].items()}
        meanings = known.setting if (known := self.pages.meanings(self.path)) else None
        response = self.project.ask("widget", tool=tool_id, dom=dom, preset=preset, links=links, meanings=meanings)
        if "refused" in response:
            raise RuleError(response["refused"])
        book_id = tool_id.partition(".")[0]
        self._books[book_id] = self._books.get(book_id, False) or tool.kind in ("tracker", "sheet")
        return render(
            "table" if tool.kind == "table" else "widget",
            tool=tool,
            tool_id=tool_id,
            dom=dom,
            titled=titled,
            build=self.build,
            root=self.root,
            preset=json.dumps(preset),
            meanings=json.dumps(meanings),
            consulted=" ".join(response.get("consulted", ())),
            body=Markup(response["html"]),
            paper=response.get("paper"),
        )

    def _example(self, directive: Directive) -> str:
        tool, tool_id = self._tool(directive, "calculator"), directive.subject
        example = checked_example(self.project, tool_id, as_inputs(tool, directive.values))
        self.examples += 1
        homes = self.pages.homes
        book = self.project.book(tool_id)
        home = homes.get(tool_id, homes.get(book.id))
        if home is None and not self.pages.is_unpublished(rf":: *(calculator +{tool_id}|tools +{book.id})\b"):
            raise RuleError(f"“Try it” has nowhere to go. No page has this line, spelt so: :: calculator {tool_id}")
        address = None if home is None else self.root + home
        return render(
            "example", example=example, tool=tool, tool_id=tool_id, home=address, readings=json.dumps(example.readings)
        )

    def _step(self, directive: Directive) -> str:
        tool, tool_id = self._tool(directive, "tracker"), directive.subject
        assert isinstance(tool, Tracker)
        with self.project.explained():
            if tool_id not in self._walkthroughs:
                self._walkthroughs[tool_id] = Walkthrough(self.project, self.project.book_with(tool_id), tool)
            step = self._walkthroughs[tool_id].step(directive.values)
        self.examples += 1
        here = re.search(rf":: *tracker +{re.escape(tool_id)}\b", without_code(self.pages.source(self.path)))
        home = self.pages.address(self.path) if here else self.pages.homes.get(tool_id)
        if home is None and not self.pages.is_unpublished(rf":: *tracker +{tool_id}\b"):
            raise RuleError(f"This step has nowhere to open. No page has this line, spelt so: :: tracker {tool_id}")
        address, number = None if home is None else self.root + home, len(self._walkthroughs[tool_id].steps)
        return render("step", step=step, number=number, tool=tool, tool_id=tool_id, home=address)

    def _flow(self, directive: Directive) -> str:
        if not directive.values:
            raise RuleError("A flow needs steps beneath it, each written as Step: what happens.")
        steps = [(name, *map(str.strip, text.partition("->")[::2])) for name, text in directive.values.items()]
        return render("flow", title=directive.subject, steps=steps)

    def _generator(self, directive: Directive) -> str:
        if directive.sentences:
            return self.text.generator(directive.subject, list(directive.sentences))
        if not directive.subject:
            raise RuleError("A generator needs a sentence beneath it, such as: 1d4 wolves, led by [[Leader]].")
        return self.text.generator("", [directive.subject])

    def _rolls(self, directive: Directive) -> str:
        _no_lines(directive)
        return render("rolls")

    def _collection(self, directive: Directive) -> str:
        library = self.project.library
        collection = library.collection(directive.subject)
        page = Page(collection.name, {}, self.pages.meanings(self.path))
        table = listing_html(
            collection, directive.values, page, lambda entry: self.root + library.address(Found(collection, entry))
        )
        return render("collection", table=Markup(table))

    def _entry(self, directive: Directive) -> str:
        _no_lines(directive)
        library = self.project.library
        found = library.find(directive.subject)
        is_home = found.path == self.path
        html = library.html(found, self.root, headings=is_home)
        heading = re.search("<h1.*?>(.*?)</h1>", html, re.DOTALL)
        body = html.replace(heading[0], "", 1) if heading else html
        listed = self.pages.lists.get(found.collection.name)
        return render(
            "entry",
            name=Markup(heading[1]) if heading and is_home else found.entry.name,
            body=Markup(body),
            address=None if is_home else self.root + library.address(found),
            collection=found.collection,
            listed=None if listed is None else self.root + listed,
            meeting=Markup(entry_meeting_html(self.pages, self.path, self.root, found.collection.name, found.entry.id)),
        )

    def _encounter(self, directive: Directive) -> str:
        return meeting_html(self.pages, self.path, self.root, directive)

    def _adventure(self, directive: Directive) -> str:
        from .adventures.page import adventure_html  # A book of Markdown alone never pays for this import.

        return adventure_html(self.pages, self.path, self.root, directive)

    def _screen(self, directive: Directive) -> str:
        ready = ready_screens(self.pages, self.path, directive)
        dice = (Markup(dice_button(die.replace("d", tr("d6")[0]), die, kind="rb-button")) for die in _TRAY)
        return render("screen", dice=dice, ready=ready, takes_notation=bool(self.project.books))

    def _ruling(self, directive: Directive) -> str:
        book, name = self._book(directive), directive.subject.partition(".")[2]
        if name not in book.rulings:
            offer = did_you_mean(directive.subject, (f"{book.id}.{each}" for each in book.rulings))
            raise RuleError(f"There is no ruling {quoted(directive.subject)}. {offer}")
        return self._switch(book, name, expanded=False)

    def _rulings(self, directive: Directive) -> str:
        book = self._book(directive)
        switches = "".join(self._switch(book, name, expanded=True) for name in book.rulings)
        literal = {
            f"{book.id}.{name}": reading.id
            if (reading := literal_reading(ruling)) and reading is not default_reading(ruling)
            else None
            for name, ruling in book.rulings.items()
        }
        both = render("readings", literal=json.dumps(literal), usual=json.dumps(dict.fromkeys(literal)))
        has_scenes = any(tool.kind == "tracker" for tool in book.tools.values())
        return (both if any(literal.values()) else "") + (render("own-rulings") if has_scenes else "") + switches

    def _switch(self, book: Contents, name: str, *, expanded: bool) -> str:
        ruling = book.rulings[name]
        return render(
            "ruling",
            dom=self._unique(f"ruling-{name}"),
            name=f"{book.id}.{name}",
            question=question(ruling),
            readings=[(reading, explanation(reading)) for reading in ruling],
            literal=literal_reading(ruling),
            expanded=expanded,
        )

    def _saves(self, directive: Directive) -> str:
        _no_lines(directive)
        books = [self.project.book(book_id) for book_id in self.project.books]
        tools = {
            book.id_of(tool): {"book": book.title, "title": tool.title, "home": self.pages.homes.get(book.id_of(tool))}
            for book in books
            for tool in book.tools.values()
            if tool.kind in ("tracker", "sheet")
        }
        return render("saves", tools=compact(tools))


_WRITERS: dict[str, Callable[[PageWriter, Directive], str]] = {
    **dict.fromkeys(("calculator", "table", "tracker", "sheet"), PageWriter._widget),
    "step": PageWriter._step,
    "adventure": PageWriter._adventure,
    "collection": PageWriter._collection,
    "encounter": PageWriter._encounter,
    "entry": PageWriter._entry,
    "example": PageWriter._example,
    "flow": PageWriter._flow,
    "generator": PageWriter._generator,
    "rolls": PageWriter._rolls,
    "ruling": PageWriter._ruling,
    "rulings": PageWriter._rulings,
    "screen": PageWriter._screen,
    "saves": PageWriter._saves,
}
DIRECTIVES = (*_WRITERS, "tools", "chapters")


def _no_lines(directive: Directive) -> None:
    for name in directive.values:
        raise RuleError(f"The {directive.kind} directive takes no lines beneath it.", name)
