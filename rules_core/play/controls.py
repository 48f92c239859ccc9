"""The actions and buttons that nearly every scene has."""

import dataclasses
from collections.abc import Callable
from typing import Any

from ..api.blocks.kinds import Button, Buttons, Facts, Lineup, Panel, Token
from ..api.forms.fields import option_of
from ..api.language import Later, tr
from ..api.results import Outcome
from ..api.tools import action
from .nested_records import swapped, with_swapped
from .roster import Member, Roster
from .turns import Scene


@action(Later("End turn"), in_turn=True)
def end_turn(scene: Scene[Any]) -> Outcome[Scene[Any]]:
    return Outcome(scene.end_turn(), "")


@action(Later("Next round"), in_turn=True)
def next_round(scene: Scene[Any]) -> Outcome[Scene[Any]]:
    return Outcome(scene.next_round(), "")


@action(Later("Delay"), in_turn=True)
def delay(scene: Scene[Any]) -> Outcome[Scene[Any]]:
    return Outcome(scene.delay(), tr("{name} delays.", name=scene.actor.name))


@action(Later("Interrupt"), in_turn=True)
def interrupt(scene: Scene[Any], who: Any) -> Outcome[Scene[Any]]:
    return Outcome(scene.interrupt(who), tr("{name} cuts in.", name=who.name))


@action(Later("Remove"))
def remove(state: Any, entry: Any, owner: Any) -> Outcome[Any]:
    if isinstance(entry, Member) and isinstance(state, Roster):
        after = state.leave(entry)
        # Taking a piece off the table is housekeeping, unless the turn passes with it.
        return Outcome(after, tr("Removed {name}.", name=entry.name), recap=bool(after.news))
    holder, name = owner or state, option_of(entry).label
    shorter = next(
        {field: swapped(entries, entry, None)}
        for field, entries in vars(holder).items()
        if field in holder.__dataclass_fields__ and type(entries) is tuple and entry in entries
    )
    after = with_swapped(state, holder, dataclasses.replace(holder, **shorter))
    if hasattr(owner, "name"):
        return Outcome(after, tr("{name} loses {other}.", name=owner.name, other=name))
    return Outcome(after, tr("Removed {name}.", name=name))


def removal(entry: Any, owner: Any = None, *, label: str = "", detail: str = "") -> Button:
    """A button that takes a member out of the scene, or an entry out of a list of the state's or of its `owner`'s."""
    return Button(label or option_of(entry).label, remove, {"entry": entry, "owner": owner}, detail=detail)


def lineup(scene: Scene[Any], token: Callable[[Any], Token] = Token) -> Lineup:
    """The order of play as a strip. `token` draws one actor."""
    tokens = [(each, token(each)) for each in scene.order()]
    for actor, drawn in tokens:
        drawn.acting, drawn.out = drawn.acting or actor.id == scene.acting, drawn.out or actor.out
    return Lineup(drawn for _, drawn in tokens)


def turn_order(scene: Scene[Any]) -> Panel:
    """Who is still to act, and the buttons that pass the turn, change the order and remove people."""
    waiting = [each for each in scene.up_next if each.id != scene.acting]
    may_delay = waiting and scene.acting and not scene.actor.acted
    passing = Button(tr("End turn"), end_turn) if scene.acting else Button(tr("Next round"), next_round)
    return Panel(
        f"{scene.round_name} {scene.round}" if scene.round else tr("Before the first round"),
        Buttons(passing if scene.everyone else None, Button(tr("Delay"), delay) if may_delay else None),
        Buttons(
            *(Button(each.name, interrupt, {"who": each}) for each in waiting), title=tr("Still to act: tap to cut in")
        )
        if waiting and scene.acting
        else None,
        *(Facts({each.name: timer.name}) for each in scene.everyone for timer in each.timers if not timer.over),
        Panel(tr("Remove"), Buttons(*map(removal, scene.everyone)), folded=True) if scene.everyone else None,
    )
