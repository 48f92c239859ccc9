"""Boards: real buttons on a grid, over a drawing that is only decoration."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby
from math import isqrt
from operator import attrgetter

from ..api.blocks.kinds import Board, Button, Cell, Point, Token
from ..api.errors import RuleError
from ..api.language import on_change, tr
from ..play.grid import column_name
from .html import Attributes, Html, join, tag, tone_of
from .tokens import board_token

WIDEST_BOARD = 200
_FITS_A_PHONE = 9
_place_of = attrgetter("x", "y", "colour", "region")
_NEIGHBOURS = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1))


def board_html(board: Board, pressing: Callable[[Button], Attributes], tapping: Callable[[Token], Attributes]) -> Html:
    if not board.cells:
        return Html()
    places = tuple(map(_place_of, board.cells))
    columns, rows, *_ = zip(*places, strict=True)
    left, top = min(columns), min(rows)
    width, height = max(columns) - left + 1, max(rows) - top + 1
    if max(width, height) > WIDEST_BOARD:
        raise RuleError(tr("A board can be at most {limit} squares across.", limit=WIDEST_BOARD))
    marked = [cell for cell in board.cells if cell.button or cell.text or cell.tone != "plain"]
    playable = bool(board.tokens) or any(cell.button for cell in marked)
    on_offer = {(cell.x, cell.y): cell for cell in marked if cell.button and not cell.button.disabled}
    size = playable and ("large" if max(width, height) > _FITS_A_PHONE else "small")
    first = next(iter(on_offer.values()), None)
    costs = {at: cell.cost for at, cell in on_offer.items() if cell.cost is not None}
    standing: dict[Point, list[Token]] = {}
    for token in board.tokens:
        for x, y in token.squares:
            standing.setdefault((x, y), []).append(token)

    def square(cell: Cell) -> Html:
        place = cell.x, cell.y, left, top
        if cell.button is None:
            return _square(place, cell.text, cell.tone, cell.label)
        attributes = (*pressing(cell.button), ("tabindex", 0 if cell is first else -1))
        if cell.cost is not None:
            via = cell.via or _cheaper_neighbour(cell, costs)
            attributes += (("data-cost", cell.cost), ("data-via", via and f"{via[0]} {via[1]}"))
        label = ", ".join([cell.label or cell.button.label, *(each.name for each in standing.get(place[:2], ()))])
        return _square(place, cell.text, cell.tone, label, attributes)

    def tapped(token: Token, at: Point) -> Attributes:
        """A tap on a piece never spends a move, but no piece gets in the way of any other tap on its square."""
        if (cell := on_offer.get(at)) and not token.button and (token.scenery or cell.cost is None):
            token = copy(token)
            token.button = cell.button
        return tapping(token)

    grid = tag(
        "div",
        {"class": "rb-grid", "style": f"--columns:{width};--rows:{height}", "data-playable": size},
        tag(
            "svg",
            {"viewBox": f"{left} {top} {width} {height}", "aria-hidden": "true"},
            _drawing(places, tuple(map(tuple, board.lines))),
        ),
        _axes(left, top, width, height, board.axes == "lettered") if board.axes else None,
        *map(square, marked),
        *_pieces(board.tokens, standing, (left, top), tapped),
    )
    label = board.title or tr("A grid of {count} squares", count=len(board.cells))
    frame = {"class": "rb-board", "role": "group", "aria-label": label, "data-axes": bool(board.axes)}
    return join([tag("div", {**frame, "tabindex": None if first else 0}, grid), _zoom() if size == "large" else None])


def _cheaper_neighbour(cell: Cell, costs: Mapping[Point, int]) -> Point | None:
    """The one that is the least cheaper, so that a path cuts no corner that the costs do not."""
    own = cell.cost or 0
    cheaper = [at for across, down in _NEIGHBOURS if costs.get(at := (cell.x + across, cell.y + down), own) < own]
    return max(cheaper, key=costs.__getitem__, default=None)


def _pieces(
    tokens: Sequence[Token],
    standing: Mapping[Point, list[Token]],
    corner: Point,
    tapped: Callable[[Token, Point], Attributes],
) -> list[Html]:
    """Pieces that share a square share out its room. Places are in hundredths of a square."""
    (left, top), drawn, alike = corner, [], Counter[str]()
    for token in tokens:
        for part, (x, y) in enumerate(token.squares):
            across = isqrt(len(stack := standing[x, y]) - 1) + 1
            place, size = stack.index(token), 100 if across == 1 else 124 // across
            # Two stand corner to corner, where each can be larger.
            row, column = (place, place) if len(stack) == 2 else divmod(place, across)
            step = (100 - size) // max(across - 1, 1)
            style = f"--left:{(x - left) * 100 + column * step};--top:{(y - top) * 100 + row * step};--size:{size}"
            drawn.append(board_token(token, part, alike[token.key], style, tapped(token, (x, y))))
            alike[token.key] += 1
    return drawn


def _zoom() -> Html:
    steps = (("−", "out", tr("Zoom out")), ("+", "in", tr("Zoom in")))
    buttons = (
        tag("button", {"type": "button", "data-zoom": way, "aria-label": name}, sign) for sign, way, name in steps
    )
    return tag("div", "rb-zoom", *buttons)


@lru_cache(maxsize=4)
def _axes(left: int, top: int, width: int, height: int, lettered: bool) -> Html:
    """Columns and rows are counted from 1, or from A."""
    names = {x: column_name(x) if lettered else str(x + 1) for x in range(left, left + width)}
    columns = (tag("span", {"style": f"--left:{(x - left) * 100}"}, name) for x, name in names.items())
    rows = (tag("span", {"style": f"--top:{row * 100}"}, str(top + row + 1)) for row in range(height))
    return tag("div", {"class": "rb-axes", "aria-hidden": "true"}, tag("div", "", *columns), tag("div", "", *rows))


@lru_cache(maxsize=4096)
def _square(place: tuple[int, int, int, int], text: str, tone: str, name: str, pressing: Attributes = ()) -> Html:
    x, y, left, top = place
    style = f"--left:{(x - left) * 100};--top:{(y - top) * 100}"
    attributes = {"class": "rb-cell", "style": style, "data-tone": tone_of(tone)}
    content = tag("span", "", text) if text else None
    if not pressing:
        return tag("span", {**attributes, **({"role": "img", "aria-label": name} if name else {})}, content)
    # Someone who speaks to their device says what they see, so the name must hold the square's text.
    label = name if text in ("", *name.split()) else tr("{name}, marked {text}", name=name, text=text)
    return tag("button", {**dict(pressing), **attributes, "data-x": x, "data-y": y, "aria-label": label}, content)


on_change.append(_square.cache_clear)


# Pieces move far more often than walls do.
@lru_cache(maxsize=4)
def _drawing(places: tuple[tuple[int, int, str, str], ...], joins: tuple[tuple[Point, ...], ...]) -> Html:
    fills: dict[str, list[str]] = {}
    for x, y, colour, _ in places:
        fills.setdefault(colour, []).append(f"M{x} {y}h1v1h-1z")
    regions = {(x, y): region or colour for x, y, colour, region in places}
    walls = [
        edge
        for (x, y), region in regions.items()
        if region
        for neighbour, edge in (
            ((x, y - 1), f"M{x} {y}h1"),
            ((x, y + 1), f"M{x} {y + 1}h1"),
            ((x - 1, y), f"M{x} {y}v1"),
            ((x + 1, y), f"M{x + 1} {y}v1"),
        )
        if regions.get(neighbour) != region
    ]
    lines = [_line([point for point, _ in groupby(points)]) for points in joins if len(set(points)) > 1]
    return join(
        [
            *(
                tag("path", {"class": "rb-squares", "data-colour": c or None, "d": "".join(d)})
                for c, d in fills.items()
            ),
            tag("path", {"class": "rb-walls", "d": "".join(walls)}),
            tag("path", {"class": "rb-lines", "d": "".join(lines)}),
        ]
    )


def _line(points: list[Point]) -> str:
    """From one square to another by way of any bends, stopping short of whatever stands at its ends."""
    tips = [_short_of(points[0], points[1]), *points[1:-1], _short_of(points[-1], points[-2])]
    return "M" + "L".join(f"{x + 0.5:.2f} {y + 0.5:.2f}" for x, y in tips)


def _short_of(end: Point, neighbour: Point) -> tuple[float, float]:
    (x1, y1), (x2, y2) = end, neighbour
    short = 0.4 / max(abs(x2 - x1), abs(y2 - y1))
    return x1 + (x2 - x1) * short, y1 + (y2 - y1) * short
