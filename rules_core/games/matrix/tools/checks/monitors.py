"""Condition monitors."""

from rules_core import Track

from ...data import TRACK_BOXES, Damage
from ...rules.deckers import Decker


def monitor(title: str, boxes: int) -> Track:
    letters = {level.boxes: level.label[0] for level in Damage}
    return Track([letters.get(box, "") for box in range(1, TRACK_BOXES + 1)], title=title, filled=boxes)


def body_monitors(decker: Decker) -> list[Track]:
    past_full = f", {decker.physical} in all" if decker.physical > TRACK_BOXES else ""
    body = ((f"Physical{past_full}", decker.physical), ("Stun", decker.stun))
    return [monitor(f"{decker.name}: {track}", boxes) for track, boxes in body if boxes]
