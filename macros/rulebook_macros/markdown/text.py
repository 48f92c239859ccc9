"""Brings a page's own text to life, once it is HTML: its tables, generators, [[names]], dice and terms."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown import Markdown

from rules_core.api.errors import RuleError, quoted
from rules_core.api.language import tr
from rules_core.api.words import folded, slug
from rules_core.dice.plans import compact
from rules_core.dice.prose.finding import may_roll
from rules_core.dice.prose.phrases import MAY_BE_USUAL

from ..sources.times_sign import TimesSign
from .dice import dice_in, mark_dice
from .html.findings import Finding, PageMistake, Place
from .html.runs import Run, runs_of
from .html.tree import Node, parse_html
from .page_sources import PageSources
from .pages import Pages, is_glossary, numbered
from .tables.compiling import REFERENCE, Compiler, Part
from .tables.finding import RollTable, TableFinder, may_have_tables
from .tables.index import TableIndex, Unknown
from .templates import render
from .terms import Terms

_UNWRITTEN = "No note, table or entry has that name, so it stays quiet text. Write that note, or correct the link."
_FACT = re.compile(r"<div>\s*<dt>[^<>]*</dt>\s*<dd>[^<>]*</dd>\s*</div>\s*")


def index_tables(pages: PageSources) -> TableIndex:
    known = pages.project.surveyed

    def survey() -> Iterator[TableFinder]:
        markdown: Markdown = pages.project.markdown()
        markdown.inlinePatterns.register(TimesSign(), "rulebook", TimesSign.PRIORITY)
        for path in pages.paths:
            notebook = pages.project.notebook if pages.note(path) else None
            source = notebook.own_html(path) if notebook else pages.source(path)
            if pages.keeps_its_words(path) or not may_have_tables(source):
                continue
            if (key := (path, source, pages.guesses_tables(path))) not in known:
                page = parse_html(source if notebook else markdown.reset().convert(pages.body(path)))
                try:
                    known[key] = TableFinder(page, path, pages.project.meanings, guess=pages.guesses_tables(path))
                except PageMistake as mistake:
                    if notebook:
                        continue
                    raise PageMistake(str(mistake), mistake.place, path) from None
            yield known[key]

    return TableIndex(pages, survey)


class PageText:
    """`findings` says what came alive, and what nearly did."""

    def __init__(self, pages: Pages, index: TableIndex, path: str, root: str) -> None:
        self._pages, self._index, self._path = pages, index, path
        self._root, self._meanings = root, pages.meanings(path)
        self._compiler = Compiler(index.find, pages.meanings, self._link_in_result)
        self.findings: list[Finding] = []
        self.tables: list[RollTable] = []
        self._generator_ids: Counter[str] = Counter()
        self._generators: list[tuple[str, list[str]]] = []

    def generator(self, title: str, sentences: list[str]) -> str:
        """A mark that holds a generator's place until the page's tables are known."""
        self._generators.append((title, sentences))
        return f'<rule-generator data-number="{len(self._generators) - 1}"></rule-generator>'

    def enliven(self, html: str) -> str:
        terms = () if is_glossary(self._path) else self._pages.previews(self._pages.book_id(self._path))
        if not (terms or self._generators or may_have_tables(html) or self._may_come_alive(html)):
            return html
        # The short facts of an entry are most of its tags, and few of them have anything to bring alive.
        inert = (fact.span() for fact in _FACT.finditer(html) if not self._may_come_alive(fact[0]))
        page = parse_html(html, unread=() if terms else inert)
        if may_have_tables(html) or "<ol" in html:
            guess = self._pages.guesses_tables(self._path)
            finder = TableFinder(page, self._path, self._pages.project.meanings, guess=guess)
            self.tables, self.findings = finder.tables, finder.findings
        self._index.add_page(self._path, self.tables)
        for table in self.tables:
            self._compiler.want(table)
        if "data-rolls" in html or 'rb-unwritten">[[' in html:
            self._of_a_note(page)
        for node in [node for node in page.walk() if node.tag == "rule-generator" and self._generators]:
            node.replace_with(Node.raw(self._generator_html(*self._generators[int(node.attributes["data-number"])])))
        self._compiler.finish()
        if "[[" in html:
            for run in runs_of(page):
                run.replace(list(self._links(run)))
        if self._meanings:
            listed = self._pages.project.library.by_path.get(self._path)
            own = listed.entry.shown if listed else ()
            self.findings += mark_dice(page, self._meanings, self._pages.book_id(self._path), own)
        if terms:
            Terms(terms, self._root).mark(page)
        for table in self.tables:
            self._add_controls(table)
        return page.html()

    def _of_a_note(self, page: Node) -> None:
        """Dice Roller's tables roll at a tap, and a name that nothing answers to is only its words."""
        rolling = {table.node for table in self.tables}
        for node in [node for node in page.walk() if node.tag == "span" and REFERENCE.match(node.text)]:
            name, rolls = REFERENCE.findall(node.text)[0], "data-rolls" in node.attributes
            try:
                if rolls and rolling.isdisjoint(node.ancestors()):
                    parts = self._compiler.parts(Run([Node(text=node.text)]), self._path, None, strict=True)
                    title = name.partition(": ")[2] or name
                    node.replace_with(Node.raw(render("roller", plan=compact([parts]), title=title).strip()))
                    self.findings.append(Finding("generator", title, Place(title)))
                elif rolls or node.has_class("rb-unwritten"):
                    self._link(name)
            except RuleError as error:
                self.findings.append(Finding("link", node.text, Place(node.text), error if rolls else _UNWRITTEN))
                node.replace_with(Node("span", {"class": "rb-unwritten"}).append(Node(text=name.rpartition("|")[2])))

    def _may_come_alive(self, html: str) -> bool:
        return "[[" in html or may_roll(html, self._pages.project.meanings) or bool(MAY_BE_USUAL.search(html))

    def plans(self) -> str:
        return render("table-plans", plans=compact(self._compiler.plans)) if self._compiler.plans else ""

    def _add_controls(self, table: RollTable) -> None:
        dice = f" {tr('and')} ".join(dict.fromkeys(fit.notation for _, fit in table.listings))
        table.node.set("data-roll", table.listings[0][1].notation)
        table.node.set("id", table.id)
        controls = render(
            "table-controls",
            table=table,
            dice=dice,
            # A number pad has no minus and no space.
            number_pad=len(table.listings) == 1 and table.listings[0][1].roll._low >= 0,
            columns=sum(len(listing.columns) for listing, _ in table.listings),
        )
        frame = Node("rule-roll", {"data-table": table.key})
        frame.set("data-book", self._pages.book_id(self._path) if table.listings[0][1].adds else None)
        table.node.replace_with(frame)
        frame.append(Node.raw(controls), table.node)

    def _generator_html(self, title: str, sentences: list[str]) -> str:
        lines = []
        meanings = self._meanings or self._pages.project.meanings
        for sentence in sentences:
            run, place = Run([Node(text=sentence)]), Place(sentence)
            try:
                lines.append(self._compiler.parts(run, self._path, meanings, strict=True))
            except RuleError as error:
                raise PageMistake(str(error), place) from None
            if unclosed := re.search(r"\[\[.*|\S*\]\]", REFERENCE.sub("", sentence)):
                raise PageMistake(f"{quoted(unclosed[0])} needs two square brackets on each side.", place)
            for found in dice_in(run, meanings, named=False):
                if found.problem:
                    self.findings.append(Finding("dice", sentence[found.start : found.end], place, found.problem))
        if all(isinstance(part, str) or "link" in part for line in lines for part in line):
            raise PageMistake("This generator has no dice and no [[table]] to roll.", Place(sentences[0]))
        self.findings.append(Finding("generator", title or sentences[0], Place(f"generator {title or sentences[0]}")))
        self._generator_ids[name := f"generator-{slug(title)}".strip("-")] += 1
        return render(
            "generator", dom=numbered(name, self._generator_ids[name]), title=title, lines=lines, plan=compact(lines)
        )

    def _links(self, run: Run) -> Iterator[tuple[int, int, Node]]:
        for match in REFERENCE.finditer(run.text):
            name = match[1].strip()
            try:
                yield *match.span(), self._link(name)
            except RuleError as error:
                self.findings.append(Finding("name", match[0], run.place(*match.span()), error))

    def _link(self, name: str) -> Node:
        name, _, words = (part.strip() for part in name.partition("|"))
        try:
            tables = [target.table for target in self._index.find(name, self._path)]
        except Unknown as unknown:
            if term := self._pages.term_named(name, self._pages.book_id(self._path)):
                return self._anchor(words or name, term.address, term.spellings[0], term.definition)
            return self._entry_link(name, words, unknown)
        labels, links = name.split(" or ") if len(tables) > 1 else [words or name], Node("span")
        for label, table in zip(labels, tables, strict=True):
            listing, fit = table.listings[0]
            firsts = ", ".join(entry.results[0].text[:40] for entry in listing.entries[:3])
            address = f"{self._pages.address(table.path)}#{table.id}"
            links.append(*[Node(text=f" {tr('or')} ")] * bool(links.children))
            links.append(
                self._anchor(
                    label, address, table.name, tr("A {dice} table: {results}…", dice=fit.notation, results=firsts)
                )
            )
        return links

    def _entry_link(self, name: str, words: str, unknown: Unknown) -> Node:
        library = self._pages.project.library
        if not library.collections:
            raise unknown
        found = library.find(name)
        is_qualified = folded(name) != folded(found.entry.name)
        label = words or (found.entry.name if is_qualified else name)
        return self._anchor(label, library.address(found), found.entry.name, found.summary)

    def _link_in_result(self, name: str) -> list[Part]:
        try:
            anchors = [node for node in self._link(name).walk() if node.tag == "a"]
        except RuleError:
            return []
        return [{"name": node.text, "link": node.attributes} for node in anchors]

    def _anchor(self, label: str, address: str, name: str, meaning: str) -> Node:
        attributes = {"class": "rb-reference", "href": self._root + address, "data-term": name, "data-meaning": meaning}
        return Node("a", attributes).append(Node(text=label))
