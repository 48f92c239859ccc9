"""Brings a scene that an earlier edition saved up to date."""

from typing import Any
from zlib import crc32


def with_ids_and_gains(scene: dict[str, Any]) -> dict[str, Any]:
    """Version 1 knew characters by their place in the list, and kept the relationships that each came in with."""
    ids = [_id(actor["sheet"]["name"]) for actor in scene["actors"]]
    scene["round"] = scene.pop("turn")
    for actor, id in zip(scene["actors"], ids, strict=True):
        actor.pop("known_as")
        opponent = _id(actor["opponent"]) if actor["opponent"] else None
        actor.update(id=id, acted=actor.pop("actions_spent"), opponent=opponent, gains=_gains(actor, id))
        for timer in actor["timers"]:
            timer.update(name=timer["condition"].title(), rounds=timer.pop("turns"))
            timer["starts_in"] = int(timer.pop("held_over"))
        if actor["ride"]:
            actor["ride"]["id"] = _id(f"{id}'s ride")
    if offer := scene["offer"]:
        offer.update(who=ids[offer.pop("initiator")], defender=ids[offer["defender"]])
    if strike := scene["strike"]:
        strike["who"] = ids[strike.pop("attacker")]
        for target in filter(None, [strike["target"], *strike["struck"]]):
            target["who"] = ids[target["who"]]
    return scene


def _id(name: str) -> int:
    return crc32(name.encode())


def _gains(actor: dict[str, Any], id: int) -> list[dict[str, Any]]:
    """Version 1 did not note what had been saved, so no gain may take a sheet past the scene's own count."""
    was = dict(actor.pop("counts_on_entry"))
    now = {f"{it['person']} ({it['condition'].title()})": it["times"] for it in actor["sheet"]["relationships"]}
    counts = ((name, was.get(name, 0), now.get(name, 0)) for name in {**was, **now})
    return [
        {
            "id": _id(f"{id} {name} {old} {new}"),
            "name": name,
            "amount": new - old,
            "reaches": new if new > old else None,
        }
        for name, old, new in counts
        if new != old
    ]
