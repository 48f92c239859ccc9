"""The changes to an encounter that need no check."""

from dataclasses import replace

from ...data.dice import Damage
from ...data.encounters import Role, SignatureEvent
from ..dice.rolls import Throw
from ..encounters.actions import fragments_after
from ..slicers import Slicer
from .effects import Scope
from .people import Access, Initiative, Participant
from .scene import Encounter

# These would outlast an encounter, but not a move to another system.
_OF_ONE_SYSTEM = (
    *(Scope.NEXT_CHECK, Scope.NEXT_OPPOSED, Scope.TELLTALE, Scope.SAVED, Scope.CONCEALED, Scope.DETECTED),
    *(Scope.QUICK, Scope.OWNED, Scope.SPOTTED, Scope.SNEAKING, Scope.SPYING),
)


def administered_by(scene: Encounter, slicer: Slicer) -> Encounter:
    """Whoever administers the system lends it their Defensive Slicing."""
    return replace(scene, defensive_slicing=slicer.defensive_slicing, improved=slicer.improved)


def join(scene: Encounter, slicer: Slicer, role: Role, *, access: bool, npc: bool, tied: bool) -> Encounter:
    """A slicer who is `tied` comes from one of the reader's sheets."""
    inside = Access.IN if access and not scene.lockdown else Access.OUT
    newcomer = Participant.of(slicer, role)
    return scene.join(replace(newcomer, access=inside, npc=npc, sheet=slicer if tied else None))


def take_initiative(scene: Encounter, slicer: Participant, roll: Throw) -> Encounter:
    """If nobody has acted in this round, the turn goes to whoever is now first."""
    scene = scene.update(slicer, initiative=Initiative(max(roll.net_success, 0), max(roll.net_advantage, 0)))
    first = scene.order()[0]
    return scene if first.id == scene.acting or any(each.acted for each in scene.slicers) else scene.give_turn(first)


def leave_the_system(scene: Encounter, *, defenders_stay: bool) -> Encounter:
    """The encounter ends, and nothing won or suffered in this system is part of the next.

    The GM's defenders belong to the system. Those who go on keep their fragments, strain and damage.
    """
    leaving = [] if defenders_stay else scene.gms_defenders
    # With nobody holding the turn, it is not handed on as each one leaves.
    scene = replace(scene, acting=None)
    for each in leaving:
        scene = scene.leave(each).told(f"{each.name} stays behind with the old system.")
    scene = scene.encounter_ended().without(lambda effect: effect.droid is None and effect.scope in _OF_ONE_SYSTEM)
    for each in scene.slicers:
        guards = each.role is Role.DEFENDER
        access = Access.IN if guards else Access.OUT
        scene = scene.update(each, access=access, authorised=guards, backdoor=False, noticed=False)
    on_droids = tuple(each for each in scene.conditions if each.droid is not None)
    return replace(scene, lockdown=False, scouted=False, conditions=on_droids)


def suffer_strain(scene: Encounter, strain: int, *, from_threat: bool = False) -> Encounter:
    """Got It! (I Think...) doubles the strain that Threat buys against the acting slicer."""
    actor = scene.actor
    strain *= 2 if from_threat and actor.effects(Scope.RATTLED) else 1
    return scene.update(actor, strain=actor.strain + strain).told(f"{actor.name} suffers {strain} strain.")


def damage_gear(scene: Encounter, slicer: Participant) -> Encounter:
    worse = {Damage.NONE: Damage.MINOR, Damage.MINOR: Damage.MODERATE}
    return scene.update(slicer, gear=worse.get(slicer.gear, Damage.MAJOR))


def mend_gear(scene: Encounter, slicer: Participant) -> Encounter:
    kept = tuple(each for each in scene.who(slicer.id).timers if each.scope is not Scope.BURNT)
    return scene.update(slicer, gear=Damage.NONE, timers=kept)


def lock_down(scene: Encounter) -> Encounter:
    """Everyone loses access. Programs, backdoors and fragments are still there after a restart."""
    return replace(scene.with_members(*(replace(each, access=Access.OUT) for each in scene.slicers)), lockdown=True)


def change_fragments(scene: Encounter, holder: Participant, owner: Participant, event: SignatureEvent) -> Encounter:
    lead = holder.lead_on(owner.name)
    return scene.with_members(holder.with_lead(replace(lead, fragments=fragments_after(lead.fragments, event))))


def replace_gear(scene: Encounter, slicer: Participant, *, everything: bool) -> Encounter:
    """Every opponent loses fragments of this slicer's signature, and damaged gear is left behind."""
    event = SignatureEvent.ALL_GEAR if everything else SignatureEvent.SOME_GEAR
    for opponent in scene.opponents(slicer):
        scene = change_fragments(scene, opponent, slicer, event)
    return mend_gear(scene, slicer)
