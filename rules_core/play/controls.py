"""The actions and buttons that nearly every scene has."""

import dataclasses
from typing import Any

from ..api.blocks import Button, Buttons, Facts, Panel
from ..api.results import Outcome
from ..api.tools import action
from .holding import places, swapped
from .roster import Member, Roster
from .turns import Scene


@action("End turn", in_turn=True)
def end_turn(scene: Scene[Any]) -> Outcome[Scene[Any]]:
    return Outcome(scene.end_turn(), "")


@action("Next round", in_turn=True)
def next_round(scene: Scene[Any]) -> Outcome[Scene[Any]]:
    return Outcome(scene.next_round(), "")


@action("Delay", in_turn=True)
def delay(scene: Scene[Any]) -> Outcome[Scene[Any]]:
    return Outcome(scene.delay(), f"{scene.actor.name} delays.")


@action("Interrupt", in_turn=True)
def interrupt(scene: Scene[Any], who: Any) -> Outcome[Scene[Any]]:
    return Outcome(scene.interrupt(who), f"{who.name} cuts in.")


@action("Remove")
def remove(state: Any, entry: Any, owner: Member | None) -> Outcome[Any]:
    if isinstance(entry, Member) and isinstance(state, Roster):
        return Outcome(state.leave(entry), f"Removed {entry.name}.")
    holder = owner or state
    lists = (name for name, (_, many) in places(holder, type(entry)).items() if many)
    shorter = next(
        {name: swapped(getattr(holder, name), entry, None)} for name in lists if entry in getattr(holder, name)
    )
    if owner:
        return Outcome(state.update(owner, **shorter), f"{owner.name} loses {entry.name}.")
    return Outcome(dataclasses.replace(state, **shorter), f"Removed {entry.name}.")


def removal(entry: Any, owner: Member | None = None, *, label: str = "", detail: str = "") -> Button:
    """A button that takes a member out of the scene, or an entry out of a list of the state's or of its `owner`'s."""
    return Button(label or entry.name, remove, {"entry": entry, "owner": owner}, detail=detail)


def turn_order(scene: Scene[Any]) -> Panel:
    """Who is still to act, and the buttons that pass the turn, change the order and remove people."""
    waiting = [each for each in scene.up_next if each.id != scene.acting]
    may_delay = waiting and scene.acting and not scene.actor.acted
    passing = Button("End turn", end_turn) if scene.acting else Button("Next round", next_round)
    return Panel(
        f"{scene.round_name} {scene.round}" if scene.round else "Before the first round",
        Buttons(passing if scene.everyone else None, Button("Delay", delay) if may_delay else None),
        Buttons(*(Button(each.name, interrupt, {"who": each}) for each in waiting), title="Still to act: tap to cut in")
        if waiting and scene.acting
        else None,
        *(Facts({each.name: timer.name}) for each in scene.everyone for timer in each.timers if not timer.over),
        Panel("Remove", Buttons(*map(removal, scene.everyone)), folded=True) if scene.everyone else None,
    )
