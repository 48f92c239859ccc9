"""Brings a run that an earlier edition saved up to date."""

from typing import Any
from zlib import crc32

from .data.programs import Effect


def with_ids_and_timers(run: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knew sides by their place in the list, let two share a name, and kept two kinds of timer."""
    run["round"], labels = run.pop("turn"), {each.id: each.label for each in Effect}
    for place, side in enumerate(run["sides"]):
        namesakes = sum(each["name"] == side["name"] for each in run["sides"][:place])
        side["id"] = crc32(side["name"].encode(), namesakes)
        side["timers"] = [
            {
                "name": labels[it["effect"]],
                "effect": it["effect"],
                "rounds": it["turns"],
                "starts_in": int(it["waiting"]),
            }
            for it in side.pop("conditions")
        ] + [
            {"name": f"Unpacking {it['name']}", "program": it["name"], "rounds": it["turns"]}
            for it in side.pop("unpacking")
        ]
    return run
