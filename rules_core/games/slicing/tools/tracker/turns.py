"""The tracker's actions for initiative, and for all that a slicer does with no check, up to ending the encounter."""

from typing import Annotated

from rules_core import Check, Field, Outcome, action

from ...data.encounters import Action, Goal
from ...rules.dice.rolls import Throw
from ...rules.slicers import Poise, Readiness, initiative_check
from ...rules.tracker import actions, changes
from ...rules.tracker.people import Participant
from ...rules.tracker.scene import Encounter
from ..rolling.checks import initiative_roll
from ..rolling.inputs import Extras
from .words import achievement, fragments_held, openly


def everyone(scene: Encounter) -> tuple[Participant, ...]:
    return scene.slicers


@action("Learn", in_turn=True)
def learn(scene: Encounter, target: Participant, goal: Goal) -> Outcome[Encounter]:
    after = actions.learn(scene, target, goal)
    return openly(scene, after, achievement(scene, after, actions.Plan(Action.TRACE, target, goal)))


@action("Log in", in_turn=True)
def log_in(scene: Encounter) -> Outcome[Encounter]:
    return openly(scene, actions.walk_in(scene), f"{scene.actor.name} logs in, with no need to roll.")


@action("Use the backdoor", in_turn=True)
def use_backdoor(scene: Encounter) -> Outcome[Encounter]:
    return openly(scene, actions.use_backdoor(scene), f"{scene.actor.name} slips in by the backdoor, as a maneuver.")


@action("Skip turn", in_turn=True)
def skip_turn(scene: Encounter) -> Outcome[Encounter]:
    line = f"{scene.actor.name} takes no slicing action."
    return Outcome(scene.end_turn(), line, aloud=line if scene.is_pc(scene.actor) else None)


@action("Take the turn", in_turn=True)
def give_turn(scene: Encounter, who: Participant) -> Outcome[Encounter]:
    return Outcome(scene.give_turn(who), "", aloud="")


@action("End the encounter")
def end_encounter(
    scene: Encounter, new_session: Annotated[bool, Field("Effects that last for a session end too")] = False
) -> Outcome[Encounter]:
    """For a return to this system. Backdoors, fragments, damage and dice kept for one check carry over."""
    line = "The encounter ends, and its effects expire." + " So do those that last for a session." * new_session
    return Outcome(scene.encounter_ended(with_session=new_session), line, aloud=line)


@action("Replace gear")
def replace_gear(
    scene: Encounter,
    slicer: Annotated[Participant, Field("Slicer", choices=everyone)],
    everything: Annotated[bool, Field("All of it")] = False,
) -> Outcome[Encounter]:
    after = changes.replace_gear(scene, slicer, everything=everything)
    holders = (after.who(each.id) for each in scene.opponents(slicer) if each.lead_on(slicer.name).fragments)
    after = after.told(*(fragments_held(each, slicer) for each in holders))
    line = f"{slicer.name} replaces {'all' if everything else 'some'} of their gear."
    return Outcome(after, line, aloud=line if scene.is_pc(slicer) else None)


@action("Roll initiative")
def roll_initiative(
    scene: Encounter, slicer: Participant, poise: Poise = 2, readiness: Readiness = 0, extras: Extras = Extras()
) -> Check:
    def consequence(roll: Throw) -> Encounter:
        return changes.take_initiative(scene.update(slicer, poise=poise, readiness=readiness), slicer, roll)

    check = initiative_roll(initiative_check(poise, readiness, extras.modifiers()))
    return check.then(f"{slicer.name}: initiative", consequence, aloud=None if scene.is_pc(slicer) else "")
