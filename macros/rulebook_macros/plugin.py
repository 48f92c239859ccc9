"""The MkDocs plugin: the only module that knows MkDocs."""

import contextlib
import re
from collections.abc import Iterator
from math import inf
from pathlib import Path
from typing import Any

from markdown import Markdown
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

from rules_core.api.language import speak

from .errors import BuildError
from .extension import RulebookExtension
from .markdown.addresses import root_from
from .markdown.directives import PageWriter
from .markdown.front_matter import FrontMatter
from .markdown.pages import Published, read_page
from .markdown.privacy import EXCERPT_ENDS, is_withheld
from .markdown.tables.finding import RollTable
from .markdown.text import index_tables
from .project import DEFAULT_RULES, SETTINGS, Project
from .site.bundle import LOADER, STYLESHEET, WORDS, Bundle
from .site.offline import ICON, WEB_MANIFEST, write_offline
from .site.screen import screen_page, with_pin_button
from .site.search import Indexed, StandIns, as_one_hit, extend_index, indexed_pages
from .verify.books import check_books

log = get_plugin_logger("rulebook")
# Other plugins move pages and rewrite files, so ours looks after all of them have.
_LAST = -inf
# Chromium calls a window's listeners in the order that they were added, and landing.js must hear before Material does.
_FIRST_TO_HEAR_BACK = '<script>addEventListener("popstate",e=>window.rulebookTraverse?.(e))</script>'


class Settings(base.Config):  # type: ignore[no-untyped-call]
    rules = config_options.Type(str, default=DEFAULT_RULES)
    runtime = config_options.Type(str, default="")
    dice = config_options.Type(bool, default=True)
    roll_tables = config_options.Type(bool, default=True)
    dice_meanings = config_options.Type(dict, default={})
    packages = config_options.ListOfItems(config_options.Type(str), default=[])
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


def _source(file: File) -> str:
    return read_page(Path(file.abs_src_path)) if file.abs_src_path else file.content_string


class RulebookPlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    serving = False
    writer: PageWriter | None = None

    def __init__(self) -> None:
        # This outlasts one build, since a site in several languages is built once for each.
        self.indexed: dict[str, Indexed] = {}

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        # A site that also builds without plugins lists the extension and our two files itself.
        listed: list[Any] = config.markdown_extensions
        others = [each for each in listed if each != "rulebook" and not isinstance(each, RulebookExtension)]
        self.project = Project(
            Path(config.config_file_path).resolve().parent,
            docs=config.docs_dir,
            name=config.site_name,
            extensions={name: config.mdx_configs.get(name, {}) for name in others if isinstance(name, str)},
            exclusions=[each for each in (config.exclude_docs, config.draft_docs) if each],
            encryption=getattr(config.plugins.get("encryptcontent"), "config", None),
            kept_comments=[
                getattr(each, "config", {}).get("post_excerpt_separator") or EXCERPT_ENDS
                for each in config.plugins.values()
            ],
            **{name: self.config[name] for name in SETTINGS},
        )
        self.extension = RulebookExtension()
        self.extension.fail, self.extension.writer_for = PluginError, self._writer_for
        config.markdown_extensions = [*others, self.extension]  # type: ignore[list-item]
        if self.project.rules_folder.is_dir():
            config.watch.append(str(self.project.rules_folder))
        offline: Any = config.plugins.get("material/offline")
        if offline and offline.config.enabled:
            log.info(
                "The offline plugin makes a site to open from a folder, where browsers run no modules or workers. Its "
                "pages will show their text and default answers there, but dice and calculators need a web server. "
                "A site that is served already works with no network, without that plugin."
            )

    @event_priority(_LAST)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        def add(path: str, text: str, *, in_nav: bool) -> None:
            inclusion = InclusionLevel.INCLUDED if in_nav and not config.nav else InclusionLevel.NOT_IN_NAV
            files.append(File.generated(config, path, content=text, inclusion=inclusion))

        with _without_traceback():
            # Other plugins have had their say by now on the language and on the form of addresses.
            self.project.directory_urls = config.use_directory_urls
            self.project.language_code = str(config.theme.get("language") or config.theme.locale)
            speak(self.project.language.spoken)
            library = self.project.library
            sources = {file.src_uri: _source(file) for file in files.documentation_pages()}
        settings, unpublished = FrontMatter(self.project.docs_folder), library.own_files
        for file in list(files):
            is_draft = file.src_uri in sources and is_withheld(settings.of(file.src_uri, sources[file.src_uri]))
            if is_draft or (unpublished and file.abs_src_path and Path(file.abs_src_path).resolve() in unpublished):
                file.inclusion = InclusionLevel.EXCLUDED
                sources.pop(file.src_uri, None)
        data = (path for each in library.collections.values() for path in (each.file, each.template))
        config.watch += [str(path) for path in data if path and path.exists()]
        for path, text in library.pages(sources):
            # A folder of entries may be among the pages, and its files then give way to their entries.
            if own := files.get_file_from_path(path):
                if not Path(own.abs_src_path or "").is_relative_to(library.by_path[path].collection.file):
                    raise PluginError(f"{path} has the address of an entry. Move the page, or rename the collection.")
                files.remove(own)
            add(path, text, in_nav=path not in library.by_path)
        self.screen, text = screen_page(sources) if self.config.screen else ("", "")
        if text:
            add(self.screen, text, in_nav=False)

    @event_priority(_LAST)
    def on_nav(self, nav: object, /, *, config: MkDocsConfig, files: Files) -> None:
        included = InclusionLevel.is_in_serve if self.serving else InclusionLevel.is_included
        published = {file.src_uri: _published(file) for file in files.documentation_pages(inclusion=included)}
        with _without_traceback():
            self.pages = check_books(self.project, published, trust_earlier=True)
            self.bundle = Bundle(self.project, log.info, serving=self.serving)
        self.tables = index_tables(self.pages)
        self.rollable: dict[str, list[RollTable]] = {}
        scripts = [each for each in config.extra_javascript if str(each).partition("?")[0] != LOADER]
        scripts = [each for each in scripts if not str(each).startswith(WORDS)]
        config.extra_javascript = [*scripts, *self.bundle.words, f"{LOADER}?v={self.bundle.version}"]
        # Ours comes first, so that the site's own stylesheet has the last word.
        styles = [each for each in config.extra_css if each.partition("?")[0] != STYLESHEET]
        config.extra_css = [f"{STYLESHEET}?v={self.bundle.build}", *styles]

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self.file, self.writer = page.file, None

    def _writer_for(self, md: Markdown) -> PageWriter:
        """A blog converts each post again as an excerpt, once the last page is done, under its list's address."""
        processors: Any = md.treeprocessors
        file = processors["relpath"].file if "relpath" in processors else self.file
        self.writer = PageWriter(self.pages, self.tables, file.src_uri, self.bundle.build, _published(file).address)
        return self.writer

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> None:
        # So that links to a tool, a switch or a row pass MkDocs's check of anchors.
        if page.present_anchor_ids is not None:
            page.present_anchor_ids.update(re.findall(r' id="([^"]+)"', html))
        self.rollable[page.file.src_uri] = self.writer.text.tables if self.writer else []

    def on_env(self, env: object, /, **_: Any) -> None:
        self.indexed.update(indexed_pages(self.pages, self.rollable))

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
        root = root_from(_published(page.file).address)
        links = "".join(f'<link rel="modulepreload" href="{root}{name}">' for name in self.bundle.first_scripts)
        if not self.serving:
            links += f'<link rel="manifest" href="{root}{WEB_MANIFEST}">'
            links += f'<link rel="apple-touch-icon" href="{root}{ICON}">'
        if self.screen:
            output = with_pin_button(output, self.pages.address(self.screen))
        return output.replace("</head>", f"{_FIRST_TO_HEAR_BACK}{links}</head>", 1)

    @event_priority(100)
    def _write_bundle(self, *, config: MkDocsConfig) -> None:
        self.bundle.write(Path(config.site_dir))

    @event_priority(_LAST)
    def _list_the_site(self, *, config: MkDocsConfig) -> None:
        extend_index(Path(config.site_dir), self.indexed)
        if not self.serving:
            write_offline(Path(config.site_dir), config.site_name, log.info)

    on_post_build = CombinedEvent(_write_bundle, _list_the_site)
