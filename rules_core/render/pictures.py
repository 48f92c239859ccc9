"""Dice, clocks and boards, drawn in SVG."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from math import cos, sin, tau

from ..api.blocks.kinds import Board, Button, Cell, Clock, Face, Icon, Point
from ..api.blocks.plain_text import face_text, part_of
from ..api.errors import RuleError
from ..api.language import on_change, tr
from ..api.words import listed, shown
from .html import Attributes, Html, join, tag, tone_of

WIDEST_BOARD = 200
# Each kind of die has an outline of its own, so that colour is never the only clue.
_SQUARE = "M9 4h30a5 5 0 0 1 5 5v30a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5V9a5 5 0 0 1 5-5z"
_ROUND = "M24 2a22 22 0 1 1 0 44 22 22 0 0 1 0-44z"
_OUTLINES = {
    4: "M24 1 47 41H1z",
    6: _SQUARE,
    8: "M24 1 47 24 24 47 1 24z",
    10: "M24 1 46 21v9L24 47 2 30v-9z",
    12: "M24 1 47 18l-9 27H10L1 18z",
    20: "M24 1 44 12.5v23L24 47 4 35.500v-23z",
}


def face_svg(face: Face) -> Html:
    icons = [each for each in face.shows if isinstance(each, Icon)]
    text = " ".join(shown(each) for each in face.shows if not isinstance(each, Icon))
    size = 44 if not face.sides else 24 if len(icons) == 1 else 16
    left = 24 - size * len(icons) / 2
    return tag(
        "svg",
        {
            "class": "rb-die" if face.sides else "rb-die rb-symbol",
            "viewBox": "0 0 48 48",
            "role": "img",
            "aria-label": listed(
                [face_text(face), {"good": tr("counts"), "muted": tr("does not count")}.get(face.tone)]
            ),
            "data-colour": face.colour,
            "data-tone": tone_of(face.tone),
        },
        tag("title", "", face_text(face)),
        tag("path", {"class": "rb-die-body", "d": _OUTLINES.get(face.sides, _ROUND)}) if face.sides else None,
        *(
            tag(
                "path",
                {
                    "d": icon.path,
                    "transform": f"translate({left + i * size:g} {24 - size / 2:g}) scale({size / 24:.3f})",
                },
            )
            for i, icon in enumerate(icons)
        ),
        tag("text", {"x": 24, "y": 25, "font-size": 22 if len(text) < 3 else 16}, text) if text else None,
    )


def clock_svg(clock: Clock) -> Html:
    def rim(segment: float) -> str:
        angle = tau * segment / clock.segments
        return f"{round(24 + 22 * sin(angle), 1)} {round(24 - 22 * cos(angle), 1)}"

    # Two arcs for each, because one cannot draw a whole circle.
    segments = (
        tag(
            "path",
            {
                "d": f"M24 24L{rim(index)}A22 22 0 0 1 {rim(index + 0.5)}A22 22 0 0 1 {rim(index + 1)}z",
                "data-filled": index < clock.filled,
            },
        )
        for index in range(clock.segments)
    )
    label = f"{clock.title or tr('Clock')}: {part_of(clock.filled, clock.segments)}"
    return tag("svg", {"class": "rb-clock", "viewBox": "0 0 48 48", "role": "img", "aria-label": label}, *segments)


def board_html(board: Board, button_attributes: Callable[[Button], Attributes]) -> Html:
    """Real buttons on a grid, over a drawing that is only decoration."""
    if not board.cells:
        return Html()
    left, top = min(cell.x for cell in board.cells), min(cell.y for cell in board.cells)
    width, height = max(cell.x for cell in board.cells) - left + 1, max(cell.y for cell in board.cells) - top + 1
    if max(width, height) > WIDEST_BOARD:
        raise RuleError(tr("A board can be at most {limit} squares across.", limit=WIDEST_BOARD))
    playable = any(cell.button for cell in board.cells)
    first = next((cell for cell in board.cells if cell.button and not cell.button.disabled), None)

    def square(cell: Cell) -> Html:
        place = cell.x, cell.y, left, top
        if cell.button is None:
            return _square(place, cell.text, cell.tone, cell.label)
        pressing = (*button_attributes(cell.button), ("tabindex", 0 if cell is first else -1))
        return _square(place, cell.text, cell.tone, cell.label or cell.button.label, pressing)

    places = [(cell.x, cell.y, cell.colour, cell.region) for cell in board.cells]
    grid = tag(
        "div",
        {"class": "rb-grid", "style": f"--columns:{width};--rows:{height}", "data-playable": playable},
        tag(
            "svg",
            {"viewBox": f"{left} {top} {width} {height}", "aria-hidden": "true"},
            _drawing(tuple(places), tuple(map(tuple, board.lines))),
        ),
        *(square(cell) for cell in board.cells if cell.button or cell.text or cell.tone != "plain"),
    )
    label = board.title or tr("A grid of {count} squares", count=len(board.cells))
    return tag(
        "div", {"class": "rb-board", "role": "group", "aria-label": label, "tabindex": None if first else 0}, grid
    )


@lru_cache(maxsize=4096)
def _square(place: tuple[int, int, int, int], text: str, tone: str, name: str, pressing: Attributes = ()) -> Html:
    x, y, left, top = place
    attributes = {"class": "rb-cell", "style": f"grid-area:{y - top + 1}/{x - left + 1}", "data-tone": tone_of(tone)}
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
