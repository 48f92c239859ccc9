"""The MkDocs plugin: the only module that knows MkDocs."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.pages import Page

from .errors import BuildError
from .extension import RulebookExtension
from .markdown.directives import PageWriter
from .markdown.text import index_tables
from .project import DEFAULT_RULES, SETTINGS, Project
from .site.bundle import LOADER, STYLESHEET, Bundle
from .site.offline import ICON, WEB_MANIFEST, write_offline
from .site.search import Indexed, StandIns, extend_index
from .verify.books import check_books

log = get_plugin_logger("rulebook")


class Settings(base.Config):  # type: ignore[no-untyped-call]
    rules = config_options.Type(str, default=DEFAULT_RULES)
    runtime = config_options.Type(str, default="")
    dice = config_options.Type(bool, default=True)
    roll_tables = config_options.Type(bool, default=True)
    dice_meanings = config_options.Type(dict, default={})
    packages = config_options.ListOfItems(config_options.Type(str), default=[])


@contextlib.contextmanager
def _without_traceback() -> Iterator[None]:
    try:
        yield
    except BuildError as error:
        raise PluginError(str(error)) from None


class RulebookPlugin(BasePlugin[Settings]):  # type: ignore[no-untyped-call]
    serving = False

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        names = [each for each in config.markdown_extensions if isinstance(each, str) and each != "rulebook"]
        self.project = Project(
            Path(config.config_file_path).resolve().parent,
            docs=config.docs_dir,
            name=config.site_name,
            directory_urls=config.use_directory_urls,
            extensions={name: config.mdx_configs.get(name, {}) for name in names},
            **{name: self.config[name] for name in SETTINGS},
        )
        self.extension = RulebookExtension()
        self.extension.fail = PluginError
        # A site that also builds without plugins lists the extension and our two files itself.
        extensions: list[Any] = [each for each in config.markdown_extensions if each != "rulebook"]
        config.markdown_extensions = [*extensions, self.extension]  # type: ignore[list-item]
        if self.project.rules_folder.is_dir():
            config.watch.append(str(self.project.rules_folder))

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        with _without_traceback():
            self.pages = check_books(self.project, trust_earlier=True)
            self.bundle = Bundle(self.pages, log.info, serving=self.serving)
        self.tables = index_tables(self.pages)
        self.indexed: dict[str, Indexed] = {}
        scripts = [each for each in config.extra_javascript if str(each) != LOADER]
        config.extra_javascript = [*scripts, f"{LOADER}?v={self.bundle.version}"]
        # Ours comes first, so that the site's own stylesheet has the last word.
        styles = [each for each in config.extra_css if each != STYLESHEET]
        config.extra_css = [f"{STYLESHEET}?v={self.bundle.build}", *styles]

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self.writer = self.extension.writer = PageWriter(self.pages, self.tables, page.file.src_uri, self.bundle.build)

    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> None:
        # So that links to a tool, a switch or a row pass MkDocs's check of anchors.
        if page.present_anchor_ids is not None:
            page.present_anchor_ids.update(re.findall(r' id="([^"]+)"', html))
        book_id = self.pages.book_id(page.file.src_uri)
        title = self.project.book(book_id).title if book_id and len(self.project.books) > 1 else ""
        self.indexed[page.url] = Indexed(title, self.writer.rows)

    @event_priority(1)
    def _before_search(self, context: object, /, *, page: Page, **_: Any) -> None:
        self.stand_ins = StandIns()
        page.content = self.stand_ins.put_in(page.content or "")

    @event_priority(-1)
    def _after_search(self, context: object, /, *, page: Page, **_: Any) -> None:
        page.content = self.stand_ins.take_out(page.content or "")

    on_page_context = CombinedEvent(_before_search, _after_search)

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        root = self.pages.root_from(page.file.src_uri)
        links = "".join(f'<link rel="modulepreload" href="{root}{name}">' for name in self.bundle.first_scripts)
        if not self.serving:
            links += (
                f'<link rel="manifest" href="{root}{WEB_MANIFEST}"><link rel="apple-touch-icon" href="{root}{ICON}">'
            )
        return output.replace("</head>", f"{links}</head>", 1)

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        self.bundle.write(site)
        extend_index(site, self.indexed)
        if not self.serving:
            write_offline(site, config.site_name)
