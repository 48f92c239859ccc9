"""Brings an encounter that an earlier edition saved up to date."""

from typing import Any
from zlib import crc32

_USED_ONCE = ("next_check", "next_opposed", "telltale", "next_command", "saved")


def with_ids_and_timers(scene: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knew slicers by name, and gave an effect the number of the round in which it held."""
    scene["acting"] = crc32(turn.encode()) if (turn := scene.pop("turn")) else None
    if scene["last_roll"]:
        scene["last_roll"]["who"] = scene["acting"]
    for slicer in scene["slicers"]:
        slicer.update(id=crc32(slicer["name"].encode()), acted=int(slicer["acted"]), timers=slicer.pop("effects"))
        for effect in slicer["timers"]:
            effect["once"] = effect["scope"] in _USED_ONCE
            if round := effect.pop("round"):
                effect.update(rounds=int(round >= scene["round"]), starts_in=max(round - scene["round"], 0))
    return scene
