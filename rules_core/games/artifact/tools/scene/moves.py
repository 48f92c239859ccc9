"""Checks, the actions that need no dice, and the rows of buttons with which one character acts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, NamedTuple

from rules_core import Button, Buttons, Check, Field, Form, Outcome, action, counted, listed

from ...data import MOST_LAYERS, Condition
from ...rules.scene.encounter import UNSEEN, Encounter, shields_raised
from ...rules.scene.members import Participant, Ride
from ...rules.sheets.gear import repaired
from ...rules.sheets.names import same_name
from ..checks.blocks import passed, plain_check
from ..checks.inputs import ModifierInputs, Rolling
from .attacks import attack_forms
from .cards import damaged_gear, said, shield_on
from .exchanges import exchange_form


def _fond_of(who: Participant) -> dict[str, str]:
    sources = (each.source for each in who.conditions if each.condition is Condition.ATTACHMENT)
    return {source: source for source in sources if source != UNSEEN}


@action("Check")
def make_check(
    scene: Encounter,
    who: Participant,
    by_player: bool,
    approach: Rolling,
    hostile_to: Annotated[str | None, Field("Hostile to", choices=_fond_of, when=_fond_of)] = None,
    typed: ModifierInputs = ModifierInputs(),
) -> Check:
    for victim in scene.others(who):
        if same_name(victim.name, hostile_to or ""):
            scene.require_open_to_hostility(who, victim, field="hostile_to")
    attempt = who.check(approach, typed.modifiers, hostile_to or "")
    aloud = None if by_player else lambda successes: f"{who.name} makes a check: {passed(successes).text}."
    return plain_check(attempt, who).then(f"{who.name}, {approach.name}", lambda _: scene, aloud=aloud)


def check_form(who: Participant, *, by_player: bool) -> Form:
    # Left open, this would be asked in the true scene about someone whom the player cannot see.
    nobody = {} if _fond_of(who) else {"hostile_to": None}
    return Form("Check", make_check, {"who": who, "by_player": by_player, **nobody})


@action("Use an action", in_turn=True)
def use_action(scene: Encounter, who: Participant) -> Outcome[Encounter]:
    deed = f"{who.name} uses an action"
    return Outcome(scene.spend_action(who), f"{deed}: {who.actions_left - 1} left.", aloud=f"{deed}.")


@action("End turn", in_turn=True)
def finish(scene: Encounter, who: Participant) -> Outcome[Encounter]:
    return said(scene.spend_action(who, who.actions_left), f"{who.name} has finished acting.")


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
def repair(scene: Encounter, who: Participant | None, owner: Participant | Ride, item: str) -> Outcome[Encounter]:
    after = scene.update(owner, sheet=replace(owner.sheet, gear=repaired(owner.sheet.gear, item)))
    if who:
        return said(after.spend_action(who), f"{who.name} repairs {item}.")
    return Outcome(after, f"{owner.name}'s {item} is repaired.")


@action("Generators")
def set_generators(scene: Encounter, who: Participant | None, ride: Ride, working: int) -> Outcome[Encounter]:
    after = scene.update(ride, generators=working)
    if who:
        return said(after.spend_action(who), f"{who.name} mends a generator.")
    return Outcome(after, f"{ride.name} has {counted(working, 'working generator')}.")


def repairs(*owners: Participant | Ride, by: Participant | None = None) -> Buttons | None:
    """A player's repairs cost an action, or they would undo Damage Gear. Only the game master can lose a generator."""
    idle, buttons = bool(by and _spent_out(by)), []
    for owner in (each for each in owners if not each.masked):
        for item, wear in damaged_gear(owner).items():
            args = {"who": by, "owner": owner, "item": item}
            buttons.append(Button(f"Repair {item}", repair, args, detail=wear, disabled=idle))
        for label, working in _generator_changes(owner, may_lose=not by) if isinstance(owner, Ride) else ():
            buttons.append(Button(label, set_generators, {"who": by, "ride": owner, "working": working}, disabled=idle))
    return Buttons(*buttons, title="Repair, for 1 action (ours)" if by else "") if buttons else None


def _generator_changes(ride: Ride, *, may_lose: bool) -> Iterator[tuple[str, int]]:
    if may_lose and ride.generators and (ride.damage or ride.criticals):
        yield "Lose a generator", ride.generators - 1
    if ride.generators < ride.sheet.generators:
        yield "Mend a generator", ride.generators + 1


def _spent_out(actor: Participant) -> bool:
    return not (actor.actions_left or actor.actions_masked)


def free_moves(actor: Participant, *, by_player: bool) -> list[Button | None]:
    """These cost no action, so they stay on offer while a decision waits."""
    may_obey = actor.is_under(Condition.COERCION) and not actor.obeying
    return [check_form(actor, by_player=by_player), Button("Obey", obey, {"who": actor}) if may_obey else None]


class Moves(NamedTuple):
    usual: Buttons
    shields: Buttons | None
    rare: Buttons


def moves_of(scene: Encounter, actor: Participant, *, by_player: bool) -> Moves:
    spent_out = _spent_out(actor)
    cannot_target = spent_out or len(scene.actors) < 2
    check, obey = free_moves(actor, by_player=by_player)
    *weapons, other = attack_forms(scene, actor, disabled=cannot_target, by_player=by_player)
    usual = Buttons(
        *(weapons or [other]),
        exchange_form(scene, actor, disabled=cannot_target, by_player=by_player),
        check,
        obey,
        Button("End turn", finish, {"who": actor}, disabled=spent_out) if by_player else None,
        title=actor.name + ("" if actor.actions_masked else f": {counted(actor.actions_left, 'action')} left"),
    )
    using = Button("Use action", use_action, {"who": actor}, disabled=spent_out)
    rare = Buttons(other if weapons else None, using, title="" if by_player else actor.name)
    return Moves(usual, _shields(actor, actor.ride) if actor.ride and not actor.ride.masked else None, rare)


def _shields(pilot: Participant, ride: Ride) -> Buttons:
    def raising(label: str, arcs: tuple[str, ...], detail: str, on: bool | None = None) -> Button:
        possible = ride.generators and len(arcs) <= pilot.actions_left
        full = any(ride.shield(arc).layers == MOST_LAYERS for arc in arcs)
        args = {"who": pilot, "ride": ride, "arcs": arcs}
        return Button(label, raise_shields, args, detail=detail, on=on, disabled=full or not possible)

    before = tuple(arc for arc in ride.last_raised if arc in ride.sheet.arc_names)
    return Buttons(
        *(raising(arc, (arc,), shield_on(ride, arc), bool(ride.shield(arc).layers)) for arc in ride.sheet.arc_names),
        raising("As before", before, counted(len(before), "action")) if before[1:] and not ride.shields else None,
        title=f"{ride.name}: raise a shield, for 1 action",
    )
