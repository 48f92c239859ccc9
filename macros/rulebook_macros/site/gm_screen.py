"""Gives a site its GM screen, unless one of the author's own pages has that."""

from collections.abc import Mapping

from rules_core.api.language import tr

from ..sources.directives import has_directive


def screen_page(sources: Mapping[str, str]) -> tuple[str, str]:
    """The screen's path, and its text if the page is still to be made. `sources` has each page's text by its path."""
    if own := next((path for path, source in sources.items() if has_directive(source, "screen")), None):
        return own, ""
    taken = {"screen.md", "screen/index.md", "screen/README.md"} & sources.keys()
    # Pins are exported with the saves, so a site with no page for those gets them here.
    saves = "" if any(has_directive(source, "saves") for source in sources.values()) else "\n:: saves\n"
    text = f"---\nhide: [navigation, toc]\nsearch: {{exclude: true}}\n---\n\n# {tr('GM screen')}\n\n:: screen\n{saves}"
    return "gm-screen.md" if taken else "screen.md", text
