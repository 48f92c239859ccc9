"""Actions that need no dice."""

from dataclasses import replace

from rules_core import Outcome, action, counted, listed

from ...rules.scene.cast import shields_raised
from ...rules.scene.encounter import Encounter
from ...rules.scene.members import Participant, Ride
from ...rules.sheets.gear import repaired


@action("Use an action", in_turn=True)
def use_action(scene: Encounter, who: Participant) -> Outcome[Encounter]:
    deed = f"{who.name} uses an action"
    return Outcome(scene.spend_action(who), f"{deed}: {who.actions_left - 1} left.", aloud=f"{deed}.")


@action("Obey", in_turn=True)
def obey(scene: Encounter, who: Participant) -> Outcome[Encounter]:
    return Outcome(scene.update(who, obeying=True), f"{who.name} obeys, and keeps an action to spend on the task.")


@action("Raise shields", in_turn=True)
def raise_shields(scene: Encounter, who: Participant, ride: Ride, arcs: tuple[str, ...]) -> Outcome[Encounter]:
    after = shields_raised(scene, who, ride, arcs)
    left = counted(after.who(who.id).actions_left, "action")
    deed = f"{who.name} raises shields"
    raised = listed(f"double on {arc}" if arcs.count(arc) > 1 else arc for arc in dict.fromkeys(arcs))
    return Outcome(after, f"{deed} ({raised}): {left} left.", aloud=f"{deed}.")


@action("Repair")
def repair(scene: Encounter, owner: Participant | Ride, item: str) -> Outcome[Encounter]:
    after = scene.update(owner, sheet=replace(owner.sheet, gear=repaired(owner.sheet.gear, item)))
    return Outcome(after, f"{owner.name}'s {item} is repaired.")


@action("Generators")
def set_generators(scene: Encounter, ride: Ride, working: int) -> Outcome[Encounter]:
    return Outcome(scene.update(ride, generators=working), f"{ride.name} has {counted(working, 'working generator')}.")
