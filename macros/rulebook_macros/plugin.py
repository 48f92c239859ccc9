"""The MkDocs plugin: the only module that knows MkDocs."""

import contextlib
import gc
import os
import re
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import count
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml
from markdown import Markdown
from mkdocs.commands.build import build
from mkdocs.config import base, config_options, load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException, PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from .compiler import STAND_IN, compile_site
from .errors import BuildError
from .markdown.directives.writer import PageWriter
from .markdown.extension import PageExtension
from .markdown.page_sources import Published
from .pdf.downloads import Downloads
from .pdf.manuscript import Converted, Manuscript
from .project import DEFAULT_RULES, SETTINGS, Project
from .site.bundle import LOADER, STYLESHEET, WORDS
from .site.search import Indexed, StandIns, as_one_hit
from .sources.addresses import root_from
from .sources.privacy import EXCERPT_ENDS, is_unsearchable

if TYPE_CHECKING:
    from .notes.contents import Chapter
    from .notes.notebook import Notebook

log = get_plugin_logger("rulebook")
# Other plugins move pages and rewrite files, so ours looks after all of them have.
_LAST = -inf
_EVERY = 250


class Settings(base.Config):  # type: ignore[no-untyped-call]
    notes = config_options.Type(bool, default=False)
    rules = config_options.Type(str, default=DEFAULT_RULES)
    rules_files = config_options.ListOfItems(config_options.Type(str), default=[])
    runtime = config_options.Type(str, default="")
    dice = config_options.Type(bool, default=True)
    roll_tables = config_options.Type(bool, default=True)
    dice_meanings = config_options.Type(dict, default={})
    packages = config_options.ListOfItems(config_options.Type(str), default=[])
    typefaces = config_options.ListOfItems(config_options.Type(str), default=[])
    collections = config_options.Type(dict, default={})
    words = config_options.Type((dict, str), default={})
    screen = config_options.Type(bool, default=True)
    relay = config_options.Type(str, default="")


@contextlib.contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except BuildError as error:
        raise PluginError(str(error)) from None


def _published(file: File) -> Published:
    address = "" if file.url in (".", "./") else file.url
    return (
        Published(address, Path(file.abs_src_path))
        if file.abs_src_path
        else Published(address, None, file.content_string)
    )


def _as_title(words: str) -> str:
    """A theme prints a title as it stands."""
    return escape(words).replace("&#x27;", "'")


def _menu_entry(chapter: "Chapter") -> dict[str, Any]:
    title = _as_title(chapter.title)
    head = [{title: chapter.path}] if chapter.path else []
    return {title: [*head, *map(_menu_entry, chapter.within)] if chapter.within else chapter.path}


def _converted(page: Page, *, is_in_menu: bool) -> Converted:
    trail = tuple(str(section.title) for section in reversed([*page.ancestors]))
    return Converted(page.file.src_uri, str(page.title), page.content or "", trail if is_in_menu else None)


class _ReadyForPaper(Exception):
    """Ends a build once its pages are converted."""


def read_manuscript(config_file: Path) -> Manuscript:
    """The site's pages as its own extensions and plugins make them."""
    config_file = config_file.resolve()
    with tempfile.TemporaryDirectory(prefix="rulebook-") as unused, contextlib.chdir(config_file.parent):
        try:
            config = load_config(str(config_file), site_dir=unused)
            if not isinstance(plugin := config.plugins.get("rulebook"), RulebookPlugin):
                raise BuildError(f"{config_file.name} does not list rulebook among its plugins.")
            plugin.is_for_paper = True
            config.plugins.on_startup(command="build", dirty=False)
            with contextlib.suppress(_ReadyForPaper):
                build(config)
        except MkDocsException as error:
            raise BuildError(error.message.strip()) from None
    return plugin.manuscript


class RulebookPlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    serving = is_for_paper = False

    def __init__(self) -> None:
        # This outlasts one build, since a site in several languages is built once for each.
        self.indexed: dict[str, Indexed] = {}

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        # A build makes millions of small objects and keeps many. Sweeping them at Python's usual pace is a sixth of it.
        gc.set_threshold(100_000)

    def on_config(self, config: MkDocsConfig) -> None:
        self._converted, self._written = count(1), count(1)
        # A site that also builds without plugins lists the extension and our two files itself.
        listed: list[Any] = config.markdown_extensions
        others = [each for each in listed if each != "rulebook" and not isinstance(each, PageExtension)]
        self.project = Project(
            Path(config.config_file_path).resolve().parent,
            docs=config.docs_dir,
            name=config.site_name,
            extensions={name: config.mdx_configs.get(name, {}) for name in others if isinstance(name, str)},
            exclusions=[each for each in (config.exclude_docs, config.draft_docs) if each],
            report=log.info,
            encryption=getattr(config.plugins.get("encryptcontent"), "config", None),
            kept_comments=[
                getattr(each, "config", {}).get("post_excerpt_separator") or EXCERPT_ENDS
                for each in config.plugins.values()
            ],
            **{name: self.config[name] for name in SETTINGS},
        )
        config.markdown_extensions = [*others, PageExtension(self._writer_for, PluginError)]  # type: ignore[list-item]
        if self.project.rules_folder.is_dir():
            config.watch.append(str(self.project.rules_folder))
        config.watch += filter(os.path.isfile, (str(self.project.root / name) for name in self.project.rules_files))
        offline: Any = config.plugins.get("material/offline")
        if offline and offline.config.enabled:
            log.info(
                "The offline plugin makes a site to open from a folder, where browsers run no modules or workers. Its "
                "pages will show their text and default answers there, but dice and calculators need a web server. "
                "A site that is served already works with no network, without that plugin."
            )

    @event_priority(_LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        # Other plugins have had their say by now on the language and on the form of addresses.
        self.project.directory_urls = config.use_directory_urls
        self.project.language_code = str(config.theme.get("language") or config.theme.locale)
        sources = {file.src_uri: _published(file) for file in files.documentation_pages()}
        with _without_traceback():
            self.site = compile_site(self.project, sources, report=log.info, serving=self.serving)
        if self.project.notebook:
            self._take_notes(self.project.notebook, files, config)
        for file in list(files):
            if file.src_uri in self.site.made:
                files.remove(file)
            elif self.site.withholds(file.src_uri, Path(file.abs_src_path) if file.abs_src_path else None):
                file.inclusion = InclusionLevel.EXCLUDED
        for path, text in self.site.made.items():
            is_list = path in sources or (path.endswith("/index.md") and not config.nav)
            in_nav = is_list and path not in self.project.library.by_path
            inclusion = InclusionLevel.INCLUDED if in_nav else InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, path, content=text, inclusion=inclusion))
        config.watch += [str(path) for path in self.project.library.own_files if path.exists()]

    def _take_notes(self, notebook: "Notebook", files: Files, config: MkDocsConfig) -> None:
        """The folder gives the site its notes and what they use, and nothing else. The theme reads no note's fields."""
        own = {*map(str, (*config.extra_css, *config.extra_javascript)), *map(config.theme.get, ("logo", "favicon"))}
        for file in [each for each in files if each.src_dir == config.docs_dir and each.src_uri not in own]:
            files.remove(file)
        unlisted = InclusionLevel.NOT_IN_NAV
        for path in notebook.attachments - {each.src_uri for each in files}:
            files.append(File(path, config.docs_dir, config.site_dir, config.use_directory_urls, inclusion=unlisted))
        for path, note in notebook.pages.items():
            is_unsought = not note.file or is_unsearchable(note.fields)
            fields = yaml.safe_dump({"title": _as_title(note.title), "search": {"exclude": is_unsought}})
            files.append(File.generated(config, path, content=f"---\n{fields}---\n{STAND_IN}", inclusion=unlisted))
        for path in notebook.unreadable:
            log.info(f"{path} cannot be read as text, so it is left out.")
        titles = {f"{name}/index.md": each.title for name, each in self.project.library.collections.items()}
        lists = ({_as_title(title): path} for path, title in titles.items() if path in self.site.made)
        config.nav = config.nav or [*map(_menu_entry, notebook.menu), *lists]

    @event_priority(_LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        included = InclusionLevel.is_in_serve if self.serving else InclusionLevel.is_included
        if not self.project.notes:
            pages = files.documentation_pages(inclusion=included)
            self.site.published = {file.src_uri: _published(file) for file in pages}
        with _without_traceback():
            self._nav, self._downloads = nav, Downloads(self.site.pages, {each.dest_uri for each in files})
            if self.is_for_paper:
                return
            bundle = self.site.bundle
        scripts = [each for each in config.extra_javascript if str(each).partition("?")[0] != LOADER]
        scripts = [each for each in scripts if not str(each).startswith(WORDS)]
        config.extra_javascript = [*scripts, *bundle.words, f"{LOADER}?v={bundle.version}"]
        # Ours comes first, so that the site's own stylesheet has the last word.
        styles = [each for each in config.extra_css if each.partition("?")[0] != STYLESHEET]
        config.extra_css = [f"{STYLESHEET}?v={bundle.version}", *styles]

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self.file = page.file
        self._progress("Converted", next(self._converted))

    def _progress(self, verb: str, count: int) -> None:
        if not count % _EVERY:
            log.info(f"{verb} {count:,} of {len(self.site.published):,} pages.")

    def _writer_for(self, md: Markdown) -> PageWriter:
        """A blog converts each post again as an excerpt, once the last page is done, under its list's address."""
        processors: Any = md.treeprocessors
        file = processors["relpath"].file if "relpath" in processors else self.file
        return self.site.writer(file.src_uri, root_from(_published(file).address))

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        # So that links to a tool, a switch or a row pass MkDocs's check of anchors.
        if page.present_anchor_ids is not None:
            page.present_anchor_ids.update(re.findall(r' id="([^"]+)"', html))
        return self._downloads.with_link(page.file.src_uri, html)

    def on_env(self, env: object, /, *, config: MkDocsConfig, files: Files) -> None:
        if self.is_for_paper or self._downloads.are_made:
            in_menu = {page.file.src_uri: page for page in self._nav.pages}
            pages = in_menu | {each.src_uri: each.page for each in files.documentation_pages() if each.page}
            self.manuscript = Manuscript(
                self.site.pages,
                [_converted(page, is_in_menu=path in in_menu) for path, page in pages.items()],
                {
                    each.dest_uri: Path(each.abs_src_path)
                    for each in files.media_files()
                    if each.abs_src_path and each.inclusion.value > InclusionLevel.DRAFT.value
                },
                url=config.site_url or "",
                description=config.site_description or "",
                author=config.site_author or "",
                copyright=config.copyright or "",
            )
        if self.is_for_paper:
            raise _ReadyForPaper
        self.indexed.update(self.site.search_entries())

    @event_priority(1)
    def _before_search(self, context: object, /, *, page: Page, **_: Any) -> None:
        self.content = page.content
        is_entry = page.file.src_uri in self.project.library.by_path
        self.stand_ins = None if is_entry else StandIns()
        page.content = (self.stand_ins.put_in if self.stand_ins else as_one_hit)(page.content or "")

    @event_priority(-1)
    def _after_search(self, context: object, /, *, page: Page, **_: Any) -> None:
        page.content = self.stand_ins.take_out(page.content or "") if self.stand_ins else self.content

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        self._progress("Wrote", next(self._written))
        return self.site.finished_page(output, _published(page.file).address)

    @event_priority(100)
    def _write_bundle(self, *, config: MkDocsConfig) -> None:
        self.site.bundle.write(Path(config.site_dir))

    @event_priority(_LAST)
    def _list_the_site(self, *, config: MkDocsConfig) -> None:
        self.site.finish(Path(config.site_dir), self.indexed)
        # After the offline list, so that no phone fetches a PDF unasked.
        if self._downloads.are_made:
            with _without_traceback():
                self._downloads.write(self.manuscript, Path(config.site_dir), log.info)

    on_post_build = CombinedEvent(_write_bundle, _list_the_site)
