"""The changes to an encounter that need no check."""

from dataclasses import replace

from ...data.dice import Damage
from ...data.encounters import Role, SignatureEvent
from ..signatures import fragments_after
from ..slicers import Slicer
from .state import Access, Encounter, Participant


def join(scene: Encounter, slicer: Slicer, role: Role, *, access: bool, administrator: bool) -> Encounter:
    """Defenders are authorised. One who administers the system lends it their Defensive Slicing."""
    if administrator and role is Role.DEFENDER:
        scene = replace(scene, defensive_slicing=slicer.defensive_slicing, improved=slicer.improved)
    numbers = slicer.intellect, slicer.computers, slicer.gear_boost
    way_in = Access.IN if access and not scene.lockdown else Access.OUT
    return scene.join(Participant(slicer.name, role, *numbers, access=way_in, authorised=role is Role.DEFENDER))


def next_encounter(scene: Encounter) -> Encounter:
    """The intruders leave, and what lasted for the encounter expires. Backdoors, fragments and damage remain."""
    for each in scene.slicers:
        kept = tuple(effect for effect in each.timers if effect.scope.outlasts_encounter and effect.rounds is None)
        scene = scene.update(
            each, access=Access.OUT if each.role is Role.INTRUDER else each.access, tried=(), timers=kept
        )
    return replace(scene, round=0).next_round()


def lock_down(scene: Encounter) -> Encounter:
    """Everyone loses access. Programs, backdoors and fragments are still there after a restart."""
    for each in scene.slicers:
        scene = scene.update(each, access=Access.OUT)
    return replace(scene, lockdown=True)


def change_fragments(scene: Encounter, holder: Participant, owner: Participant, event: SignatureEvent) -> Encounter:
    lead = holder.lead_on(owner.name)
    return scene.with_members(holder.with_lead(replace(lead, fragments=fragments_after(lead.fragments, event))))


def replace_gear(scene: Encounter, slicer: Participant, *, everything: bool) -> Encounter:
    """Every opponent loses fragments of this slicer's signature, and damaged gear is left behind."""
    event = SignatureEvent.ALL_GEAR if everything else SignatureEvent.SOME_GEAR
    for opponent in scene.opponents(slicer):
        scene = change_fragments(scene, opponent, slicer, event)
    return scene.update(slicer, gear=Damage.NONE)
