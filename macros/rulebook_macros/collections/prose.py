"""The Markdown in a field. It has no HTML, no directives and no attributes, so whatever looks like those stays text."""

import re
from collections.abc import Callable
from functools import cached_property
from html import escape, unescape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor
from markupsafe import Markup

from ..sources.times_sign import TimesSign

# Most fields are plain sentences, and Markdown is slow to find that out.
_MAY_BE_MARKED = re.compile(r"[*_`\\\n&]|\]\(|<\w+:|^(?:[#>|]|[-+] |\d+\. |---)")
_LIST_AFTER_TEXT = re.compile(r"(?m)^(?![-*+] |\d+\. |\s|\|)(.+)\n(?=[-*+] |1\. |\|)")


class Prose:
    """`address_of` gives the address of the entry, page or picture that a relative link names, if there is one."""

    def __init__(self, address_of: Callable[[str], str | None]) -> None:
        self._address_of = address_of

    @cached_property
    def _markdown(self) -> Markdown:
        markdown = Markdown(extensions=["admonition", "def_list", "fenced_code", "sane_lists", "tables"])
        markdown.preprocessors.deregister("html_block")
        markdown.inlinePatterns.deregister("html")
        markdown.inlinePatterns.register(TimesSign(), "rulebook", TimesSign.PRIORITY)
        markdown.treeprocessors.register(_Links(self._address_of), "rulebook", -10)
        return markdown

    def block(self, text: str) -> Markup:
        if not _MAY_BE_MARKED.search(text):
            return Markup(f"<p>{escape(text, quote=False)}</p>")
        # Data is written for other readers of Markdown, which need no blank line before a list or a table.
        return Markup(self._markdown.reset().convert(_LIST_AFTER_TEXT.sub(r"\1\n\n", text)))

    def inline(self, text: str) -> Markup:
        """One paragraph comes without its tags, and a few words that only start like a list stay words."""
        if not _MAY_BE_MARKED.search(text):
            return Markup(escape(text, quote=False))
        html = self.block(text)
        if html.startswith("<p>") and html.count("<p>") == 1 and html.endswith("</p>"):
            return Markup(str(html)[3:-4])
        return html if "\n" in text else Markup.escape(text)


class _Links(Treeprocessor):
    """A link may not run a script, and a picture may not be fetched from another host."""

    def __init__(self, address_of: Callable[[str], str | None]) -> None:
        super().__init__()
        self._address_of = address_of

    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.tag == "h1":
                element.tag = "h2"
            if element.tag == "img" and re.match(r"[^/]*:|\s*[/\\]{2}", unescape(element.get("src", ""))):
                element.tag, element.text = "a", element.get("alt") or element.get("src")
                element.attrib = {"href": element.get("src", "")}
            if element.tag == "img":
                element.set("src", self._address_of(element.get("src", "")) or element.get("src", ""))
            if element.tag == "a":
                address = re.sub(r"[\x00-\x20]", "", unescape(element.get("href", "")))
                scheme = re.match(r"([^/?#]*):", address)
                if scheme and scheme[1].lower() not in ("http", "https", "mailto"):
                    element.tag, element.attrib = "span", {}
                elif not scheme and not address.startswith("//") and (own := self._address_of(element.get("href", ""))):
                    element.set("href", own)
