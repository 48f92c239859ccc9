"""Tokens, on a board and in the order of play. A side has a shape as well as a colour."""

from functools import lru_cache
from math import cos, sin, tau

from ..api.blocks.kinds import Token
from ..api.blocks.plain_text import token_text
from ..api.words import shown
from .html import Attributes, Html, join, tag


def board_token(token: Token, part: int, number: int, style: str, tapping: Attributes) -> Html:
    """The keyboard reaches a piece by its square, so the piece is no stop of its own."""
    x, y = token.squares[part]
    place = ("style", style), ("tabindex", -1), ("data-at", f"{x} {y}"), ("data-drag", token.drags)
    # A piece on several squares has its numbers on the first.
    face = _face(*_looks(token)[:2], "", None, ()) if part else _face(*_looks(token))
    return _button(f"token {token.key} {number}", (*_states(token), *place, *tapping), face)


def lineup_token(token: Token, tapping: Attributes) -> Html:
    count = (
        None if token.initiative is None else tag("span", {"class": "rb-count", "data-text": shown(token.initiative)})
    )
    content = join([token_figure(token), tag("span", "rb-token-name", token.name), count])
    return tag("li", {"data-key": f"token {token.key}"}, _button("token", (*_states(token), *tapping), content))


def token_figure(token: Token) -> Html:
    return tag("span", "rb-figure", _face(*_looks(token)))


def _states(token: Token) -> Attributes:
    return (
        ("aria-label", token_text(token)),
        ("aria-current", "true" if token.acting else None),
        ("data-side", token.side),
        ("data-out", token.out),
    )


def _looks(token: Token) -> tuple[str, str, str, tuple[int, int] | None, tuple[int, ...]]:
    return token.icon, token.mark or ("" if token.icon else token.name[:2]), token.rating, token.wounds, token.shields


@lru_cache(maxsize=512)
def _button(key: str, attributes: Attributes, content: Html) -> Html:
    return tag("button", {"class": "rb-token", "type": "button", "data-key": key, **dict(attributes)}, content)


@lru_cache(maxsize=256)
def _face(icon: str, mark: str, rating: str, wounds: tuple[int, int] | None, shields: tuple[int, ...]) -> Html:
    """Its letters and numbers are drawn by the styles, since a screen reader has the token's own words for them."""
    taken, most = wounds or (0, 0)
    # A scratch must show, and so must a last hit point.
    left = 100 if taken <= 0 else 0 if taken >= most else min(max(100 * (most - taken) // most, 8), 92)
    return join(
        [
            tag("span", {"class": "rb-disc", "data-icon": icon or None, "data-text": None if icon else mark}),
            _shields(shields) if any(shields) else None,
            tag("span", {"class": "rb-token-mark", "data-text": mark}) if icon and mark else None,
            tag("span", {"class": "rb-rating", "data-text": rating}) if rating else None,
            tag("span", {"class": "rb-health", "style": f"--share:{left}%"}) if wounds else None,
        ]
    )


def _shields(layers: tuple[int, ...]) -> Html:
    """An arc for each layer of each facing, clockwise from the top."""

    def arc(facing: int, radius: int) -> str:
        angles = (tau * (facing + edge) / len(layers) for edge in (-0.42, 0.42))
        start, end = (f"{radius * sin(each):.1f} {-radius * cos(each):.1f}" for each in angles)
        return f"M{start}A{radius} {radius} 0 {int(len(layers) == 1)} 1 {end}"

    path = "".join(arc(facing, 46 + 9 * layer) for facing, count in enumerate(layers) for layer in range(min(count, 3)))
    return tag(
        "svg", {"class": "rb-shields", "viewBox": "-50 -50 100 100", "aria-hidden": "true"}, tag("path", {"d": path})
    )
