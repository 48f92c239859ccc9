"""Who is in the encounter, whose turn it is, and the changes that need no check."""

from dataclasses import replace

from ...data.dice import Damage
from ...data.encounters import Role, SignatureEvent
from ..signatures import fragments_after
from ..slicers import Slicer
from .state import Access, Encounter, Participant


def join(scene: Encounter, slicer: Slicer, role: Role, *, access: bool, administrator: bool) -> Encounter:
    """Defenders are authorised. One who administers the system lends it their Defensive Slicing."""
    newcomer = Participant(
        slicer.name,
        role,
        slicer.intellect,
        slicer.computers,
        slicer.gear_boost,
        access=Access.IN if access and not scene.lockdown else Access.OUT,
        authorised=role is Role.DEFENDER,
    )
    scene = replace(scene, slicers=(*scene.slicers, newcomer), turn=scene.turn if scene.slicers else newcomer.name)
    if administrator and role is Role.DEFENDER:
        scene = replace(scene, defensive_slicing=slicer.defensive_slicing, improved=slicer.improved)
    return _with_leads(scene)


def leave(scene: Encounter, name: str) -> Encounter:
    """If it was their turn, play passes on as though they had ended it."""
    rest = tuple(each for each in scene.slicers if each.name != name)
    if name != scene.turn:
        return _with_leads(replace(scene, slicers=rest))
    waiting = [each for each in rest if not each.acted] or rest
    scene = _with_leads(replace(scene, slicers=rest, turn=waiting[0].name if waiting else "", last_roll=None))
    return give_turn(scene, scene.turn) if rest else scene


def rename(scene: Encounter, old: str, new: str) -> Encounter:
    """The turn, and all that opponents have learned, follow the slicer to their new name."""

    def renamed(name: str) -> str:
        return new if name == old else name

    slicers = (
        replace(each, name=renamed(each.name), leads=tuple(replace(it, name=renamed(it.name)) for it in each.leads))
        for each in scene.slicers
    )
    return replace(scene, slicers=tuple(slicers), turn=renamed(scene.turn))


def _with_leads(scene: Encounter) -> Encounter:
    """One lead per opponent, even an empty one, so that the GM has a number to overrule."""
    slicers = (
        replace(each, leads=tuple(each.lead_on(other.name) for other in scene.opponents(each)))
        for each in scene.slicers
    )
    return replace(scene, slicers=tuple(slicers))


def give_turn(scene: Encounter, name: str) -> Encounter:
    """Unspent symbols are lost. Once everyone has acted, the next turn opens a new round."""
    if all(each.acted for each in scene.slicers):
        scene = _next_round(scene)
    return replace(scene, turn=name, last_roll=None)


def end_turn(scene: Encounter) -> Encounter:
    """Play passes to the first slicer who has yet to act."""
    scene = scene.with_slicer(replace(scene.actor, acted=True))
    waiting = [each for each in scene.slicers if not each.acted] or scene.slicers
    return give_turn(scene, waiting[0].name)


def _next_round(scene: Encounter) -> Encounter:
    """An effect that belonged to the round just ended expires."""
    slicers = (
        replace(
            each,
            acted=False,
            effects=tuple(effect for effect in each.effects if effect.round is None or effect.round > scene.round),
        )
        for each in scene.slicers
    )
    return replace(scene, round=scene.round + 1, slicers=tuple(slicers))


def next_encounter(scene: Encounter) -> Encounter:
    """The intruders leave, and what lasted for the encounter expires. Backdoors, fragments and damage remain."""
    slicers = (
        replace(
            each,
            access=Access.OUT if each.role is Role.INTRUDER else each.access,
            acted=False,
            tried=(),
            effects=tuple(effect for effect in each.effects if effect.scope.outlasts_encounter and not effect.round),
        )
        for each in scene.slicers
    )
    return replace(scene, round=1, slicers=tuple(slicers), turn=scene.slicers[0].name, last_roll=None)


def lock_down(scene: Encounter) -> Encounter:
    """Everyone loses access. Programs, backdoors and fragments are still there after a restart."""
    return replace(scene, lockdown=True, slicers=tuple(replace(each, access=Access.OUT) for each in scene.slicers))


def change_fragments(scene: Encounter, holder: str, owner: str, event: SignatureEvent) -> Encounter:
    slicer = scene.slicer(holder)
    lead = slicer.lead_on(owner)
    return scene.with_slicer(slicer.with_lead(replace(lead, fragments=fragments_after(lead.fragments, event))))


def replace_gear(scene: Encounter, name: str, *, everything: bool) -> Encounter:
    """Every opponent loses fragments of this slicer's signature, and damaged gear is left behind."""
    slicer, event = scene.slicer(name), SignatureEvent.ALL_GEAR if everything else SignatureEvent.SOME_GEAR
    for opponent in scene.opponents(slicer):
        scene = change_fragments(scene, opponent.name, name, event)
    return scene.with_slicer(replace(slicer, gear=Damage.NONE))


def remove_effect(scene: Encounter, name: str, index: int) -> Encounter:
    slicer = scene.slicer(name)
    return scene.with_slicer(replace(slicer, effects=slicer.effects[:index] + slicer.effects[index + 1 :]))
