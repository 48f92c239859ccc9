"""A scene as one seat sees it."""

from ..api.blocks import Note, headline_of
from ..engine.guests import SeatScreen
from .blocks import Renderer, note_html
from .html import Html, join, tag
from .rich import Page
from .stage import stage_html
from .trackers import action_form, answer_html, log_html, outcome_html


def seat_html(screen: SeatScreen, dom: str) -> Html:
    page = Page(dom, {}, None)
    renderer, headline = Renderer(page, screen.buttons), headline_of(screen.blocks)
    if screen.opened:
        renderer.open = screen.opened.button
        renderer.beneath[screen.opened.button] = action_form(screen.opened, renderer)
    blocks = [block for block in screen.blocks if block is not headline]
    latest = screen.notice or (Note(screen.log[-1]) if screen.log else None)
    return join(
        [
            answer_html(headline, page),
            stage_html(
                blocks, renderer, outcome_html(screen.rolled, renderer), log_html(screen.log) if screen.log else None
            ),
            tag("div", {"class": "rb-latest", "data-key": "latest"}, note_html(latest, page)) if latest else None,
        ]
    )
