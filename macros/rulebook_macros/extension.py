"""The Markdown extension named `rulebook`, for a site builder that loads no plugins, such as Zensical."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.postprocessors import Postprocessor

from .compiler import Site, compile_site
from .markdown.directives.writer import PageWriter
from .markdown.extension import PageExtension
from .project import Project
from .site.browser_files import stamp
from .sources.addresses import root_from

# Marks a link of ours on a page whose address is one folder deeper than its file. As a path, it means nothing.
_OURS = "././"


class _LinksFromTheSource(Postprocessor):
    """Zensical takes every link to start from the page's file, and adds a step for its address."""

    def run(self, text: str) -> str:
        return re.sub(rf'\b(href|src)="{re.escape(_OURS)}\.\./', r'\1="./', text)


class RulebookExtension(PageExtension):
    def __init__(self, **settings: Any) -> None:
        self.config = {"config_file": ["mkdocs.yml", "The site's settings"]}
        super().__init__(self._writer, **settings)

    def extendMarkdown(self, md: Markdown) -> None:
        super().extendMarkdown(md)
        md.postprocessors.register(_LinksFromTheSource(md), "rulebook-links", 0)

    def _writer(self, md: Markdown) -> PageWriter:
        config_file = Path(self.getConfig("config_file")).resolve()
        # Zensical says which page this is. Without that, it is taken for the home page.
        context: Any = next((each.page for each in md.preprocessors if hasattr(each, "page")), None)
        site = _site(config_file, stamp(Project.from_config(config_file)))
        path = Path(context.path).as_posix() if context else "index.md"
        root = root_from(site.pages.address(path))
        return site.writer(path, _OURS + root if context and root.count("../") > path.count("/") else root)


@lru_cache(maxsize=1)
def _site(config_file: Path, _stamp: object) -> Site:
    return compile_site(Project.from_config(config_file))
