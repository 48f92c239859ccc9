"""A scene as one seat sees it."""

from ...api.blocks.kinds import Note, headline_of
from ...engine.guests import SeatDisplay
from ..blocks import Renderer, note_html
from ..html import Html, join, tag
from ..play_mode import stage_html
from ..rich_text import Page
from .trackers import action_form, answer_html, log_html


def seat_html(display: SeatDisplay, dom: str) -> Html:
    page = Page(dom, {}, None)
    renderer, headline = Renderer(page, display.buttons), headline_of(display.blocks)
    if display.opened:
        form = action_form(display.opened, renderer)
        renderer.show_form(display.opened.button, display.opened.form, form, in_place=False)
    blocks = [block for block in (*display.lineup, *display.blocks) if block is not headline]
    latest = display.notice or (Note(display.log[-1]) if display.log else None)
    log = log_html(display.log) if display.log else None
    return join(
        [
            answer_html(headline, page),
            stage_html(blocks, renderer, display.log, rolled=display.rolled, below=log),
            tag("div", {"class": "rb-latest", "data-key": "latest"}, note_html(latest, page)) if latest else None,
        ]
    )
