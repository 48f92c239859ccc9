"""How gear is shown, written in and repaired."""

from dataclasses import replace

from rules_core import Outcome, Table, action

from ..rules.gear import Gear, Kit, repaired
from ..rules.sheets import Character, Vehicle


def wear_on(item: Gear) -> str:
    """Such as "12 of 30 damage"."""
    limit = f" of {item.hit_points:,}" if item.hit_points else ""
    return f"{item.damage:,}{limit} damage" + (", broken" if item.broken else "")


def gear_table(kit: Kit) -> Table | None:
    rows = [(each.name + (" (broken)" if each.broken else ""), each.hit_points or None, each.damage) for each in kit]
    return Table(["Item", "Hit points", "Damage"], rows, title="Gear") if rows else None


@action("Add")
def add_gear(owner: Character | Vehicle, item: Gear = Gear()) -> Outcome[Character | Vehicle]:
    """To give a weapon hit points, use its name. In our rules, an item breaks when its damage reaches them."""
    return Outcome(replace(owner, gear=(*owner.gear, item)), f"Wrote in the item {item.name}.")


@action("Repair")
def repair_gear(owner: Character | Vehicle, item: str) -> Outcome[Character | Vehicle]:
    return Outcome(replace(owner, gear=repaired(owner.gear, item)), f"{item} is repaired.")
