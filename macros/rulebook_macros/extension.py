"""The Markdown extension named `rulebook`, for a site builder that loads no plugins, such as Zensical."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from markdown import Markdown

from .compiler import Site, compile_site
from .markdown.directives.writer import PageWriter
from .markdown.extension import PageExtension
from .project import Project
from .site.browser_files import stamp


class RulebookExtension(PageExtension):
    def __init__(self, **settings: Any) -> None:
        self.config = {"config_file": ["mkdocs.yml", "The site's settings"]}
        super().__init__(self._writer, **settings)

    def _writer(self, md: Markdown) -> PageWriter:
        config_file = Path(self.getConfig("config_file")).resolve()
        # Zensical says which page this is. Without that, it is taken for the home page.
        context: Any = next((each.page for each in md.preprocessors if hasattr(each, "page")), None)
        site = _site(config_file, stamp(Project.from_config(config_file)))
        return site.writer(Path(context.path).as_posix() if context else "index.md")


@lru_cache(maxsize=1)
def _site(config_file: Path, _stamp: object) -> Site:
    return compile_site(Project.from_config(config_file))
