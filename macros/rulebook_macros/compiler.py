"""Turns sources and settings into pages, site files and findings. MkDocs, Zensical and the commands only call this."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from posixpath import dirname, join, normpath

from rules_core.api.language import speak

from .errors import BuildError
from .markdown.directives.writer import PageWriter
from .markdown.extension import PageExtension
from .markdown.page_sources import Published, on_disk, read_page
from .markdown.pages import Pages
from .markdown.tables.index import TableIndex
from .markdown.text import index_tables
from .project import Project
from .runtime.download import Report
from .site.browser_files import Files, build_id, python_rules
from .site.bundle import Bundle
from .site.gm_screen import screen_page
from .site.header import with_buttons
from .site.offline import ICON, WEB_MANIFEST, write_offline
from .site.search import Indexed, extend_index, indexed_pages
from .sources.addresses import root_from, usual_address
from .sources.directives import subjects_of
from .sources.front_matter import FrontMatter
from .sources.privacy import is_withheld
from .verify.books import check_books

# What a site builder is given in place of a note's text.
STAND_IN = "."
Sources = Mapping[str, Published]


def compile_site(
    project: Project,
    sources: Sources | None = None,
    *,
    report: Report = print,
    serving: bool = False,
    afresh: bool = False,
) -> "Site":
    """`sources` are the author's pages by their paths, if a site builder has found them already.

    A book that has passed its checks with exactly these files is trusted, unless it is to be checked `afresh`.
    """
    speak(project.language.spoken)
    sources = on_disk(project) if sources is None or project.notes else sources
    texts = {path: read_page(each.file) if each.file else each.text for path, each in sources.items()}
    front_matter, library = FrontMatter(project.docs_folder), project.library
    if not project.notes:
        texts = {path: text for path, text in texts.items() if not is_withheld(front_matter.of(path, text))}

    made = dict(library.pages(texts))
    for path in made.keys() & sources.keys() & library.by_path.keys():
        # A folder of entries may be among the pages, and its files then give way to their entries.
        if not (sources[path].file or Path()).is_relative_to(library.by_path[path].collection.file):
            raise BuildError(f"{path} has the address of an entry. Move the page, or rename the collection.")
    screen, text = screen_page(texts) if project.screen else ("", "")
    made |= {screen: text} if text else {}

    published = {path: sources[path] for path in texts}
    published |= {path: Published(_address(project, path), None, text) for path, text in made.items()}
    return Site(project, published, made, screen, report, serving=serving, afresh=afresh)


def is_finished(page: str) -> bool:
    return "<script data-rulebook>" in page


def _address(project: Project, path: str) -> str:
    return usual_address(path, directory_urls=project.directory_urls)


class Site:
    """Each part is worked out when it is first asked for. Until then, a site builder may move what is `published`.

    `made` has the text of each page that the author did not write, by its path.
    """

    def __init__(
        self,
        project: Project,
        published: Sources,
        made: Mapping[str, str],
        screen: str,
        report: Report,
        *,
        serving: bool,
        afresh: bool,
    ) -> None:
        self.project, self.published, self.made = project, published, made
        self._screen, self._report, self._serving, self._afresh = screen, report, serving, afresh
        self._writers: dict[str, PageWriter] = {}

    def withholds(self, path: str, file: Path | None) -> bool:
        """Whether one of the author's files must stay out of the site."""
        if path.endswith(".md") and path not in self.published:
            return True
        if path.endswith((".yaml", ".yml")) and path in self._adventure_files:
            return True
        return bool(file and self._data_files and file.resolve() in self._data_files)

    @cached_property
    def _adventure_files(self) -> set[str]:
        """Their secrets would get round a page's password, or outlive its being a draft."""
        return {
            normpath(join(dirname(path), name))
            for path, each in on_disk(self.project).items()
            for name in subjects_of(read_page(each.file) if each.file else "", "adventure")
        }

    @cached_property
    def _data_files(self) -> set[Path]:
        return self.project.library.own_files

    @cached_property
    def pages(self) -> Pages:
        """The index of names, which is made once every book has passed its checks."""
        return check_books(self.project, self.published, trust_earlier=not self._afresh)

    @cached_property
    def _tables(self) -> TableIndex:
        return index_tables(self.pages)

    @cached_property
    def _rules(self) -> Files:
        return python_rules(self.project)

    @cached_property
    def _build(self) -> str:
        return build_id(self.project, self._rules)

    def writer(self, path: str, root: str | None = None) -> PageWriter:
        """Brings one page to life as it is converted. An excerpt on another page has another way to the `root`."""
        root = root_from(self.pages.address(path)) if root is None else root
        writer = PageWriter(self.pages, self._tables, path, self._build, root)
        self._writers.setdefault(path, writer)
        return writer

    def findings(self) -> list[PageWriter]:
        """Converts every page. Each one's writer holds what came alive there, and what nearly did."""
        extension = PageExtension(lambda _: self.writer(path))
        for path in self.pages.paths:
            self.project.markdown(extension).convert(STAND_IN if self.pages.note(path) else self.pages.body(path))
        return list(self._writers.values())

    @cached_property
    def bundle(self) -> Bundle:
        return Bundle(self.pages, self._build, self._rules, self._report, serving=self._serving)

    def finished_page(self, html: str, address: str) -> str:
        """A whole page from the theme, with our links in its head and our buttons in its header."""
        root = root_from(address)
        scripts = self.bundle.tool_scripts if "<rule-widget" in html else self.bundle.first_scripts
        links = "".join(f'<link rel="modulepreload" href="{root}{name}">' for name in scripts)
        if not self._serving:
            links += f'<link rel="manifest" href="{root}{WEB_MANIFEST}">'
            links += f'<link rel="apple-touch-icon" href="{root}{ICON}">'
        screen = self.pages.address(self._screen) if self._screen else None
        html = with_buttons(html, launcher=bool(self.bundle.tools), screen=screen)
        return html.replace("</head>", f"<script data-rulebook>{self.bundle.head}</script>{links}</head>", 1)

    def search_entries(self) -> dict[str, Indexed]:
        """For the pages that have been converted."""
        return indexed_pages(self.pages, {path: writer.text.tables for path, writer in self._writers.items()})

    def finish(self, folder: Path, search_entries: Mapping[str, Indexed]) -> None:
        """The last step, since the offline list vouches for each file as it now is."""
        extend_index(folder, search_entries)
        for answers in self.project.answers.values():
            answers.keep()
        if not self._serving:
            write_offline(folder, self.project.name, self._report)
