"""Builds HTML. Anything that is not already `Html` is escaped on the way in."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

# As pairs, they can be part of a cache's key.
Attributes = tuple[tuple[str, object], ...]


class Html(str):
    """Markup that this module built."""

    __slots__ = ()


# Nearly all of a widget's text is the same as at the last keystroke.
@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def join(children: Iterable[str | None]) -> Html:
    return Html("".join([child if type(child) is Html else escape(str(child)) for child in children if child]))


def tag(name: str, attributes: Mapping[str, object] | str, *children: str | None) -> Html:
    """An element. A string of attributes is its class; one that is None or False is left out."""
    if isinstance(attributes, str):
        return Html(
            f'<{name} class="{attributes}">{join(children)}</{name}>'
            if attributes
            else f"<{name}>{join(children)}</{name}>"
        )
    opening = "".join(
        [
            f" {key}" if value is True else f' {key}="{value if type(value) is int else escape(str(value))}"'
            for key, value in attributes.items()
            if value is not None and value is not False
        ]
    )
    return Html(f"<input{opening}>" if name == "input" else f"<{name}{opening}>{join(children)}</{name}>")


def tone_of(tone: str) -> str | None:
    return None if tone == "plain" else tone
