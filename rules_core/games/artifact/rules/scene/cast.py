"""Who is in the scene, and how each of them keeps in step with their sheet."""

from dataclasses import replace

from rules_core import RuleError

from ..sheets import Character, Vehicle, same_name, with_entry, without_entry
from .state import Actor, Ride, Scene


def entering(character: Character) -> Actor:
    counts = _counts(character)
    return Actor(character, character.shield, character.armor_hp, counts_on_entry=counts, known_as=character.name)


def joined(scene: Scene, character: Character) -> Scene:
    """A second character from the same sheet is numbered, since conditions and relationships go by name."""
    name = _free_name(character.name, [actor.name for actor in scene.actors])
    return replace(scene, actors=(*scene.actors, entering(replace(character, name=name))))


def boarded(scene: Scene, who: int, vehicle: Vehicle) -> Scene:
    """A second vehicle from the same sheet is numbered too, so that targets can be told apart."""
    others = [actor.ride.name for actor in without(scene, who).actors if actor.ride]
    ride = Ride(replace(vehicle, name=_free_name(vehicle.name, others)), vehicle.generators, vehicle.armor_hp)
    return scene.with_actor(who, replace(scene.actors[who], ride=ride))


def without(scene: Scene, who: int) -> Scene:
    return replace(scene, actors=scene.actors[:who] + scene.actors[who + 1 :])


def with_gains(actor: Actor, sheet: Character) -> Character:
    """The sheet as it now stands, with only those relationships altered that the scene has changed."""
    before, now = dict(actor.counts_on_entry), dict(_counts(actor.sheet))
    kept = sheet.relationships
    for dropped in [name for name in before if name not in now]:
        kept = without_entry(kept, dropped)
    for each in actor.sheet.relationships:
        was, written = before.get(each.name, 0), sheet.relationship(each.person, each.condition).times
        if each.times < was or each.times > max(was, written):
            kept = with_entry(kept, each)
    return replace(sheet, relationships=kept)


def updated(scene: Scene, sheet: Character) -> Scene:
    """Bring in the edits to a sheet. Its character keeps their wear, stress, conditions and new relationships."""
    for who, actor in enumerate(scene.actors):
        if same_name(actor.name, sheet.name):
            current = replace(
                actor,
                sheet=with_gains(actor, sheet),
                shield=max(0, actor.shield + sheet.shield - actor.sheet.shield),
                armor_hp=max(0, actor.armor_hp + sheet.armor_hp - actor.sheet.armor_hp),
                counts_on_entry=_counts(sheet),
            )
            return scene.with_actor(who, current)
    raise RuleError(f"{sheet.name} is not in this scene.", field="character")


def _counts(character: Character) -> tuple[tuple[str, int], ...]:
    return tuple((each.name, each.times) for each in character.relationships)


def _free_name(wanted: str, taken: list[str]) -> str:
    name, number = wanted, 1
    while any(same_name(each, name) for each in taken):
        number += 1
        name = f"{wanted} {number}"
    return name
