"""Our buttons in the theme's header."""

import re

from ..markdown.templates import render

_HEADER_END = re.compile(r'<label class="md-header__button md-icon" for="__search"|</nav>')


def with_buttons(page: str, *, launcher: bool, screen: str | None) -> str:
    """`screen` is the address of the GM screen, if the site has one."""
    start = page.find('<nav class="md-header__inner')
    if start < 0 or not (place := _HEADER_END.search(page, start)):
        return page
    buttons = (render("launcher") if launcher else "") + ("" if screen is None else render("mark-up", screen=screen))
    return page[: place.start()] + buttons + page[place.start() :]
