"""The values of a sheet as tiles: numbers to roll, gauges, tracks, clocks and items."""

from collections.abc import Callable

from ..api.blocks.kinds import Button, Clock, Tile, Tiles
from ..api.blocks.plain_text import part_of, tile_text
from ..api.language import tr
from ..api.words import shown
from .html import Attributes, Html, tag
from .pictures import clock_svg
from .rich_text import Page, rich_html

Pressing = Callable[[Button], Attributes]


def tiles_html(block: Tiles, page: Page, pressing: Pressing) -> Html:
    tiles = (_tile(tile, place, page, pressing) for place, tile in enumerate(block.tiles))
    return tag("div", {"class": "rb-values", "data-list": block.is_list}, *tiles)


def _tile(tile: Tile, place: int, page: Page, pressing: Pressing) -> Html:
    def small(button: Button, sign: str) -> Html:
        return tag("button", {**dict(pressing(button)), "class": "rb-box", "aria-label": button.label}, sign)

    label = tag("span", "rb-value-label", tile.label)
    if tile.look in ("item", "tag"):
        about = tag("span", "rb-value-about", rich_html(tile.value, page))
        face = tag("span", "rb-value-name", _face(tile, pressing, label), about)
        parts = (_tile(part, place, page, pressing) for place, part in enumerate(tile.parts))
        rest = [*parts, *(small(each, "×") for each in tile.boxes)]
    else:
        # The eye is shown the same words that a screen reader says.
        whole = shown(tile.value) if tile.look == "number" else part_of(int(str(tile.value)), tile.most)
        before, value, after = whole.partition(shown(tile.value))
        face = _face(tile, pressing, label, Html(" "), tag("b", "", before, value, after and tag("small", "", after)))
        signs = "−+" if tile.look == "gauge" else [""] * len(tile.boxes)
        rest = [tag("span", "rb-boxes", *map(small, tile.boxes, signs))] if tile.boxes else []
        if tile.look == "clock":
            rest = [_clock(tile, pressing)]
    share = 100 * int(str(tile.value)) // tile.most if tile.look == "gauge" and tile.most else None
    attributes = {"class": "rb-value", "data-look": tile.look, "data-key": f"{place} {tile.label}"}
    return tag("div", {**attributes, "style": None if share is None else f"--share:{share}%"}, face, *rest)


def _face(tile: Tile, pressing: Pressing, *content: Html) -> Html:
    if not tile.button:
        return tag("span", "rb-value-face", *content)
    acts = tile.button.label != tile.label
    said = f"{tile_text(tile)}: {tile.button.label}" if acts else tile_text(tile)
    own = {"class": "rb-value-face", "aria-label": said, "data-acts": acts}
    return tag("button", {**dict(pressing(tile.button)), **own}, *content)


def _clock(tile: Tile, pressing: Pressing) -> Html:
    """A segment is too small for a thumb, so the whole clock fills the next, and a button beside it goes back."""
    filled = int(str(tile.value))
    back, onward = tile.boxes[max(filled - 1, 0)], tile.boxes[min(filled, tile.most - 1)]

    def button(pressed: Button, label: str, content: str, *, is_off: bool) -> Html:
        own = {
            "class": "rb-box",
            "aria-label": label,
            "aria-pressed": None,
            "aria-disabled": "true" if is_off else None,
        }
        return tag("button", {**dict(pressing(pressed)), **own, "data-key": label}, content)

    clock = clock_svg(Clock(tile.most, filled, title=tile.label))
    return tag(
        "span",
        "rb-boxes",
        button(back, tr("Decrease {label}", label=tile.label), "−", is_off=not filled),
        button(onward, tr("Increase {label}", label=tile.label), clock, is_off=filled == tile.most),
    )
