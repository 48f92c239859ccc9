"""A note may hold any HTML. None of it may run a script, or fetch anything from another host."""

from collections.abc import Callable

import nh3

_MATHS = (
    "math mrow mi mn mo ms mtext mfrac msqrt mroot msub msup msubsup munder mover munderover mspace mstyle "
    "mtable mtr mtd"
)
_TAGS = nh3.ALLOWED_TAGS | {
    "section",
    "label",
    "input",
    "audio",
    "video",
    "source",
    "font",
    "tfoot",
    "big",
    *_MATHS.split(),
}
_SIZED = {"src", "alt", "width", "height", "controls", "preload", "loading"}
_ATTRIBUTES = {
    "*": {"id", "class", "title", "style", "align", "lang", "dir", "aria-label", "aria-hidden"},
    "a": {"href", "name"},
    "details": {"open"},
    "font": {"color"},
    "input": {"checked"},
    "math": {"display"},
    "ol": {"start", "type"},
    **dict.fromkeys(("img", "audio", "video", "source"), _SIZED),
    **{cell: {"colspan", "rowspan", "scope"} for cell in ("td", "th")},
}
_OURS = {"aside", "callout", "meaning", "name", "roll", "rolls", "search-exclude", "term"}
_STYLES = {"color", "font-style", "font-weight", "text-align", "text-decoration", "width", "max-width", "float"}


def cleaned(html: str, address: Callable[[str, str], str | None], *, keeps_ids: bool) -> str:
    """`address` is given an attribute's name and an address, and returns what to write there."""

    def kept(_tag: str, name: str, value: str) -> str | None:
        if name in ("href", "src"):
            return address(name, value)
        return None if name in ("id", "name") and not keeps_ids else value

    return nh3.clean(
        html,
        tags=_TAGS,
        attributes={**_ATTRIBUTES, "*": _ATTRIBUTES["*"] | {f"data-{name}" for name in _OURS}},
        attribute_filter=kept,
        set_tag_attribute_values={"input": {"type": "checkbox", "disabled": ""}},
        filter_style_properties=_STYLES,
        url_schemes={"http", "https", "mailto", "tel", "data"},
        link_rel=None,
    )
