"""A printout as HTML: a heading, its blocks, and room for notes down to the foot of the page."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from ..api.blocks.kinds import Board, Clock, Panel, Table, Token
from ..api.blocks.paper import Inventory, Space, Spaces
from ..api.language import tr
from ..api.results import Block
from ..api.words import listed, shown
from ..engine.printing.printouts import Printout
from ..play.grid import column_name
from .blocks import Renderer
from .html import Html, join, tag
from .pictures import clock_svg
from .rich_text import Page, rich_html
from .tokens import token_figure

# Paper has no links to follow and no dice to roll.
_PAGE = Page("paper", {}, None)
_LONG = 40


def printout_html(printout: Printout) -> Html:
    heading = tag(
        "header",
        "",
        tag("p", "rb-leaf-game", tag("b", "", printout.game), " ", tag("span", "", printout.title)),
        tag("p", "rb-leaf-name", tag("small", "", printout.remark or tr("Name")), " ", tag("b", "", printout.name)),
    )
    title = " - ".join(filter(None, (printout.name, printout.game, printout.remark or printout.title)))
    notes = tag("div", "rb-leaf-notes", tag("div", {"data-label": tr("Notes")}))
    return tag("div", {"class": "rb rb-leaf", "data-title": title}, heading, _blocks(printout.blocks), notes)


def _blocks(blocks: Sequence[Block]) -> Html:
    """Neighbours of one kind may stand side by side."""
    runs = groupby(blocks, key=lambda block: Table if isinstance(block, Inventory) else type(block))
    return join(tag("div", "rb-leaf-blocks", *map(_block, run)) for _, run in runs)


def _block(block: Block) -> Html:
    match block:
        case Spaces():
            return _section("spaces", block.title, tag("div", "rb-spaces", *map(_space, block.spaces)))
        case Inventory():
            return _table(block.title, [each.label for each in block.columns], block.rows, spare=block.columns)
        case Table():
            return _table(block.title, block.columns, block.rows)
        case Panel() if not block.blocks:
            return Html()
        case Panel():
            return _section("panel", block.title, _blocks(block.blocks))
        case Board():
            return _keyed_map(block)
    return Renderer(_PAGE, {}).block(block)


def _keyed_map(board: Board) -> Html:
    """Paper cannot be tapped, so a key says what each piece is. It stands beside a map that is taller than wide."""
    alike: dict[tuple[str, str], list[Token]] = {}
    for token in (each for each in board.tokens if each.squares):
        alike.setdefault((token.name, token.about), []).append(token)

    def entry(tokens: list[Token]) -> Html:
        first = tokens[0]
        squares = (f"{column_name(x)}{y + 1}" for each in tokens for x, y in each.squares if board.axes == "lettered")
        where = listed(each for each in squares if each not in first.name.split())
        figure = tag("span", {"class": "rb-token", "data-side": first.side, "data-out": first.out}, token_figure(first))
        return tag(
            "div", "", figure, tag("p", "", tag("b", "", first.name, " ", where), " ", tag("small", "", first.about))
        )

    across, down = ({getattr(cell, axis) for cell in board.cells} for axis in "xy")
    drawing = Renderer(_PAGE, {}).block(Board(board.cells, lines=board.lines, tokens=board.tokens, axes=board.axes))
    key = tag("div", "rb-map-key", *map(entry, alike.values())) if alike else None
    return tag("section", {"data-holds": "tall map" if len(down) >= len(across) else "map"}, drawing, key)


def _section(kind: str, title: str, content: Html) -> Html:
    return tag("section", {"data-holds": kind}, tag("p", "rb-leaf-title", title) if title else None, content)


def _table(
    title: str, columns: Sequence[object], rows: Sequence[Sequence[object]], spare: Sequence[Space] = ()
) -> Html:
    """The page repeats the `spare` row for as long as there is room."""

    def cell(value: object) -> Html:
        return tag("td", "", _filling(value) if isinstance(value, Space) else rich_html(value, _PAGE))

    head = tag("thead", "", tag("tr", "", *(tag("th", "", shown(each)) for each in columns)))
    body = tag("tbody", "", *(tag("tr", "", *map(cell, row)) for row in rows))
    foot = tag("tbody", {"data-spare": True}, tag("tr", "", *map(cell, spare))) if spare else None
    is_wordy = any(not isinstance(each, Space) and len(shown(each)) > _LONG for row in rows for each in row)
    return _section(
        "long table" if is_wordy else "list" if spare else "table", title, tag("table", "", head, body, foot)
    )


def _space(space: Space) -> Html:
    label = tag("small", "", space.label) if space.label else None
    return tag("div", {"data-look": space.look}, label, tag("div", "", _filling(space)))


def _filling(space: Space) -> Html:
    value = Html() if space.value is None else rich_html(space.value, _PAGE)
    if space.look == "clock":
        return clock_svg(Clock(len(space.boxes), len(space.ticked), title=space.label))
    if space.look == "gauge":
        most = None if space.most is None else shown(space.most)
        return tag("span", "rb-gauge", tag("span", "", value), "/", tag("span", "", most))
    ticks = (_tick(mark, place in space.ticked, space.look == "options") for place, mark in enumerate(space.boxes))
    return join([*ticks, value])


@lru_cache(maxsize=256)
def _tick(mark: str, is_ticked: bool, is_beside: bool) -> Html:
    box = tag("span", {"class": "rb-tick", "data-ticked": is_ticked}, None if is_beside else mark)
    return tag("span", "rb-option", box, mark) if is_beside else box
