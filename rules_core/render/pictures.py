"""Dice and clocks, drawn in SVG."""

from functools import lru_cache
from math import cos, sin, tau

from ..api.blocks.kinds import Clock, Face, Icon
from ..api.blocks.plain_text import face_text, part_of
from ..api.language import on_change, tr
from ..api.words import listed, shown
from .html import Html, tag, tone_of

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


# A pool is the same few faces over and over.
@lru_cache(maxsize=256)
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


on_change.append(face_svg.cache_clear)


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
