"""Dice, clocks, boards and QR codes as SVG that needs no stylesheet of the site's."""

import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from ..markdown.html.tree import Node
from .stills import having

_INK = "#16181d"
_COLOURS = {
    "white": "#fff",
    "black": "#1b1d22",
    "grey": "#b4b8c0",
    "red": "#c62f2f",
    "orange": "#f08c22",
    "yellow": "#f6d437",
    "green": "#4cb863",
    "blue": "#6fb6f2",
    "purple": "#6b3fb0",
}
_DARK = ("black", "red", "purple")
_SIDES = (
    ("#1d5fa8", '<circle cx="50" cy="50" r="50"/>'),
    ("#b3261e", '<path d="M50 0 100 24V76L50 100 0 76V24z"/>'),
    ("#4d5360", '<rect x="4" y="4" width="92" height="92" rx="16"/>'),
    ("#6b3fb0", '<path d="M50 0 100 38 84 100H16L0 38z"/>'),
    ("#19692f", '<path d="M0 0H100V62L50 100 0 62z"/>'),
    ("#8a5200", '<path d="M18 0H82L100 100H0z"/>'),
)
# How far a token's numbers reach beyond its square.
_OVERHANG = 20
_OPENING = '<svg xmlns="http://www.w3.org/2000/svg" font-family="Libertinus Serif" '


def standalone(svg: Node) -> str:
    """Any SVG that is written in a page."""
    colour = svg.attributes.get("data-colour", "white")
    style = ""
    if svg.has_class("rb-die"):
        style = (
            f"path,text{{fill:{'#fff' if colour in _DARK and not svg.has_class('rb-symbol') else _INK}}}"
            "text{text-anchor:middle;dominant-baseline:central;font-weight:bold}"
            f".rb-die-body{{fill:{_COLOURS[colour]};stroke:{_INK};stroke-width:1.5}}"
        )
    elif svg.has_class("rb-clock"):
        style = f"path{{fill:#fff;stroke:{_INK};stroke-width:1.2}}[data-filled]{{fill:#888}}"
    names = {"viewbox": "viewBox", "width": "width", "height": "height", "fill": "fill", "stroke": "stroke"}
    own = " ".join(f'{names[name]}="{escape(text)}"' for name, text in svg.attributes.items() if name in names)
    # XML wants a value for every attribute.
    inner = re.sub(r" data-filled(?!=)", ' data-filled=""', "".join(child.html() for child in svg.children))
    return f"{_OPENING}{own}><style>{style}</style>{inner}</svg>"


def die() -> bytes:
    """For a cover that has no picture of its own."""
    return f'{_OPENING}viewBox="-12 -12 48 48" fill="currentColor">{_icon("material/dice-d20-outline")}</svg>'.encode()


def _icon(name: str) -> str:
    return "".join(re.findall("<path.*?/>", (files("material") / f"templates/.icons/{name}.svg").read_text("utf-8")))


def qr_code(url: str) -> str:
    import segno  # It comes with the typesetter, whose absence is explained first.

    return segno.make_qr(url, error="l").svg_inline(border=0, omitsize=True).replace("<svg ", _OPENING, 1)


def board(node: Node) -> tuple[str, int]:
    """The drawing, and how many squares it is across. Its units are hundredths of a square."""
    drawing = having(node, "svg")[0]
    left, top, across, down = map(int, drawing.attributes["viewbox"].split())
    margin = 80 if having(node, "rb-axes") else _OVERHANG
    box = f"{-margin} {-margin} {across * 100 + margin + _OVERHANG} {down * 100 + margin + _OVERHANG}"
    ground = f'<g transform="scale(100) translate({-left} {-top})">{"".join(map(_ground, having(drawing, "path")))}</g>'
    return f'{_OPENING}viewBox="{box}" text-anchor="middle">{ground}{"".join(_marks(node))}</svg>', across


def _ground(path: Node) -> str:
    if path.has_class("rb-squares"):
        fill = (_COLOURS | {"grey": _INK}).get(path.attributes.get("data-colour", ""), "none")
        look = f'fill="{fill}" fill-opacity=".3" stroke="#b9bcc4" stroke-width=".03"'
    else:
        dashes = ' stroke-dasharray=".02 .24"' * path.has_class("rb-lines")
        look = f'fill="none" stroke="{_INK}" stroke-linecap="round" stroke-width="{0.14 if dashes else 0.08}"{dashes}'
    return f'<path d="{path.attributes["d"]}" {look}/>'


def _marks(board: Node) -> Iterator[str]:
    for node in board.walk():
        at = {
            name: int(value) for name, value in re.findall(r"--(left|top|size):(\d+)", node.attributes.get("style", ""))
        }
        if node.has_class("rb-token"):
            yield f'<g transform="translate({at["left"]} {at["top"]}) scale({at["size"] / 100})">{_token(node)}</g>'
        elif at:
            # The names of columns and rows stand outside the board.
            yield _words(node.text, at.get("left", -90) + 50, at.get("top", -85) + 50, 46, _INK)


def _token(token: Node) -> str:
    colour, shape = _SIDES[int(token.attributes.get("data-side", 0))]
    disc = having(token, "rb-disc")[0].attributes
    if icon := disc.get("data-icon"):
        face = f'<g fill="#fff" transform="translate(17 17) scale(2.75)">{_icon(icon)}</g>'
    else:
        face = _words(disc.get("data-text", ""), 50, 50, 56, "#fff")
    badges = (
        f'<circle cx="{x}" cy="10" r="26" fill="#fff" stroke="{_INK}" stroke-width="3"/>'
        + _words(badge.attributes["data-text"], x, 10, 46, _INK)
        for name, x in (("rb-token-mark", 10), ("rb-rating", 90))
        for badge in having(token, name)
    )
    return f'<g fill="{colour}">{shape}</g>{face}{"".join(badges)}'


def _words(text: str, x: int, y: int, size: int, colour: str) -> str:
    look = f'font-size="{size}" font-weight="bold" fill="{colour}"'
    return f'<text x="{x}" y="{y + size * 0.32:.0f}" {look}>{escape(text)}</text>' if text else ""
