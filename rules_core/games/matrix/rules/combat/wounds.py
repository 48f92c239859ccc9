"""Condition monitors (base game)."""

from ...data import TRACK_BOXES, Damage


def wound_level(boxes: int) -> Damage:
    """The worst level whose boxes a monitor has reached."""
    return [level for level in Damage if level.boxes <= boxes][-1]


def wound_modifier(*tracks: int) -> int:
    """What wounds add to target numbers. Each monitor adds its own; a full one is out of the fight instead."""
    return sum(wound_level(boxes).modifier or 0 for boxes in tracks)


def is_full(boxes: int) -> bool:
    return boxes >= TRACK_BOXES


def marked(boxes: int, level: Damage) -> int:
    """A monitor after a hit."""
    return min(boxes + level.boxes, TRACK_BOXES)


def overflow(boxes: int, level: Damage) -> int:
    """The boxes of a hit that do not fit on the monitor."""
    return max(boxes + level.boxes - TRACK_BOXES, 0)
